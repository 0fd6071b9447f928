package board_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/engines/continuo"
	"github.com/rejudge/rejudge/engines/continuo/internal/board"
	"github.com/rejudge/rejudge/engines/continuo/internal/splitmix"
)

// twins is a board beside the plain rules.
type twins struct {
	*board.Board
	deck  []continuo.Card
	table continuo.Table
}

func newTwins() *twins {
	return &twins{Board: board.New(board.Deck()), deck: continuo.Deck()}
}

// place makes a move by the plain rules, and returns its score.
func (w *twins) place(table *continuo.Table, move board.Move) (int, error) {
	x, y := move.At.XY()
	regions, err := table.Place(w.deck[move.Card], continuo.Placement{X: int64(x), Y: int64(y), Spin: move.Spin})
	return continuo.Score(regions), err
}

// advance tries some moves and takes them back, and lays the best of them.
func (w *twins) advance(t *testing.T, random *splitmix.Source, card board.Card, tries int) {
	t.Helper()
	slots := w.Slots()
	var best board.Move
	most := -1
	for range tries {
		move := board.Move{At: slots[random.Below(len(slots))], Card: card, Spin: random.Below(2) == 0}
		if score := w.Lay(move); score > most {
			best, most = move, score
		}
		w.Undo()
	}
	want, err := w.place(&w.table, best)
	require.NoError(t, err)
	require.Equal(t, want, most)
	require.Equal(t, want, w.Lay(best))
}

func TestScoresAgreeWithThePlainRules(t *testing.T) {
	random := splitmix.Source(1)
	for game := range 60 {
		w := newTwins()
		for _, card := range w.Left().Shuffled(&random) {
			// Many tries make a tight table, with loops and merging chains.
			w.advance(t, &random, card, 1+game*5)
		}
	}
}

func TestSlotsAreTheLegalCells(t *testing.T) {
	random := splitmix.Source(2)
	w := newTwins()
	for card := range board.Card(12) {
		w.advance(t, &random, card, 10)
	}
	var want []board.Cell
	trial := w.table.Clone()
	for y := -52; y <= 52; y++ {
		for x := -52; x <= 52; x++ {
			if _, err := w.place(trial, board.Move{At: board.CellAt(x, y), Card: 12}); err == nil {
				want, trial = append(want, board.CellAt(x, y)), w.table.Clone()
			}
		}
	}
	require.Equal(t, want, w.Slots())

	w.Confine(board.Bounds{Left: -1000, Top: -1000, Right: 0, Bottom: 1000})
	require.NotEqual(t, want, w.Slots())
	w.Confine(board.Bounds{Left: -1000, Top: -1000, Right: 1000, Bottom: 1000})
	require.Equal(t, want, w.Slots())
}
