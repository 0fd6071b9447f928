package pousse

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The J team's write-up defines dedge as one more than the addition table of
// the list 0 1 2 2 1 0.
func TestIsiWeighsEachSquareByDedge(t *testing.T) {
	list := []int{0, 1, 2, 2, 1, 0}
	g, err := New(len(list))
	require.NoError(t, err)
	for row, down := range list {
		for column, across := range list {
			lone := g.Board()
			lone.squares[row*len(list)+column] = X
			assert.Equal(t, 1+down+across, isiEvaluate(g, lone, X).count, "row %d, column %d", row, column)
		}
	}
}
