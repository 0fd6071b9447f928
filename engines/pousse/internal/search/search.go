// Package search chooses Pousse moves by iterative-deepening alpha-beta search.
//
// The search is selective, so most scores are estimates. A score that [Forced]
// reports as a win or a loss is a proof: the loser's moves were all tried.
package search

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/rejudge/rejudge/engines/pousse/internal/bitboard"
)

// MaxDepth is the deepest iteration.
const MaxDepth = 100

// Limits say when a search stops, besides the end of its context. Zero is no limit.
type Limits struct {
	Depth int
	Nodes int64 // for each thread
	// Without lists moves that the root must not play. One at least must remain.
	Without []bitboard.Move
}

// Result is a search's choice.
type Result struct {
	Move  bitboard.Move
	Score int // for the player to move
	Depth int // of the last iteration that was finished
	Nodes int64
}

// Searcher searches positions of one size, one at a time, and remembers what it
// learns. With one thread and a context that does not end, it is deterministic.
type Searcher struct{ workers []*worker }

// New returns a searcher whose table has 2^tableBits slots of 16 bytes.
func New(weights *bitboard.Weights, threads, tableBits int) *Searcher {
	shared := newTable(tableBits)
	s := &Searcher{}
	for range threads {
		s.workers = append(s.workers, &worker{weights: weights, table: shared})
	}
	return s
}

// Search chooses a move in an open position, and leaves the position as it was.
// It always finishes depth 1, which sees every win and loss in one move.
//
// Every thread searches the whole tree, and they help each other only through
// the table. Half of them skip alternate depths, to run ahead of the rest.
func (s *Searcher) Search(ctx context.Context, p *bitboard.Position, limits Limits) Result {
	if len(s.workers) == 1 {
		return s.workers[0].deepen(ctx, p, limits, 1)
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	results := make([]Result, len(s.workers))
	var running sync.WaitGroup
	for i, w := range s.workers {
		running.Go(func() {
			results[i] = w.deepen(ctx, p.Clone(), limits, 1+i%2)
			stop()
		})
	}
	running.Wait()

	var nodes int64
	best := results[0]
	for _, r := range results {
		nodes += r.Nodes
		if r.outranks(best) {
			best = r
		}
	}
	best.Nodes = nodes
	return best
}

// outranks prefers a proof to an estimate, the quicker of two wins, and
// otherwise the deeper search.
func (r Result) outranks(other Result) bool {
	switch {
	case isWin(r.Score) || isWin(other.Score):
		return r.Score > other.Score
	case isLoss(r.Score) != isLoss(other.Score):
		return isLoss(r.Score)
	default:
		return r.Depth > other.Depth
	}
}

// worker is one thread of a search.
type worker struct {
	weights *bitboard.Weights
	table   *table
	// history says, for each player and last move, which replies have refuted it.
	history [2][bitboard.MaxMoves + 1][bitboard.MaxMoves]int16

	position  *bitboard.Position
	limits    Limits
	done      <-chan struct{}
	deadline  time.Time
	nodes     int64
	stopped   bool
	iteration int
	best      Result
}

// deepen searches ever deeper, by stride plies at a time.
func (w *worker) deepen(ctx context.Context, p *bitboard.Position, limits Limits, stride int) Result {
	w.position, w.limits, w.done = p, limits, ctx.Done()
	w.deadline, _ = ctx.Deadline()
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

// searchRoot runs one iteration, and updates w.best as soon as a move earns it.
func (w *worker) searchRoot() {
	var moves moveList
	moves.start(w.best.Move, noMove)
	best := Result{Score: -win, Depth: w.best.Depth}
	tried := 0
	for {
		m, worth, ok := moves.next(w)
		if !ok {
			break
		}
		if slices.Contains(w.limits.Without, m) {
			continue
		}
		score := w.try(step{m, worth, w.iteration, 0, w.reduction(w.iteration, tried, moves.top-worth, true), tried == 0}, best.Score, win)
		if w.stopped {
			return
		}
		tried++
		if score > best.Score {
			best.Move, best.Score = m, score
			// A loss says nothing of the position until every move has
			// been tried, and a win once proved is not given up.
			if !isLoss(score) && (score > w.best.Score || !isWin(w.best.Score)) {
				w.best = best
			}
		}
	}
	if isLoss(best.Score) {
		w.best = best
	}
}

// pollInterval is the number of nodes between looks at the clock.
const pollInterval = 256

// poll notes whether the search must stop. It reads the clock itself, because a
// context's timer fires late while every processor is busy.
func (w *worker) poll() {
	if w.iteration == 1 {
		return
	}
	select {
	case <-w.done:
		w.stopped = true
	default:
		w.stopped = w.limits.Nodes > 0 && w.nodes >= w.limits.Nodes ||
			!w.deadline.IsZero() && time.Until(w.deadline) <= 0
	}
}
