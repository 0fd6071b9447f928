// Package search chooses Pousse moves by iterative-deepening alpha-beta search.
//
// The search is selective, so most scores are estimates. A score that [Forced]
// reports as a win or a loss is a proof: the loser's moves were all tried.
package search

import (
	"context"
	"sync"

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
