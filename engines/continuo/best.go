package continuo

import (
	"context"
	"time"

	"github.com/rejudge/rejudge/engines/continuo/internal/search"
	"github.com/rejudge/rejudge/engines/continuo/internal/value"
)

// Best returns the strongest player within the rules. It tries the placements
// that the learnt evaluation likes most against the cards that may come next.
// Its default time is 5 seconds a game.
func Best(options Options) Player {
	options = options.withDefaults(5 * time.Second)
	return &best{thinker: newThinker(options), seed: options.Seed}
}

type best struct {
	thinker
	seed uint64
}

func (b *best) Play(ctx context.Context, table *Table, card Card) (Placement, error) {
	if err := b.begin(ctx, table, card); err != nil {
		return Placement{}, err
	}
	defer b.clock.stop()
	var whole, rest float64
	for laid := range DeckSize {
		whole += effort(laid)
		if laid >= table.Len() {
			rest += effort(laid)
		}
	}
	limit := b.clock.allow(effort(table.Len())/whole, rest/whole)
	move := b.team.Choose(ctx, b.view.index(card), limit, b.seed)
	return b.view.placement(move, card), ctx.Err()
}

// effort is the time that a move deserves, relative to others. The last moves
// have short rollouts, and the allowance is generous early on because most
// moves turn out to need less.
func effort(laid int) float64 {
	return float64(min(DeckSize-laid, 20))
}

// thinker is what the searching players have in common.
type thinker struct {
	view  view
	clock clock
	team  search.Team
}

func newThinker(options Options) thinker {
	t := thinker{view: newView(), clock: clock{options: options}}
	for range options.Threads {
		t.team = append(t.team, search.NewRanker(t.view.newBoard(), value.Trained()))
	}
	return t
}

// begin starts the clock and shows the team the position.
func (t *thinker) begin(ctx context.Context, table *Table, card Card) error {
	if err := t.view.look(ctx, table, card); err != nil {
		return err
	}
	t.clock.start(table.Len())
	for _, ranker := range t.team {
		t.view.show(ranker.Board)
	}
	return nil
}
