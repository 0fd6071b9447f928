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
//
// If it finds that others have laid cards since its last move, it takes the
// highest score on offer: a chance that it built would mostly fall to a rival.
func Best(options Options) Player {
	options = options.withDefaults(5 * time.Second)
	return &best{thinker: newThinker(options), seed: options.Seed, greedy: Greedy()}
}

type best struct {
	thinker
	seed   uint64
	greedy Player
}

func (b *best) Play(ctx context.Context, table *Table, card Card) (Placement, error) {
	shared := b.clock.played > 0 && table.Len() > b.clock.played
	if err := b.begin(ctx, table, card); err != nil {
		return Placement{}, err
	}
	defer b.clock.stop()
	if shared {
		return b.greedy.Play(ctx, table, card)
	}
	move := b.team.Choose(ctx, b.view.index(card), b.clock.allow(timeShares(table.Len())), b.seed)
	return b.view.placement(move, card), ctx.Err()
}

// timeShares returns the part of a game's time that a move deserves, and the
// part that it and all later moves do.
func timeShares(laid int) (part, rest float64) {
	// Later moves have shorter rollouts, and inherit what earlier ones save.
	effort := func(laid int) float64 { return float64(min(DeckSize-laid, DeckSize/2)) }
	var whole float64
	for i := range DeckSize {
		whole += effort(i)
		if i >= laid {
			rest += effort(i)
		}
	}
	// Most races are settled early, so each may be offered more than its due.
	const overbooking = 2
	return min(overbooking*effort(laid), rest/2) / whole, rest / whole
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
		t.team = append(t.team, search.NewRanker(newBoard(), value.Trained()))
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
