//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// Best returns the fastest kernel that the processor can run.
func Best() Kernel {
	switch {
	case cpu.X86.HasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512VL:
		return AVX512
	case cpu.X86.HasAVX2:
		return AVX2
	}
	return Portable
}

// Step sets each block in the queue to the future of its window, from 1 to
// [BlockGenerations] on, and notes which of its parts changed.
func (k Kernel) Step(blocks []Block, sites []Site, queue []uint32, changed []Parts, generations int) {
	if len(queue) == 0 {
		return
	}
	changed = changed[:len(queue)]
	switch k {
	case AVX512:
		stepAVX512(&blocks[0], &sites[0], &queue[0], &changed[0], len(queue), generations)
	case AVX2:
		stepAVX2(&blocks[0], &sites[0], &queue[0], &changed[0], len(queue), generations)
	default:
		stepPortable(blocks, sites, queue, changed, generations)
	}
}

// Centre sets out to the middle of four leaves, from 1 to [LeafGenerations] on.
func (k Kernel) Centre(out, nw, ne, sw, se *Leaf, generations int) {
	switch k {
	case AVX512:
		centreAVX512(out, nw, ne, sw, se, generations)
	case AVX2:
		centreAVX2(out, nw, ne, sw, se, generations)
	default:
		centrePortable(out, nw, ne, sw, se, generations)
	}
}

//go:noescape
func stepAVX2(blocks *Block, sites *Site, queue *uint32, changed *Parts, count, generations int)

//go:noescape
func stepAVX512(blocks *Block, sites *Site, queue *uint32, changed *Parts, count, generations int)

//go:noescape
func centreAVX2(out, nw, ne, sw, se *Leaf, generations int)

//go:noescape
func centreAVX512(out, nw, ne, sw, se *Leaf, generations int)
