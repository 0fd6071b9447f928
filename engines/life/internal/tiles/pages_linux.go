package tiles

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// allocate returns an empty slice with room for n elements. A large one is put
// on huge pages, which spares most page faults and misses in the TLB.
func allocate[T any](n int) []T {
	const hugePage = 2 << 20
	s := make([]T, n)
	if size := n * int(unsafe.Sizeof(s[0])); size >= 2*hugePage {
		// This is only advice: where it is refused, ordinary pages do.
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), size), unix.MADV_HUGEPAGE)
	}
	return s[:0]
}
