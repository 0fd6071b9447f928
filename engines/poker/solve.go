package poker

import "context"

// Options tunes [Solve]. The zero value is ready to use.
type Options struct {
	// Threads is how many goroutines search at once. Zero or less means
	// GOMAXPROCS.
	Threads int
}

// Solve looks for the best board of the deal. The exact search is not in yet:
// for now it cools once and reports the trivial bound.
func Solve(ctx context.Context, deal Deal, _ Options, emit func(board Board, score int) error) (Result, error) {
	if err := deal.Validate(); err != nil {
		return Result{}, err
	}
	best := newCandidates(emit)
	walk := newAnnealer(Board(deal), 0)
	err := best.offer(walk.board, walk.total)
	if err == nil {
		err = walk.cool(ctx, best)
	}
	result := best.result()
	result.Bound = NumLines * (StraightFlush.Base() + 60)
	return result, err
}
