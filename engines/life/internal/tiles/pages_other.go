//go:build !linux

package tiles

// allocate returns an empty slice with room for n elements.
func allocate[T any](n int) []T { return make([]T, 0, n) }
