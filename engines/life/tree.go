package life

import (
	"fmt"
	"math"

	"github.com/rejudge/rejudge/engines/life/internal/hashlife"
)

// A Node is a square of a [Tree], 2^Level cells wide.
type Node struct {
	// Level is 3 or more.
	Level uint8
	// Leaf holds the cells at level 3: (x, y) is bit 8y+x.
	Leaf uint64
	// Quads are the corners at higher levels: north-west, north-east, south-west
	// and south-east. Each is an earlier node of the level below, counting from
	// 1, or 0 for a dead square.
	Quads [4]uint32
}

// A Tree is a pattern as a quadtree that stores equal squares once, as
// macrocell files do. It can hold far more cells than could be listed.
type Tree struct {
	// Nodes ends with the root. A tree without nodes has no cells.
	Nodes []Node
	// DX and DY place the root: at level L, its top left cell is
	// (DX-2^(L-1), DY-2^(L-1)). Each must fit in an int32.
	DX, DY int64
}

// FromTree returns a universe with the tree's cells, without expanding them.
// It refuses a malformed tree, and returns [ErrRange] for one that is too wide.
func FromTree(t Tree) (*Universe, error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	tree, err := hashlife.Import(len(t.Nodes), func(i int) hashlife.Macrocell { return hashlife.Macrocell(t.Nodes[i]) })
	if err != nil {
		return nil, ErrRange
	}
	u := &Universe{tree: tree, origin: Cell{t.DX, t.DY}, addLimit: defaultAddLimit}
	if err := u.checkRange(); err != nil {
		return nil, err
	}
	return u, nil
}

func (t Tree) check() error {
	if min(t.DX, t.DY) < math.MinInt32 || max(t.DX, t.DY) > math.MaxInt32 {
		return fmt.Errorf("the tree's offset (%d, %d) does not fit in 32 bits", t.DX, t.DY)
	}
	for i, n := range t.Nodes {
		switch {
		case n.Level < 3:
			return fmt.Errorf("node %d has level %d; the least is 3", i+1, n.Level)
		case n.Level == 3 && n.Quads != [4]uint32{}:
			return fmt.Errorf("node %d has level 3, so it cannot have corners", i+1)
		case n.Level > 3 && n.Leaf != 0:
			return fmt.Errorf("node %d has level %d, so it cannot be a leaf", i+1, n.Level)
		}
		for _, corner := range n.Quads {
			switch {
			case corner == 0:
			case int64(corner) > int64(i):
				return fmt.Errorf("node %d refers to node %d, which does not come before it", i+1, corner)
			case t.Nodes[corner-1].Level != n.Level-1:
				return fmt.Errorf("node %d has level %d, but its corner, node %d, has level %d",
					i+1, n.Level, corner, t.Nodes[corner-1].Level)
			}
		}
	}
	return nil
}

// Tree returns the pattern as a tree with the given offset, without expanding
// it. The nodes depend only on the cells and the offset, and the root's level
// is at least 5.
func (u *Universe) Tree(dx, dy int32) Tree {
	t := Tree{DX: int64(dx), DY: int64(dy)}
	tree, origin := u.tree, u.origin
	if tree == nil {
		tree, origin = hashlife.New(), Cell{t.DX, t.DY}
		tree.Add(u.plane.Patches(origin.X, origin.Y), nil)
	}
	tree.Export(origin.X-t.DX, origin.Y-t.DY, func(m hashlife.Macrocell) { t.Nodes = append(t.Nodes, Node(m)) })
	return t
}
