package life

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"math/big"
	"math/bits"
	"slices"
)

// A Node is a square of a [Tree], 2^Level cells wide.
type Node struct {
	Level uint8
	Leaf  uint64
	Quads [4]uint32
}

// A Tree is a macrocell pattern. The root is last; at level L its top left
// cell is (DX-2^(L-1), DY-2^(L-1)). No nodes means no cells.
type Tree struct {
	Nodes  []Node
	DX, DY int64
}

// A Universe is a pattern on the plane.
type Universe struct{ words map[Cell]uint64 }

// New returns an empty universe.
func New() *Universe { return &Universe{words: map[Cell]uint64{}} }

// FromTree returns a universe that holds the tree's cells.
func FromTree(t Tree) (*Universe, error) {
	u := New()
	var walk func(i uint32, x, y int64)
	walk = func(i uint32, x, y int64) {
		if i == 0 {
			return
		}
		n := t.Nodes[i-1]
		if n.Level == 3 {
			for row := range int64(8) {
				_ = u.Add(Strip{x, y + row, n.Leaf >> (8 * row) & 255})
			}
			return
		}
		for q, child := range n.Quads {
			walk(child, x+int64(q&1)<<(n.Level-1), y+int64(q>>1)<<(n.Level-1))
		}
	}
	if n := len(t.Nodes); n > 0 {
		half := int64(1) << (t.Nodes[n-1].Level - 1)
		walk(uint32(n), t.DX-half, t.DY-half)
	}
	return u, nil
}

// Add brings the strip's cells to life.
func (u *Universe) Add(s Strip) error {
	if s.Bits == 0 {
		return nil
	}
	if max(s.Y, s.X) > MaxCoordinate || min(s.X, s.Y) < -MaxCoordinate {
		return ErrRange
	}
	if low := s.Bits << (s.X & 63); low != 0 {
		u.words[Cell{s.X &^ 63, s.Y}] |= low
	}
	if high := s.Bits >> (64 - s.X&63); high != 0 {
		u.words[Cell{s.X&^63 + 64, s.Y}] |= high
	}
	return nil
}

// Advance runs the pattern.
func (u *Universe) Advance(ctx context.Context, generations uint64, _ Options) error {
	for range generations {
		if err := ctx.Err(); err != nil {
			return err
		}
		counts := map[Cell]int{}
		for c := range u.Cells() {
			for i := range int64(9) {
				counts[Cell{c.X + i%3 - 1, c.Y + i/3 - 1}]++
			}
		}
		next := map[Cell]uint64{}
		for c, n := range counts {
			at, bit := Cell{c.X &^ 63, c.Y}, uint64(1)<<(c.X&63)
			if n == 3 || n == 4 && u.words[at]&bit != 0 {
				next[at] |= bit
			}
		}
		u.words = next
	}
	return nil
}

// Population counts the live cells.
func (u *Universe) Population() *big.Int {
	n := 0
	for _, w := range u.words {
		n += bits.OnesCount64(w)
	}
	return big.NewInt(int64(n))
}

// Bounds returns the corners, inclusive, of the box around the live cells.
func (u *Universe) Bounds() (least, most Cell, ok bool) {
	for c := range u.Cells() {
		if !ok {
			least, most, ok = c, c, true
		}
		least.X, most.X, most.Y = min(least.X, c.X), max(most.X, c.X), c.Y
	}
	return least, most, ok
}

// Strips yields the live cells by Y, then X.
func (u *Universe) Strips() iter.Seq[Strip] {
	return func(yield func(Strip) bool) {
		order := func(a, b Cell) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }
		for _, c := range slices.SortedFunc(maps.Keys(u.words), order) {
			if !yield(Strip{c.X, c.Y, u.words[c]}) {
				return
			}
		}
	}
}

// Cells yields the live cells by Y, then X.
func (u *Universe) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for s := range u.Strips() {
			for rest := s.Bits; rest != 0; rest &= rest - 1 {
				if !yield(Cell{s.X + int64(bits.TrailingZeros64(rest)), s.Y}) {
					return
				}
			}
		}
	}
}

// Tree returns the pattern as a tree with the given offset.
func (u *Universe) Tree(dx, dy int32) Tree {
	t := Tree{DX: int64(dx), DY: int64(dy)}
	var build func(cells []Cell, level uint8) uint32
	build = func(cells []Cell, level uint8) uint32 {
		if len(cells) == 0 {
			return 0
		}
		n := Node{Level: level}
		var parts [4][]Cell
		for _, c := range cells {
			q := c.X>>(level-1)&1 + c.Y>>(level-1)&1*2
			parts[q] = append(parts[q], c)
			if level == 3 {
				n.Leaf |= 1 << (c.Y&7*8 + c.X&7)
			}
		}
		for q := 0; q < 4 && level > 3; q++ {
			n.Quads[q] = build(parts[q], level-1)
		}
		t.Nodes = append(t.Nodes, n)
		return uint32(len(t.Nodes))
	}
	cells, level := slices.Collect(u.Cells()), uint8(4)
	for _, c := range cells {
		for max(c.X-t.DX, ^(c.X-t.DX), c.Y-t.DY, ^(c.Y-t.DY))>>(level-1) != 0 {
			level++
		}
	}
	for i, c := range cells {
		cells[i] = Cell{c.X - t.DX + 1<<(level-1), c.Y - t.DY + 1<<(level-1)}
	}
	build(cells, level)
	return t
}

// Clone returns an independent copy.
func (u *Universe) Clone() *Universe { return &Universe{maps.Clone(u.words)} }
