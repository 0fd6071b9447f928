package search

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/rejudge/rejudge/engines/continuo/internal/board"
)

const (
	planWidth = 10 // placements evaluated to extend a line
	planOdds  = 64 // those so many times less promising than the first are not
	offspring = 5  // of the rest, so many compete for the beam
	// maxBeam bounds the memory of a search, however long it may take.
	maxBeam = 200_000
)

// line is a sequence of moves, held as a tree that shares their beginnings.
type line struct {
	before *line
	move   board.Move
	score  int32
	// value is the score and the points expected after it.
	value float32
}

// appendMoves appends the line's moves, first to last.
func (l *line) appendMoves(moves []board.Move) []board.Move {
	if l.before == nil {
		return moves
	}
	return append(l.before.appendMoves(moves), l.move)
}

// Plan returns a move for each of the cards, which are known to come in that
// order. It is a beam search, whose beam is as wide as the limit allows.
func (t Team) Plan(ctx context.Context, cards []board.Card, limit Limit) []board.Move {
	start := t[0].Board.Moves()
	beam := []*line{{}}
	for i, card := range cards {
		began := time.Now()
		lines := t.extend(ctx, start, beam, card, limit)
		size := limit.Work / offspring
		switch rest := time.Duration(len(cards) - i - 1); {
		case rest == 0:
			size = 1
		case limit.Work <= 0:
			// Lines cost more as the table fills, so leave time for one card more.
			each := max(time.Since(began)/time.Duration(len(beam)), time.Microsecond)
			size = int(time.Until(limit.Deadline) / each / (rest + 1))
		}
		beam = keepBest(lines, min(max(size, 1), maxBeam))
	}
	for _, r := range t {
		r.Board.Follow(start)
	}
	return beam[0].appendMoves(nil)
}

// extend returns the best continuations of the lines of a beam. If time runs
// out, it still extends the first.
func (t Team) extend(ctx context.Context, start []board.Move, beam []*line, card board.Card, limit Limit) []line {
	lines := make([]line, len(beam)*offspring)
	t.each(len(beam), func(r *Ranker, job int) {
		if job > 0 && limit.late(ctx) {
			return
		}
		var moves [board.MaxCards]board.Move
		parent := beam[job]
		r.Board.Follow(parent.appendMoves(append(moves[:0], start...)))
		var choices []Choice
		if r.Board.Len() < 2 {
			choices = r.rankOpening(card, planWidth)
		} else {
			choices = r.evaluate(r.contenders(card, planWidth, planOdds))
		}
		for i, choice := range choices[:min(offspring, len(choices))] {
			lines[job*offspring+i] = line{parent, choice.Move, parent.score + int32(choice.Score), float32(parent.score) + choice.Value}
		}
	})
	return slices.DeleteFunc(lines, func(l line) bool { return l.before == nil })
}

// keepBest returns the size lines of highest value. It keeps their order, in
// which neighbours share most of their moves, and a board can follow them cheaply.
func keepBest(lines []line, size int) []*line {
	order := make([]int, len(lines))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(lines[b].value, lines[a].value), a-b) })
	order = order[:min(size, len(order))]
	slices.Sort(order)
	beam := make([]*line, len(order))
	for i, at := range order {
		// A copy lets the memory of the lines that die out be freed.
		kept := lines[at]
		beam[i] = &kept
	}
	return beam
}
