package board

import "slices"

// Slots lists, in reading order, the cells where the next card may go.
func (b *Board) Slots() []Cell {
	if b.laid == 0 {
		return []Cell{CellAt(0, 0)}
	}
	var slots []Cell
	for _, turn := range b.turns[1 : b.laid+1] {
		for shift := Cell(-3); shift <= 3; shift++ {
			for _, step := range [...]Cell{shift - 4*stride, shift + 4*stride, shift*stride - 4, shift*stride + 4} {
				if at := turn.move.At + step; b.Free(at) {
					slots = append(slots, at)
				}
			}
		}
	}
	slices.Sort(slots)
	return slices.Compact(slots)
}

// Bounds is a rectangle, inclusive, in squares from the first card.
type Bounds struct {
	Left, Top, Right, Bottom int64
}

// Confine forbids cards outside bounds, in place of any earlier bounds.
func (b *Board) Confine(bounds Bounds) {
	bounds = Bounds{max(bounds.Left, -reach), max(bounds.Top, -reach), min(bounds.Right, reach), min(bounds.Bottom, reach)}
	if bounds == b.bounds {
		return
	}
	for cell := range Cell(Cells) {
		b.cover[cell] += bounds.excludes(cell) - b.bounds.excludes(cell)
	}
	b.bounds = bounds
}

// excludes returns 1 for a cell outside the bounds, and 0 for one inside.
func (r Bounds) excludes(cell Cell) uint8 {
	x, y := cell.XY()
	if int64(x) < r.Left || int64(x) > r.Right || int64(y) < r.Top || int64(y) > r.Bottom {
		return 1
	}
	return 0
}
