package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// An implementation is a Kernel, or something that stands in for one.
type implementation interface {
	Step(blocks []Block, sites []Site, queue []uint32, changed []Parts, generations int)
	Centre(out, nw, ne, sw, se *Leaf, generations int)
}

func TestKernelsFollowTheRule(t *testing.T) {
	for _, k := range Available() {
		t.Run(k.String(), func(t *testing.T) { checkAgainstPlain(t, k, 400) })
	}
}

// plainWindow is the kernels' obviously right twin: a number for each cell.
type plainWindow [32][32]uint32

func randomWindow(random *rand.Rand) (w plainWindow) {
	density := random.Float64()
	for i := range 32 * 32 {
		if random.Float64() < density {
			w[i/32][i%32] = 1
		}
	}
	return w
}

func (w plainWindow) after(generations int) plainWindow {
	for range generations {
		var next plainWindow
		for y := 1; y < 31; y++ {
			for x := 1; x < 31; x++ {
				around := w[y-1][x-1] + w[y-1][x] + w[y-1][x+1] + w[y][x-1] + w[y][x+1] + w[y+1][x-1] + w[y+1][x] + w[y+1][x+1]
				if around == 3 || around == 2 && w[y][x] == 1 {
					next[y][x] = 1
				}
			}
		}
		w = next
	}
	return w
}

// block cuts out a block. Any of it that lies outside the window is alive.
func (w plainWindow) block(left, top int) (b Block) {
	for i := range BlockSize * BlockSize {
		cell := uint32(1)
		if x, y := left+i%BlockSize, top+i/BlockSize; min(x, y) >= 0 && max(x, y) < 32 {
			cell = w[y][x]
		}
		b.AddRow(i/BlockSize, cell<<(i%BlockSize))
	}
	return b
}

func (w plainWindow) leaf(left, top int) *Leaf {
	var l Leaf
	for i := range LeafSize * LeafSize {
		l.AddRow(i/LeafSize, uint16(w[top+i/LeafSize][left+i%LeafSize])<<(i%LeafSize))
	}
	return &l
}

func checkAgainstPlain(t *testing.T, k implementation, trials int) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range trials {
		w, generations := randomWindow(random), 1+trial%LeafGenerations
		got := Leaf{1, 2, 3, 4}
		k.Centre(&got, w.leaf(0, 0), w.leaf(16, 0), w.leaf(0, 16), w.leaf(16, 16), generations)
		require.Equal(t, *w.after(generations).leaf(8, 8), got)
	}
	for trial := range trials / 8 {
		checkStep(t, k, random, 1+trial%11, 1+trial%BlockGenerations)
	}
}

// checkStep computes blocks that are a few known cells away from their futures.
func checkStep(t *testing.T, k implementation, random *rand.Rand, count, generations int) {
	t.Helper()
	var blocks, want []Block
	var queue []uint32
	var wantChanged []Parts
	sites := make([]Site, 5*count)
	for range count {
		w, n := randomWindow(random), uint32(len(blocks))
		sources := []Block{w.block(-8, -8), w.block(16, -8), w.block(-8, 16), w.block(16, 16)}
		future := w.after(generations).block(4, 4)
		var difference Block
		var parts Parts
		for range random.IntN(4) {
			x, y := random.IntN(BlockSize), random.IntN(BlockSize)
			difference.AddRow(y, 1<<x)
			parts |= 1 << (4*(y/4+1) + x/8)
		}
		require.Equal(t, parts, difference.Occupied())
		difference.Toggle(&future)
		blocks, want = append(append(blocks, sources...), difference), append(append(want, sources...), future)
		sites[n+4].Links = [4]uint32{n, n + 1, n + 2, n + 3}
		queue, wantChanged = slices.Insert(queue, 0, n+4), slices.Insert(wantChanged, 0, parts)
	}
	changed := make([]Parts, count)
	k.Step(blocks, sites, queue, changed, generations)
	require.Equal(t, want, blocks)
	require.Equal(t, wantChanged, changed)
}

func TestEachNeighbourSeesSixteenRowsAndColumns(t *testing.T) {
	for i := range BlockSize * BlockSize {
		x, y := i%BlockSize, i/BlockSize
		var b Block
		b.AddRow(y, 1<<x)
		parts := b.Occupied()
		require.Equal(t, []bool{y < 16, y >= 8, x < 16, x >= 8},
			[]bool{parts&North != 0, parts&South != 0, parts&West != 0, parts&East != 0})
	}
}
