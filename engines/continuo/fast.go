package continuo

import (
	"context"

	"github.com/rejudge/rejudge/engines/continuo/internal/search"
	"github.com/rejudge/rejudge/engines/continuo/internal/value"
)

// fastWidth is how many placements of each card Fast evaluates.
const fastWidth = 8

// Fast returns a player that follows the learnt evaluation, without search.
// It always makes the same move in the same position.
func Fast() Player {
	return &fast{newView(), search.NewRanker(newBoard(), value.Trained())}
}

type fast struct {
	view   view
	ranker *search.Ranker
}

func (f *fast) Play(ctx context.Context, table *Table, card Card) (Placement, error) {
	if err := f.view.look(ctx, table, card); err != nil {
		return Placement{}, err
	}
	f.view.show(f.ranker.Board)
	return f.view.placement(f.ranker.Rank(f.view.index(card), fastWidth)[0].Move, card), nil
}
