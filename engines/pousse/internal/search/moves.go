package search

import (
	"math"

	"github.com/rejudge/rejudge/engines/pousse/internal/bitboard"
)

// noMove stands for a pass, or for no move at all.
const noMove bitboard.Move = bitboard.MaxMoves

// candidate is a move that has not been searched yet.
type candidate struct {
	move    bitboard.Move
	worth   int // by the static evaluation
	promise int // worth, adjusted by the move's history
}

// unknownWorth is given for the hint, which comes before any move is evaluated.
const unknownWorth = math.MaxInt32

// moveList yields a position's moves, the most promising first. It does no work
// until the hint has been tried, which is often the only move needed.
type moveList struct {
	hint, previous bitboard.Move
	hinted, ranked bool
	topWorth       int
	worth          [bitboard.MaxMoves]int32
	// rank is a move's promise above the move itself in the low byte, so that
	// a plain maximum, which has no branch to mispredict, picks the next.
	rank [bitboard.MaxMoves]int32
}

// taken is the rank of a move that has been yielded.
const taken = math.MinInt32

// next returns the next move, until there are no more.
func (l *moveList) next(w *worker) (candidate, bool) {
	if !l.hinted && l.hint != noMove {
		l.hinted = true
		return candidate{l.hint, unknownWorth, unknownWorth}, true
	}
	if !l.ranked {
		l.rankAll(w)
	}
	best := int32(taken)
	for rest := l.rank[:w.position.Moves()]; len(rest) >= 4; rest = rest[4:] {
		best = max(best, max(max(rest[0], rest[1]), max(rest[2], rest[3])))
	}
	if best == taken {
		return candidate{}, false
	}
	m := bitboard.Move(best)
	l.rank[m] = taken
	return candidate{m, int(l.worth[m]), int(best >> 8)}, true
}

func (l *moveList) rankAll(w *worker) {
	p := w.position
	p.EvaluateMoves(w.weights, &l.worth)
	history := &w.history[p.Mover()][l.previous]
	top := int32(math.MinInt32)
	for m, worth := range l.worth[:p.Moves()] {
		top = max(top, worth)
		l.rank[m] = (worth+int32(history[m])*historyWeight/maxHistory)<<8 | int32(m)
	}
	if l.hint != noMove {
		l.rank[l.hint] = taken
	}
	l.ranked, l.topWorth = true, int(top)
}

const (
	// maxHistory bounds a reply's history score.
	maxHistory = 1 << 12
	// historyWeight is what the highest history score adds to a move's promise.
	historyWeight = 100
)

// reward remembers that one reply refuted the previous move, and others did not.
func (w *worker) reward(previous, refutation bitboard.Move, others []bitboard.Move, depth int) {
	history := &w.history[w.position.Mover()][previous]
	bonus := min(16*depth*depth, maxHistory/4)
	// Each change also shrinks the old score, so that it fades and stays in bounds.
	history[refutation] += int16(bonus - int(history[refutation])*bonus/maxHistory)
	for _, m := range others {
		history[m] -= int16(bonus + int(history[m])*bonus/maxHistory)
	}
}
