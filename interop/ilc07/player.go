package ilc07

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rejudge/rejudge/engines/continuo"
	"github.com/rejudge/rejudge/interop"
)

const (
	foresight     = "foresight"
	foresightNote = "foresight knows the order of the cards, which is outside the rules"

	// playerTime is a built-in player's time for a game, unless it is given one.
	playerTime = 5 * time.Second
)

func playerNames() []string { return []string{"best", "fast", "greedy", "random", foresight} }

func checkPlayer(name string) error {
	if name != "" && !slices.Contains(playerNames(), name) {
		return fmt.Errorf("%s has no player %q; choose from %s", gameName, name, strings.Join(playerNames(), ", "))
	}
	return nil
}

// newPlayer returns opt.Player, for one game. Only foresight is shown the order.
func newPlayer(opt interop.Options, order []continuo.Card) continuo.Player {
	switch opt.Player {
	case "fast":
		return continuo.Fast()
	case "greedy":
		return continuo.Greedy()
	case "random":
		return continuo.Random(opt.Seed)
	}
	// The search aims a little short of the limit, and is cut off a little nearer.
	limit := cmp.Or(opt.Time, playerTime)
	search := continuo.Options{Time: limit - limit/20 - 50*time.Millisecond, Threads: opt.Threads, Seed: opt.Seed}
	cutOff := limit - limit/40 - 40*time.Millisecond
	switch {
	case search.Time <= 0:
		return continuo.Fast()
	case opt.Player == foresight:
		return &punctual{continuo.Foresight(order, search), continuo.Fast(), cutOff}
	}
	return &punctual{continuo.Best(search), continuo.Fast(), cutOff}
}

// punctual finishes a game with a quick player if its search runs late, as it
// may on a loaded machine.
type punctual struct {
	search, quick continuo.Player
	left          time.Duration
}

func (p *punctual) Play(ctx context.Context, table *continuo.Table, card continuo.Card) (continuo.Placement, error) {
	if p.left > 0 {
		limited, cancel := context.WithTimeout(ctx, p.left)
		defer cancel()
		start := time.Now()
		at, err := p.search.Play(limited, table, card)
		if p.left -= time.Since(start); err == nil || limited.Err() == nil {
			return at, err
		}
	}
	return p.quick.Play(ctx, table, card)
}
