// Package search chooses Continuo moves with the learnt evaluation: alone, by
// rollouts of the cards left, or by beam search along a known order.
package search

import (
	"slices"

	"github.com/rejudge/rejudge/engines/continuo/internal/board"
	"github.com/rejudge/rejudge/engines/continuo/internal/value"
)

// Choice is a move with its merits.
type Choice struct {
	board.Move
	Score int
	// Value is the score and the points expected after it.
	Value float32
}

// Ranker finds the best moves by the evaluation alone, for one goroutine.
type Ranker struct {
	Board     *board.Board
	evaluator *value.Evaluator
	choices   []Choice
	// evaluated counts the positions evaluated.
	evaluated int
}

// NewRanker returns a ranker for the positions that b will hold.
func NewRanker(b *board.Board, model *value.Model) *Ranker {
	return &Ranker{Board: b, evaluator: value.NewEvaluator(model)}
}

// Rank evaluates the width most promising moves for a card, and returns them
// best first. The list is valid until the next call.
func (r *Ranker) Rank(card board.Card, width int) []Choice {
	return r.evaluate(r.shortlist(card, width))
}

// rankOpening is Rank for a game's first two cards. A lone card has four
// symmetries, so it keeps one of each set of moves that are worth the same.
func (r *Ranker) rankOpening(card board.Card, width int) []Choice {
	const symmetries, rounding = 4, 0.002
	return slices.CompactFunc(r.Rank(card, symmetries*width), func(a, b Choice) bool {
		return max(a.Value-b.Value, b.Value-a.Value) < rounding
	})
}

// contenders is shortlist without the moves that are far less promising than
// the first.
func (r *Ranker) contenders(card board.Card, width int, odds float32) []Choice {
	choices := r.shortlist(card, width)
	for r.Board.Left().Len() > 1 && choices[len(choices)-1].Value*odds < choices[0].Value {
		choices = choices[:len(choices)-1]
	}
	return choices
}

// evaluate scores, values and sorts the latest shortlist.
func (r *Ranker) evaluate(choices []Choice) []Choice {
	r.evaluator.Draw(r.Board, choices[0].Card)
	for i, choice := range choices {
		choice.Score = r.Board.Lay(choice.Move)
		choice.Value = float32(choice.Score) + r.evaluator.AfterMove(r.Board)
		r.Board.Undo()
		insert(choices[:i+1], choice)
	}
	r.evaluated += len(choices)
	return choices
}

// shortlist returns the width most promising moves for a card, with their
// promise as their Value.
func (r *Ranker) shortlist(card board.Card, width int) []Choice {
	r.evaluator.Survey(r.Board)
	if r.Board.Left().Len() == 1 {
		// With nothing to evaluate, it is cheap to be exact.
		width = 2 * r.evaluator.Slots()
	}
	choices := r.choices[:0]
	for _, spin := range [...]bool{false, true} {
		spelling := r.Board.Spelling(card, spin)
		for i := range r.evaluator.Slots() {
			at, promise := r.evaluator.Promise(i, spelling)
			if len(choices) < width {
				choices = append(choices, Choice{})
			} else if promise <= choices[width-1].Value {
				continue
			}
			insert(choices, Choice{Move: board.Move{At: at, Card: card, Spin: spin}, Value: promise})
		}
	}
	r.choices = choices
	return choices
}

// insert puts a choice in its place in a sorted list, at the cost of the last.
func insert(choices []Choice, choice Choice) {
	at := len(choices) - 1
	for ; at > 0 && choices[at-1].Value < choice.Value; at-- {
		choices[at] = choices[at-1]
	}
	choices[at] = choice
}
