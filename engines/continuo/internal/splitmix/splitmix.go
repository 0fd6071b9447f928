// Package splitmix is the SplitMix64 generator. Unlike those of the standard
// library, it and its shuffle are sure to give the same results for ever.
package splitmix

// Source is a stream of random numbers. Its value is its seed.
type Source uint64

// Uint64 returns the next 64 bits.
func (s *Source) Uint64() uint64 {
	*s += 0x9e3779b97f4a7c15
	return Mix(uint64(*s))
}

// Below returns a number from 0 to n-1. The bias of the remainder is
// negligible for any n that a game needs.
func (s *Source) Below(n int) int {
	return int(s.Uint64() % uint64(n))
}

// Mix scrambles the bits of z, one to one.
func Mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Shuffle is Fisher and Yates's shuffle, from the last item down.
func Shuffle[T any](s *Source, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := s.Below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
