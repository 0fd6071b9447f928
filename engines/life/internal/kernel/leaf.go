package kernel

import "math/bits"

const (
	// LeafSize is the width and height of a [Leaf].
	LeafSize = 16
	// LeafGenerations is the most generations in one [Kernel.Centre].
	LeafGenerations = 8
)

// A Leaf is 16×16 cells. Row y is the 16-bit field y/4 of word y%4.
type Leaf [4]uint64

// Row returns row y, with column x in bit x.
func (l *Leaf) Row(y int) uint16 { return uint16(l[y&3] >> (y & 12 * 4)) }

// AddRow brings cells of row y to life.
func (l *Leaf) AddRow(y int, cells uint16) { l[y&3] |= uint64(cells) << (y & 12 * 4) }

// Add brings the other leaf's cells to life.
func (l *Leaf) Add(other *Leaf) {
	for i, word := range other {
		l[i] |= word
	}
}

// Empty reports whether all cells are dead.
func (l *Leaf) Empty() bool { return l[0]|l[1]|l[2]|l[3] == 0 }

// Population counts the live cells.
func (l *Leaf) Population() int {
	return bits.OnesCount64(l[0]) + bits.OnesCount64(l[1]) + bits.OnesCount64(l[2]) + bits.OnesCount64(l[3])
}

// A Patch is a leaf at a place: the form in which cells pass between the engines.
type Patch struct {
	X, Y  int64 // the top left cell, in leaves
	Cells Leaf
}
