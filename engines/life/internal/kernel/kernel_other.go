//go:build !amd64 || purego

package kernel

// Best returns the fastest kernel that the processor can run.
func Best() Kernel { return Portable }

// Step sets each block in the queue to the future of its window, from 1 to
// [BlockGenerations] on, and notes which of its parts changed.
func (Kernel) Step(blocks []Block, sites []Site, queue []uint32, changed []Parts, generations int) {
	stepPortable(blocks, sites, queue, changed, generations)
}

// Centre sets out to the middle of four leaves, from 1 to [LeafGenerations] on.
func (Kernel) Centre(out, nw, ne, sw, se *Leaf, generations int) {
	centrePortable(out, nw, ne, sw, se, generations)
}
