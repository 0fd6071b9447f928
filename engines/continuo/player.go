package continuo

import (
	"context"
	"runtime"
	"time"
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
	// Work, if positive, replaces Time by a fixed effort: about so many positions
	// evaluated for each move. Play then repeats exactly, whatever the machine's
	// load and the number of threads.
	Work int
}

func (o Options) withDefaults(gameTime time.Duration) Options {
	if o.Time <= 0 {
		o.Time = gameTime
	}
	if cores := runtime.GOMAXPROCS(0); o.Threads <= 0 || o.Threads > cores {
		o.Threads = cores
	}
	return o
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
