package poker

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
)

const (
	// turnBudget is how many nodes a goroutine visits before it reports back.
	turnBudget = 1024
	// maxTurns caps the turns in a round, and so the goroutines of use.
	maxTurns = 256
)

// A proof searches in rounds. A round gives each of the first few unsearched
// nodes one turn against the best score known when the round began, and merges
// the outcomes in order. Turns never hear from each other, so neither the
// number of goroutines nor their timing can change any candidate.
type proof struct {
	catalogue *catalogue
	place     placer
	best      *candidates
	threads   int

	pending   []*node // between them, every board that could beat the best
	searchers []*searcher
}

// run searches until nothing is pending, ctx ends or a candidate is refused.
func (p *proof) run(ctx context.Context) error {
	// Rounds start narrow because at first the best score rises fast, and a
	// turn against a stale one is wasted.
	for turns := 1; ; turns = min(turns+1, maxTurns) {
		p.pending = slices.DeleteFunc(p.pending, func(n *node) bool { return n.bound() <= p.best.score })
		if len(p.pending) == 0 || ctx.Err() != nil {
			return nil
		}
		if err := p.split(turns); err != nil {
			return err
		}
		if err := p.round(ctx, min(turns, len(p.pending))); err != nil {
			return err
		}
	}
}

// split breaks children off the last node, the shallowest, until there are
// enough nodes to fill a round.
func (p *proof) split(want int) error {
	for len(p.pending) > 0 && len(p.pending) < want {
		last := len(p.pending) - 1
		result := p.searcher(0).explore(p.pending[last], p.best.score, 1)
		p.pending = append(p.pending[:last], result.rest...)
		if err := p.best.offer(result.board, result.score); err != nil {
			return err
		}
	}
	return nil
}

func (p *proof) round(ctx context.Context, turns int) error {
	outcomes := make([]outcome, turns)
	var taken atomic.Int64
	work := func(s *searcher) {
		for turn := int(taken.Add(1)) - 1; turn < turns; turn = int(taken.Add(1)) - 1 {
			budget := turnBudget
			if ctx.Err() != nil {
				budget = 0 // the node comes straight back
			}
			outcomes[turn] = s.explore(p.pending[turn], p.best.score, budget)
		}
	}
	var helpers sync.WaitGroup
	for i := 1; i < min(p.threads, turns); i++ {
		s := p.searcher(i)
		helpers.Go(func() { work(s) })
	}
	work(p.searcher(0))
	helpers.Wait()

	var rest []*node
	for i := range outcomes {
		if err := p.best.offer(outcomes[i].board, outcomes[i].score); err != nil {
			return err
		}
		rest = append(rest, outcomes[i].rest...)
	}
	p.pending = append(rest, p.pending[turns:]...)
	return nil
}

func (p *proof) searcher(i int) *searcher {
	for len(p.searchers) <= i {
		p.searchers = append(p.searchers, newSearcher(p.catalogue, p.place))
	}
	return p.searchers[i]
}

// result gives the best board, and the most that a pending one could score.
func (p *proof) result() Result {
	result := p.best.result()
	result.Bound = result.Score
	for _, n := range p.pending {
		result.Bound = max(result.Bound, n.bound())
	}
	result.Proved = result.Bound == result.Score
	return result
}
