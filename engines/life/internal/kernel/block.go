package kernel

import "math/bits"

const (
	// BlockSize is the width and height of a [Block].
	BlockSize = 24
	// BlockGenerations is the most generations in one [Kernel.Step].
	BlockGenerations = 4

	margin  = (32 - BlockSize) / 2
	rowMask = (1<<BlockSize - 1) << margin
)

// A Block is 24×24 cells, kept where they lie in the middle of their window.
// The margin is always dead.
type Block [4][8]uint32

// Row returns row y, with column x in bit x.
func (b *Block) Row(y int) uint32 { return b[y&3][(y>>2+1)&7] >> margin }

// AddRow brings cells of row y to life. Bits beyond the block are ignored.
func (b *Block) AddRow(y int, cells uint32) { b[y&3][(y>>2+1)&7] |= cells << margin & rowMask }

// Toggle changes the cells that are alive in the other block.
func (b *Block) Toggle(other *Block) {
	for k := range b {
		for lane := range b[k] {
			b[k][lane] ^= other[k][lane]
		}
	}
}

// Empty reports whether all cells are dead.
func (b *Block) Empty() bool { return *b == Block{} }

// Population counts the live cells.
func (b *Block) Population() int {
	n := 0
	for lane := 1; lane < 7; lane++ {
		n += bits.OnesCount64(uint64(b[0][lane])<<32 | uint64(b[1][lane]))
		n += bits.OnesCount64(uint64(b[2][lane])<<32 | uint64(b[3][lane]))
	}
	return n
}

// Occupied returns the parts of the block that hold live cells.
func (b *Block) Occupied() Parts {
	var parts Parts
	for lane := 1; lane < 7; lane++ {
		// Adding 255 to each byte, set well apart, carries if it is not zero.
		cells := uint64(b[0][lane]|b[1][lane]|b[2][lane]|b[3][lane]) >> margin
		carries := (cells&0xFF | cells&0xFF00<<1 | cells&0xFF0000<<2) + (0xFF | 0xFF<<9 | 0xFF<<18)
		parts |= Parts(carries>>8&1|carries>>16&2|carries>>24&4) << (4 * lane)
	}
	return parts
}

// Parts is a set of pieces of a block, each 8 cells wide and 4 high. Bit
// 4*(j+1)+i is the piece in column i and row j.
type Parts uint32

// The parts that the windows of the four neighbours take in.
const (
	North Parts = 0x00077770
	South Parts = 0x07777000
	West  Parts = 0x03333330
	East  Parts = 0x06666660
)

// The corners of a square, in the order of [Site.Links].
const (
	NW = iota
	NE
	SW
	SE
)

// A Site says where a block is. Blocks lie on two grids, half a block apart in
// both directions, so a block overlaps four of the other grid. Their nearest
// 16×16 cells make up its window.
type Site struct {
	Links [4]uint32 // indexes of those four blocks
	X, Y  int64     // the top left cell, in half blocks
}
