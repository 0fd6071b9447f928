package hashlife

import "github.com/rejudge/rejudge/engines/life/internal/kernel"

// A Macrocell is a square as macrocell files have it: at level 3, a leaf of 8×8
// with bit 8y+x; above that, corners that count from 1 among the earlier squares.
type Macrocell struct {
	Level uint8
	Leaf  uint64
	Quads [4]uint32
}

const smallLevel = 3

// Import returns the tree of n well-formed squares, the last of which is the root.
func Import(n int, square func(i int) Macrocell) (*Tree, error) {
	t := New()
	if n == 0 {
		return t, nil
	}
	// paint copies a small square into a leaf, with its top left cell at (x, y).
	paint := func(l *kernel.Leaf, cells uint64, x, y int) {
		for row := range 8 {
			l.AddRow(y+row, uint16(cells>>(8*row)&0xFF)<<x)
		}
	}
	ids := make([]ID, n+1)
	for i := range n {
		var l kernel.Leaf
		switch m := square(i); m.Level {
		case smallLevel:
			if i == n-1 {
				paint(&l, m.Leaf, 4, 4)
			}
			ids[i+1] = t.intern(&l)
		case leafLevel:
			for corner, part := range m.Quads {
				if part != 0 {
					paint(&l, square(int(part-1)).Leaf, corner&1*8, corner>>1*8)
				}
			}
			ids[i+1] = t.intern(&l)
		default:
			ids[i+1] = t.join(ids[m.Quads[0]], ids[m.Quads[1]], ids[m.Quads[2]], ids[m.Quads[3]])
		}
	}
	root, level := ids[n], square(n-1).Level
	if level <= leafLevel {
		root = t.join(t.middle(0, 0, 0, root), t.middle(0, 0, root, 0), t.middle(0, root, 0, 0), t.middle(root, 0, 0, 0))
		level = leafLevel + 1
	}
	return t, t.setRoot(root, level)
}

// Export calls emit with each different square of the pattern moved by
// (dx, dy), parts before wholes and the root last.
func (t *Tree) Export(dx, dy int64, emit func(Macrocell)) {
	var count uint32
	add := func(m Macrocell) uint32 {
		emit(m)
		count++
		return count
	}
	smalls, squares := map[uint64]uint32{0: 0}, map[ID]uint32{}
	small := func(l *kernel.Leaf, corner int) uint32 {
		var cells uint64
		for row := range 8 {
			cells |= uint64(l.Row(corner>>1*8+row)>>(corner&1*8)&0xFF) << (8 * row)
		}
		number, ok := smalls[cells]
		if !ok {
			number = add(Macrocell{Level: smallLevel, Leaf: cells})
			smalls[cells] = number
		}
		return number
	}
	var export func(id ID, level uint8) uint32
	export = func(id ID, level uint8) uint32 {
		if id == dead {
			return 0
		}
		number, ok := squares[id]
		if !ok {
			m := Macrocell{Level: level}
			for corner := range m.Quads {
				if level == leafLevel {
					m.Quads[corner] = small(t.leaf(id), corner)
				} else {
					m.Quads[corner] = export(t.node(id).quads[corner], level-1)
				}
			}
			number = add(m)
			squares[id] = number
		}
		return number
	}
	export(t.moved(dx, dy))
}

// moved returns the root of the pattern moved by less than 2^60 each way.
func (t *Tree) moved(dx, dy int64) (ID, uint8) {
	if dx == 0 && dy == 0 {
		return t.root, t.level
	}
	level := t.level + 1
	for max(dx, -dx, dy, -dy)>>(level-2) != 0 {
		level++
	}
	// The result is a window on a square twice its size. The window's offset
	// has the same low bits at every level, so each square is cut only once.
	x, y := uint64(1)<<(level-1)-uint64(dx), uint64(1)<<(level-1)-uint64(dy)
	known := map[quads]ID{{}: dead}
	var window func(q quads, level uint8) ID
	window = func(q quads, level uint8) ID {
		id, ok := known[q]
		if ok {
			return id
		}
		if level == leafLevel {
			id = t.leafWindow(q, int(x%kernel.LeafSize), int(y%kernel.LeafSize))
		} else {
			left, top := int(x>>(level-1)&1), int(y>>(level-1)&1)
			var result quads
			for corner := range result {
				var source quads
				for part := range source {
					i, j := left+corner&1+part&1, top+corner>>1+part>>1
					source[part] = t.node(q[j&2+i>>1]).quads[j&1*2+i&1]
				}
				result[corner] = window(source, level-1)
			}
			id = t.joinAll(result)
		}
		known[q] = id
		return id
	}
	around, _ := t.pad(t.root, t.level, level+1)
	return t.trim(window(t.node(around).quads, level), level)
}

// leafWindow returns the leaf whose top left cell is (x, y) among four leaves.
func (s *store) leafWindow(q quads, x, y int) ID {
	var l kernel.Leaf
	for row := range kernel.LeafSize {
		west, line := (y+row)/kernel.LeafSize*2, (y+row)%kernel.LeafSize
		cells := uint32(s.leaf(q[west]).Row(line)) | uint32(s.leaf(q[west+1]).Row(line))<<kernel.LeafSize
		l.AddRow(row, uint16(cells>>x))
	}
	return s.intern(&l)
}
