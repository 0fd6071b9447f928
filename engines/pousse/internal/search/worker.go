package search

import (
	"context"
	"slices"
	"time"

	"github.com/rejudge/rejudge/engines/pousse/internal/bitboard"
)

// worker is one thread of a search.
type worker struct {
	weights *bitboard.Weights
	table   *table
	// history says, for each player and last move, which replies have refuted it.
	history [2][bitboard.MaxMoves + 1][bitboard.MaxMoves]int16

	position  *bitboard.Position
	limits    Limits
	done      <-chan struct{}
	clock     clock
	nodes     int64
	stopped   bool
	iteration int
	best      Result
}

// deepen searches ever deeper, by stride plies at a time.
func (w *worker) deepen(ctx context.Context, p *bitboard.Position, limits Limits, stride int) Result {
	w.position, w.limits, w.done = p, limits, ctx.Done()
	w.clock = newClock(ctx)
	w.nodes, w.stopped, w.best = 0, false, Result{Move: noMove}
	last := MaxDepth
	if limits.Depth > 0 {
		last = min(limits.Depth, MaxDepth)
	}
	for w.iteration = 1; ; w.iteration = min(w.iteration+stride, last) {
		w.searchRoot()
		if w.stopped {
			break
		}
		w.best.Depth = w.iteration
		// Going on as deep as a proof is long may find a shorter one.
		plies := Forced(w.best.Score)
		if w.iteration == last || plies != 0 && w.iteration >= max(plies, -plies) {
			break
		}
	}
	w.best.Nodes = w.nodes
	return w.best
}

// rootMargin is how far short of the best score a move at the root may look, for
// each ply of depth, and still be searched.
const rootMargin = Unit / 4

// searchRoot runs one iteration, and updates w.best as soon as a move earns it.
func (w *worker) searchRoot() {
	moves := moveList{hint: w.best.Move, previous: noMove}
	best := Result{Score: -win, Depth: w.best.Depth}
	// A winning move need not look good.
	selective := !w.position.CanWin(w.position.Mover())
	for tried := 0; ; {
		c, ok := moves.next(w)
		if !ok || selective && isGuess(best.Score) && c.promise < best.Score-rootMargin*w.iteration {
			break
		}
		if slices.Contains(w.limits.Without, c.move) {
			continue
		}
		less := reduction(w.iteration, tried, moves.topWorth-c.promise, true)
		score := w.try(step{c, 0, w.iteration, less, tried == 0}, best.Score, win)
		if w.stopped {
			return
		}
		tried++
		if score <= best.Score {
			continue
		}
		best.Move, best.Score = c.move, score
		// A loss says nothing of the position until every move has been
		// tried, and a proof gives way only to a quicker win.
		if !isLoss(score) && isGuess(w.best.Score) || isWin(score) && score > w.best.Score {
			w.best = best
		}
	}
	if isLoss(best.Score) {
		w.best = best
	}
}

const (
	// pollInterval is the number of nodes between looks at the clock.
	pollInterval = 256
	// leastNodes are searched even with no time left. They cost less than the
	// start of a process does, and see several plies.
	leastNodes = 4 * pollInterval
)

// poll notes whether the search must stop. It reads the clock itself, because a
// context's timer fires late while every processor is busy.
func (w *worker) poll() {
	if w.iteration == 1 || w.nodes < leastNodes {
		return
	}
	select {
	case <-w.done:
		w.stopped = true
	default:
		w.stopped = w.limits.Nodes > 0 && w.nodes >= w.limits.Nodes || w.clock.expired(time.Now())
	}
}
