package hashlife

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/rejudge/rejudge/engines/life/internal/kernel"
)

// A Summary measures a square without expanding it.
type Summary struct {
	// The box around the live cells, inclusive. If there are none, Left is
	// greater than Right.
	Left, Top, Right, Bottom int64
	// Leaves is how many leaves hold them, counting repeats.
	Leaves float64

	high, low uint64 // the population: a square of maxLevel has 2^126 cells
}

// Population returns the number of live cells.
func (s Summary) Population() *big.Int {
	n := new(big.Int).SetUint64(s.high)
	return n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(s.low))
}

func nothing() Summary {
	return Summary{Left: math.MaxInt64, Top: math.MaxInt64, Right: math.MinInt64, Bottom: math.MinInt64}
}

// include adds a part that is not dead, with its top left cell at (x, y).
func (s *Summary) include(part *Summary, x, y int64) {
	s.Left, s.Right = min(s.Left, x+part.Left), max(s.Right, x+part.Right)
	s.Top, s.Bottom = min(s.Top, y+part.Top), max(s.Bottom, y+part.Bottom)
	s.Leaves += part.Leaves
	var carry uint64
	s.low, carry = bits.Add64(s.low, part.low, 0)
	s.high += part.high + carry
}

func surveyLeaf(l *kernel.Leaf) Summary {
	var rows, columns uint16
	for y := range kernel.LeafSize {
		columns |= l.Row(y)
		rows |= min(l.Row(y), 1) << y
	}
	return Summary{
		Left: int64(bits.TrailingZeros16(columns)), Right: int64(bits.Len16(columns) - 1),
		Top: int64(bits.TrailingZeros16(rows)), Bottom: int64(bits.Len16(rows) - 1),
		Leaves: 1, low: uint64(l.Population()),
	}
}

// Survey measures the pattern.
func (t *Tree) Survey() Summary {
	if t.surveyed == t.root {
		return t.summary
	}
	known := map[ID]Summary{}
	var survey func(id ID, level uint8) Summary
	survey = func(id ID, level uint8) Summary {
		if level == leafLevel {
			return surveyLeaf(t.leaf(id))
		}
		whole, ok := known[id]
		if !ok {
			whole = nothing()
			for corner, child := range t.node(id).quads {
				if child != dead {
					part := survey(child, level-1)
					whole.include(&part, int64(corner&1)<<(level-1), int64(corner>>1)<<(level-1))
				}
			}
			known[id] = whole
		}
		return whole
	}
	t.surveyed, t.summary = t.root, nothing()
	if t.root != dead {
		whole := survey(t.root, t.level)
		t.summary.include(&whole, t.corner(), t.corner())
	}
	return t.summary
}

// corner returns both coordinates of the root's top left cell.
func (t *Tree) corner() int64 { return -1 << (t.level - 1) }

// A column is a square in a row of squares.
type column struct {
	x  int64
	id ID
}

// Strips calls yield with the live cells by row, then column, until it returns
// false. Bit i of cells is the cell (x+i, y). It expands one row of leaves at a time.
func (t *Tree) Strips(yield func(x, y int64, cells uint64) bool) {
	var rows [maxLevel][]column // reused, by level
	var walk func(row []column, level uint8, y int64) bool
	walk = func(row []column, level uint8, y int64) bool {
		if level == leafLevel {
			return t.leafStrips(row, y, yield)
		}
		level--
		for south := range 2 {
			half := rows[level][:0]
			for _, c := range row {
				for east, id := range t.node(c.id).quads[2*south:][:2] {
					if id != dead {
						half = append(half, column{c.x + int64(east)<<level, id})
					}
				}
			}
			rows[level] = half
			if len(half) > 0 && !walk(half, level, y+int64(south)<<level) {
				return false
			}
		}
		return true
	}
	walk([]column{{t.corner(), t.root}}, t.level, t.corner())
}

func (t *Tree) leafStrips(row []column, top int64, yield func(x, y int64, cells uint64) bool) bool {
	for y := range kernel.LeafSize {
		for i := 0; i < len(row); {
			x := row[i].x
			var cells uint64
			for ; i < len(row) && row[i].x-x < 64; i++ {
				cells |= uint64(t.leaf(row[i].id).Row(y)) << (row[i].x - x)
			}
			if cells != 0 && !yield(x, top+int64(y), cells) {
				return false
			}
		}
	}
	return true
}
