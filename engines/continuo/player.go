package continuo

import (
	"context"
	"time"

	"github.com/rejudge/rejudge/engines/continuo/internal/splitmix"
)

// Player chooses where a card goes. It sees the table and the one card, so it
// can tell which cards remain but not their order.
//
// The players of this package play from any legal position, whoever laid the
// cards, and any number of games in turn, but not from two goroutines at once.
type Player interface {
	// Play returns a legal placement for card, and leaves table as it is.
	// It fails only if the card cannot be played or ctx is done.
	Play(ctx context.Context, table *Table, card Card) (Placement, error)
}

// Options tunes a searching player. The zero value gives the defaults.
type Options struct {
	// Time is the thinking time for a whole game of 42 cards.
	Time time.Duration
	// Threads is the number of cores to use. The default is all of them.
	Threads int
	// Seed chooses the player's random numbers.
	Seed uint64
	// Work, if positive, replaces Time by a fixed effort for each move, so that
	// play repeats exactly, whatever the machine and the number of threads.
	Work int
}

// PlayGame has player lay the cards in order on an empty table. After an
// error, the table holds the moves made until then.
func PlayGame(ctx context.Context, player Player, order []Card) (*Table, error) {
	table := new(Table)
	for _, card := range order {
		at, err := player.Play(ctx, table, card)
		if err != nil {
			return table, err
		}
		if _, err := table.Place(card, at); err != nil {
			return table, err
		}
	}
	return table, nil
}

// Greedy returns a player that takes the highest score on offer.
func Greedy() Player { return greedy{} }

type greedy struct{}

func (greedy) Play(ctx context.Context, table *Table, card Card) (Placement, error) {
	all, err := placements(ctx, table, card)
	best, most := Placement{}, -1
	for _, at := range all {
		regions, _ := table.Clone().Place(card, at)
		if score := Score(regions); score > most {
			best, most = at, score
		}
	}
	return best, err
}

// Random returns a player that takes any legal placement with equal chance.
func Random(seed uint64) Player { return &random{splitmix.Source(seed)} }

type random struct{ source splitmix.Source }

func (r *random) Play(ctx context.Context, table *Table, card Card) (Placement, error) {
	all, err := placements(ctx, table, card)
	if err != nil {
		return Placement{}, err
	}
	return all[r.source.Below(len(all))], nil
}

func placements(ctx context.Context, table *Table, card Card) ([]Placement, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := table.checkCard(card, Placement{}); err != nil || table.Len() == 0 {
		return []Placement{{}}, err
	}
	var all []Placement
	seen := map[Placement]bool{}
	for _, move := range table.moves {
		for d := int64(-3); d <= 3; d++ {
			for _, step := range [...]Point{{d, -4}, {d, 4}, {-4, d}, {4, d}} {
				at := Placement{X: move.X + step.X, Y: move.Y + step.Y}
				if !seen[at] && table.check(card, at) == nil {
					all = append(all, at, Placement{at.X, at.Y, true})
				}
				seen[at] = true
			}
		}
	}
	return all, nil
}
