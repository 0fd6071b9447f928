package life

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// bothForms returns empty universes: one that holds tiles and one a tree.
func bothForms(t *testing.T) []*Universe {
	t.Helper()
	tree, err := FromTree(Tree{DX: -5, DY: 1})
	require.NoError(t, err)
	return []*Universe{New(), tree}
}

func TestAddTakesStripsInAnyOrder(t *testing.T) {
	for _, u := range bothForms(t) {
		requireCells(t, nil, u)
		random, twin := rand.New(rand.NewPCG(6, 6)), plain{}
		for range 400 {
			s := Strip{random.Int64N(300) - 150, random.Int64N(100) - 50, random.Uint64() & random.Uint64()}
			require.NoError(t, u.Add(s))
			twin.add(s)
		}
		requireCells(t, twin.cells(), u)
		for s := range u.Strips() {
			require.NotZero(t, s.Bits)
		}
		for c := range u.Cells() {
			assert.Equal(t, twin.cells()[0], c)
			break
		}
	}
}

func TestAddKeepsToTheCoordinateLimit(t *testing.T) {
	const limit = MaxCoordinate
	for _, u := range bothForms(t) {
		for _, s := range []Strip{
			{limit, 0, 2}, {-limit - 1, 0, 3}, {0, limit + 1, 1}, {0, -limit - 1, 1},
			{math.MaxInt64, 0, 1 << 63}, {math.MinInt64, 0, 1},
		} {
			require.ErrorIs(t, u.Add(s), ErrRange, s)
		}
		for _, s := range []Strip{{limit - 63, limit, 1 << 63}, {-limit - 1, -limit, 2}, {math.MaxInt64, 0, 0}} {
			require.NoError(t, u.Add(s))
		}
		want := []Cell{{-limit, -limit}, {limit, limit}}
		requireCells(t, want, u)
		back, err := FromTree(u.Tree(math.MaxInt32, math.MinInt32))
		require.NoError(t, err)
		requireCells(t, want, back)
	}
}

func TestAddKeepsToItsMemory(t *testing.T) {
	for _, u := range bothForms(t) {
		u.LimitAdd(100 << 10)
		var err error
		random, added := splitmix(1), int64(-1)
		for ; err == nil && added < 1e5; added++ {
			err = u.Add(Strip{int64(random.next() >> 40), 100 * added, 1})
		}
		require.ErrorIs(t, err, ErrMemory)
		assert.Equal(t, added, u.Population().Int64())
	}
}

// expand lists a tree's cells straight from the definition.
func expand(t Tree) []Cell {
	cells := plain{}
	var walk func(number uint32, x, y int64)
	walk = func(number uint32, x, y int64) {
		n := t.Nodes[number-1]
		for row := range int64(8) {
			cells.add(Strip{x, y + row, n.Leaf >> (8 * row) & 0xFF})
		}
		for corner, part := range n.Quads {
			if part != 0 {
				walk(part, x+int64(corner%2)<<(n.Level-1), y+int64(corner/2)<<(n.Level-1))
			}
		}
	}
	if n := len(t.Nodes); n > 0 {
		half := int64(1) << (t.Nodes[n-1].Level - 1)
		walk(uint32(n), t.DX-half, t.DY-half)
	}
	return cells.cells()
}

func TestATreeDependsOnlyOnCellsAndOffset(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 7))
		spread := int64(1) << random.IntN(12)
		strips := append(blot(random, Cell{}, spread, 30), blot(random, Cell{}, spread, 30)...)
		offset := func() int32 { return int32(random.Uint32()) >> random.IntN(32) }
		tiles, want := load(t, strips), plain{}.add(strips...).cells()
		hash, err := FromTree(tiles.Tree(offset(), offset()))
		require.NoError(t, err)
		requireCells(t, want, hash)

		dx, dy := offset(), offset()
		tree := hash.Tree(dx, dy)
		require.Equal(t, want, expand(tree))
		require.Equal(t, tiles.Tree(dx, dy), tree)
	}
}

// tower returns a tree whose every level is four copies of the one below.
func tower(leaf uint64, level uint8) Tree {
	t := Tree{Nodes: []Node{{Level: 3, Leaf: leaf}}}
	for l := uint8(4); l <= level; l++ {
		n := uint32(len(t.Nodes))
		t.Nodes = append(t.Nodes, Node{Level: l, Quads: [4]uint32{n, n, n, n}})
	}
	return t
}

func TestSmallRootsAreCentred(t *testing.T) {
	for level := range uint8(4) {
		tree := tower(0x8100_0000_0010_0107, 3+level)
		tree.DY = 1
		u, err := FromTree(tree)
		require.NoError(t, err)
		requireCells(t, expand(tree), u)
	}
}

func TestAGiantIsCountedAndRunUnexpanded(t *testing.T) {
	const blinker = 7 << (3*8 + 2)
	u, err := FromTree(tower(blinker, 62))
	require.NoError(t, err)
	require.ErrorIs(t, u.Advance(t.Context(), 1, Options{Engine: Tiles}), ErrMemory)
	require.NoError(t, u.Advance(t.Context(), 1e15+1, Options{}))
	assert.Equal(t, new(big.Int).Lsh(big.NewInt(3), 2*59), u.Clone().Population())
	least, most, _ := u.Bounds()
	assert.Equal(t, []Cell{{3 - MaxCoordinate, 2 - MaxCoordinate}, {MaxCoordinate - 5, MaxCoordinate - 4}}, []Cell{least, most})
	assert.Less(t, len(u.Tree(0, 1).Nodes), 1000)

	for _, level := range []uint8{63, 64, 200} {
		_, err = FromTree(tower(blinker, level))
		require.ErrorIs(t, err, ErrRange)
	}
}

func TestADeepTreeWithASmallPatternLoads(t *testing.T) {
	tree := Tree{Nodes: []Node{{Level: 3, Leaf: 1}}}
	for level := uint8(4); level < 255; level++ {
		tree.Nodes = append(tree.Nodes, Node{Level: level, Quads: [4]uint32{uint32(len(tree.Nodes))}})
	}
	tree.Nodes = append(tree.Nodes, Node{Level: 255, Quads: [4]uint32{3: uint32(len(tree.Nodes))}})
	u, err := FromTree(tree)
	require.NoError(t, err)
	assert.Equal(t, []Cell{{0, 0}}, slices.Collect(u.Cells()))
}

func TestMalformedTreesAreRefused(t *testing.T) {
	leaf := Node{Level: 3, Leaf: 1}
	for want, tree := range map[string]Tree{
		"the least is 3":          {Nodes: []Node{{Level: 2}}},
		"cannot have corners":     {Nodes: []Node{leaf, {Level: 3, Quads: [4]uint32{1}}}},
		"cannot be a leaf":        {Nodes: []Node{{Level: 4, Leaf: 1}}},
		"does not come before it": {Nodes: []Node{leaf, {Level: 4, Quads: [4]uint32{2}}}},
		"node 1, has level 3":     {Nodes: []Node{leaf, {Level: 5, Quads: [4]uint32{1}}}},
		"does not fit in 32 bits": {DX: 1 << 31},
	} {
		_, err := FromTree(tree)
		assert.ErrorContains(t, err, want)
	}
}
