package search

import "github.com/rejudge/rejudge/engines/pousse/internal/bitboard"

// noMove stands for a pass, or for no move at all.
const noMove bitboard.Move = bitboard.MaxMoves

// moveList yields a position's moves, the most promising first. It does no work
// until the hint has been tried, which is often the only move needed.
type moveList struct {
	hint, previous bitboard.Move
	hinted, ranked bool
	top            int // the best static worth of any move
	left           int
	worth          [bitboard.MaxMoves]int32
	queue          [bitboard.MaxMoves]int32 // a move's rank, above the move in the low byte
}

// unknownWorth is given for the hint, which comes before any move is evaluated.
const unknownWorth = win

func (l *moveList) start(hint, previous bitboard.Move) {
	l.hint, l.previous, l.hinted = hint, previous, hint == noMove
}

// next returns a move and its static worth, until there are no more.
func (l *moveList) next(w *worker) (m bitboard.Move, worth int, ok bool) {
	if !l.hinted {
		l.hinted = true
		return l.hint, unknownWorth, true
	}
	if !l.ranked {
		l.rank(w)
	}
	if l.left == 0 {
		return noMove, 0, false
	}
	queue := l.queue[:l.left]
	at, best := 0, queue[0]
	for i, rank := range queue {
		if rank > best {
			at, best = i, rank
		}
	}
	l.left--
	queue[at] = queue[l.left]
	m = bitboard.Move(best)
	return m, int(l.worth[m]), true
}

func (l *moveList) rank(w *worker) {
	p := w.position
	p.EvaluateMoves(w.weights, &l.worth)
	history := &w.history[p.Mover()][l.previous]
	top, left := int32(-win), 0
	for m, worth := range l.worth[:p.Moves()] {
		top = max(top, worth)
		if bitboard.Move(m) != l.hint {
			l.queue[left] = (worth+int32(history[m])*int32(historyWeight)>>10)<<8 | int32(m)
			left++
		}
	}
	l.ranked, l.top, l.left = true, int(top), left
}

// dropBelow removes the moves whose static worth is under the floor.
func (l *moveList) dropBelow(floor int) {
	left := 0
	for _, rank := range l.queue[:l.left] {
		l.queue[left] = rank
		if int(l.worth[bitboard.Move(rank)]) >= floor {
			left++
		}
	}
	l.left = left
}

// maxHistory bounds a move's history score.
const maxHistory = 1 << 12

// credit moves a reply's history score towards a bound, so old credit fades.
func (w *worker) credit(previous, m bitboard.Move, bonus int) {
	score := &w.history[w.position.Mover()][previous][m]
	*score += int16(bonus - int(*score)*max(bonus, -bonus)/maxHistory)
}
