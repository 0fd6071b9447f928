package continuo

import (
	"context"
	"slices"
	"time"

	"github.com/rejudge/rejudge/engines/continuo/internal/board"
)

// Foresight returns a player that is told the order of the cards, which is
// outside the rules. It shows how high a total on that order can plausibly be;
// it proves no bound. Its default time is 30 seconds a game.
//
// It plans the whole game at its first move, and plans again, with the time
// that is left, if the game departs from the plan or from the order.
func Foresight(order []Card, options Options) Player {
	return &foresight{thinker: newThinker(options.withDefaults(30 * time.Second)), order: slices.Clone(order)}
}

type foresight struct {
	thinker
	order []Card
	// plan is a whole game from its first move, which lay at origin.
	plan   []board.Move
	origin Point
}

func (f *foresight) Play(ctx context.Context, table *Table, card Card) (Placement, error) {
	if err := f.begin(ctx, table, card); err != nil {
		return Placement{}, err
	}
	defer f.clock.stop()
	laid, drawn := table.Len(), f.view.index(card)
	if laid >= len(f.plan) || f.plan[laid].Card != drawn ||
		f.origin != f.view.origin || !slices.Equal(f.plan[:laid], f.view.moves) {
		// A tenth of the time is kept for the next surprise.
		plan := f.team.Plan(ctx, f.coming(drawn), f.clock.allow(0.9, 1))
		if err := ctx.Err(); err != nil {
			return Placement{}, err
		}
		f.plan, f.origin = slices.Concat(f.view.moves, plan), f.view.origin
	}
	return f.view.placement(f.plan[laid], card), nil
}

// coming returns the card drawn, and then the cards of the order not yet laid.
func (f *foresight) coming(drawn board.Card) []board.Card {
	coming := []board.Card{drawn}
	left := f.team[0].Board.Left()
	for _, card := range f.order {
		if next := f.view.index(card); left.Has(next) && !slices.Contains(coming, next) {
			coming = append(coming, next)
		}
	}
	return coming
}
