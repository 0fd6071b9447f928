package poker

import (
	"context"
	"math"
)

// The winner's cooling schedule. The contest's results state the first three;
// that the entry restarted at the last temperature is our reading of them.
const (
	startTemperature    = 30_000
	cooling             = 0.95
	swapsPerTemperature = 100
	lastTemperature     = 100
)

// Anneal plays as the winner of 1997 is described: simulated annealing that
// swaps two cards, from a temperature of 30,000 that is multiplied by 0.95
// every 100 swaps. When that has fallen to 100 it starts again from a shuffled
// board (inferred). The entry itself is lost, so its random numbers and the
// usual Metropolis rule for accepting a swap are ours.
//
// Anneal runs until ctx ends, which is not an error. It calls emit, unless
// that is nil, with the deal as it lies and then with each board that beats
// the last, and stops with emit's error if there is one. A seed always gives
// the same sequence of boards; time decides only how much of it is seen.
func Anneal(ctx context.Context, deal Deal, seed uint64, emit func(board Board, score int) error) (Result, error) {
	if err := deal.Validate(); err != nil {
		return Result{}, err
	}
	best := newCandidates(emit)
	walk := newAnnealer(Board(deal), seed)
	err := best.offer(walk.board, walk.total)
	for err == nil && ctx.Err() == nil {
		err = walk.cool(ctx, best)
		walk.shuffle()
	}
	return best.result(), err
}

// annealer is a board with its line scores, kept up to date as cards move.
type annealer struct {
	board   Board
	scores  [NumLines]int
	total   int
	random  splitmix
	cells   [NumLines][Side]int
	through [Size][]Line // the lines through each cell
}

func newAnnealer(board Board, seed uint64) *annealer {
	a := &annealer{board: board, random: splitmix(seed)}
	for line := range Line(NumLines) {
		a.cells[line] = line.Cells()
		for _, cell := range a.cells[line] {
			a.through[cell] = append(a.through[cell], line)
		}
	}
	for cell := range Size {
		a.rescore(cell)
	}
	return a
}

// cool runs the schedule once.
func (a *annealer) cool(ctx context.Context, best *candidates) error {
	for heat := float64(startTemperature); heat > lastTemperature && ctx.Err() == nil; heat *= cooling {
		for range swapsPerTemperature {
			a.trySwap(heat)
			if err := best.offer(a.board, a.total); err != nil {
				return err
			}
		}
	}
	return nil
}

// trySwap swaps two cards, and swaps them back unless the change is accepted.
func (a *annealer) trySwap(temperature float64) {
	i := a.random.below(Size)
	j := (i + 1 + a.random.below(Size-1)) % Size
	scores, total := a.scores, a.total
	a.swap(i, j)
	if loss := total - a.total; loss > 0 && a.random.fraction() >= math.Exp(-float64(loss)/temperature) {
		a.board[i], a.board[j] = a.board[j], a.board[i]
		a.scores, a.total = scores, total
	}
}

func (a *annealer) shuffle() {
	for i := range Size - 1 {
		a.swap(i, i+a.random.below(Size-i))
	}
}

func (a *annealer) swap(i, j int) {
	a.board[i], a.board[j] = a.board[j], a.board[i]
	a.rescore(i)
	a.rescore(j)
}

func (a *annealer) rescore(cell int) {
	for _, line := range a.through[cell] {
		_, score := Evaluate(a.board.cards(a.cells[line]))
		a.total += score - a.scores[line]
		a.scores[line] = score
	}
}
