package life_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/engines/life"
)

// TestTheRuleCommutesWithEachSymmetry turns, reflects and shifts soups, which
// puts their cells on other sides of the engines' tiles.
func TestTheRuleCommutesWithEachSymmetry(t *testing.T) {
	random := rand.New(rand.NewPCG(1997, 2))
	after := func(cells []life.Cell, engine life.Engine) (result []life.Cell) {
		u := life.New()
		for _, cell := range cells {
			require.NoError(t, u.Add(life.Strip{X: cell.X, Y: cell.Y, Bits: 1}))
		}
		require.NoError(t, u.Advance(t.Context(), 150, life.Options{Engine: engine}))
		for cell := range u.Cells() {
			result = append(result, cell)
		}
		return result
	}
	for symmetry := range 8 {
		shift := life.Cell{X: random.Int64N(2001) - 1000, Y: random.Int64N(2001) - 1000}
		image := func(cells []life.Cell) (moved []life.Cell) {
			for _, c := range cells {
				if symmetry&1 != 0 {
					c.X = -c.X
				}
				if symmetry&2 != 0 {
					c.Y = -c.Y
				}
				if symmetry&4 != 0 {
					c.X, c.Y = c.Y, c.X
				}
				moved = append(moved, life.Cell{X: c.X + shift.X, Y: c.Y + shift.Y})
			}
			return moved
		}
		soup := make([]life.Cell, 800)
		for i := range soup {
			soup[i] = life.Cell{X: random.Int64N(40), Y: random.Int64N(40)}
		}
		for _, engine := range []life.Engine{life.Tiles, life.Hash} {
			want := image(after(soup, engine))
			require.NotEmpty(t, want)
			require.ElementsMatch(t, want, after(image(soup), engine), "symmetry %d, %s", symmetry, engine)
		}
	}
}
