package continuo

import (
	"time"

	"github.com/rejudge/rejudge/engines/continuo/internal/search"
)

// clock shares out a player's time for a game.
type clock struct {
	options Options
	spent   time.Duration
	// played is the number of cards on the table after the player's last move.
	played int
	began  time.Time
}

// start begins a move, with laid cards on the table. A table that has not grown
// since the last move begins a new game.
func (c *clock) start(laid int) {
	if laid < c.played {
		c.spent = 0
	}
	c.played, c.began = laid+1, time.Now()
}

func (c *clock) stop() { c.spent += time.Since(c.began) }

// allow returns the limit for the move begun, given the part of a game's time
// that it deserves and the part that the moves from it onwards deserve. Time
// that earlier moves lost is made up, and time that they saved is used, up to a
// point: a player who joins a game late need not spend the whole of it.
func (c *clock) allow(part, rest float64) search.Limit {
	if c.options.Work > 0 {
		return search.Limit{Work: c.options.Work}
	}
	const reserve, mostSaved = 0.04, 2.0
	total := float64(c.options.Time) * (1 - reserve)
	allowed := min((total-float64(c.spent))*part/rest, total*part*mostSaved)
	return search.Limit{Deadline: c.began.Add(time.Duration(allowed))}
}
