package search

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/engines/continuo/internal/board"
	"github.com/rejudge/rejudge/engines/continuo/internal/splitmix"
	"github.com/rejudge/rejudge/engines/continuo/internal/value"
)

// ending plays a game until so many cards are left, and returns those.
func ending(r *Ranker, seed splitmix.Source, left int) []board.Card {
	r.Board.Follow(nil)
	order := r.Board.Left().Shuffled(&seed)
	for _, card := range order[:len(order)-left] {
		r.Board.Lay(r.Rank(card, 2)[0].Move)
	}
	return order[len(order)-left:]
}

func newRanker() *Ranker { return NewRanker(board.New(board.Deck()), value.Trained()) }

// plainBest tries every move of a card, and returns the most that its score and
// what follows it come to.
func plainBest(b *board.Board, card board.Card, follows func() float64) float64 {
	most := math.Inf(-1)
	for _, at := range b.Slots() {
		for _, spin := range []bool{false, true} {
			score := b.Lay(board.Move{At: at, Card: card, Spin: spin})
			most = max(most, float64(score)+follows())
			b.Undo()
		}
	}
	return most
}

func TestRankAgreesWithTryingEveryMove(t *testing.T) {
	r, plain := newRanker(), value.NewEvaluator(value.Trained())
	for left := 1; left <= board.MaxCards; left += 8 {
		card := ending(r, 1, left)[0]
		want := plainBest(r.Board, card, func() float64 { return float64(plain.Evaluate(r.Board)) })
		choices := r.Rank(card, math.MaxInt)
		assert.Len(t, choices, 2*len(r.Board.Slots()))
		assert.InDelta(t, want, choices[0].Value, 0.001)
	}
}

func TestOpeningKeepsOneOfEachSymmetricMove(t *testing.T) {
	r := newRanker()
	first := r.rankOpening(0, planWidth)
	require.Len(t, first, 1)
	r.Board.Lay(first[0].Move)
	// 28 slots and two spins, in sets of four.
	assert.Len(t, r.rankOpening(20, 56), 14)
}

func TestChooseSolvesTheLastTwoCards(t *testing.T) {
	team := Team{newRanker()}
	b := team[0].Board
	for seed := range splitmix.Source(4) {
		cards := ending(team[0], seed, 2)
		before := b.Moves()
		last := func() float64 { return plainBest(b, cards[1], func() float64 { return 0 }) }
		want := plainBest(b, cards[0], last)
		move := team.Choose(t.Context(), cards[0], Limit{Work: 1}, 0)
		require.Equal(t, before, b.Moves())
		assert.InDelta(t, want, float64(b.Lay(move))+last(), 0)
	}
}

// plainBeam is a beam search that holds each line as a list of moves.
func plainBeam(r *Ranker, cards []board.Card, size int) []board.Move {
	type plainLine struct {
		moves []board.Move
		score int
		value float32
	}
	start := r.Board.Moves()
	beam := []plainLine{{moves: start}}
	for _, card := range cards {
		var next []plainLine
		for _, l := range beam {
			r.Board.Follow(l.moves)
			choices := r.evaluate(r.contenders(card, planWidth, planOdds))
			for _, c := range choices[:min(offspring, len(choices))] {
				next = append(next, plainLine{append(r.Board.Moves(), c.Move), l.score + c.Score, float32(l.score) + c.Value})
			}
		}
		slices.SortStableFunc(next, func(a, b plainLine) int { return cmp.Compare(b.value, a.value) })
		beam = next[:min(size, len(next))]
	}
	return beam[0].moves[len(start):]
}

func TestPlanAgreesWithItsPlainTwin(t *testing.T) {
	const size = 12
	team := Team{newRanker(), newRanker(), newRanker()}
	// The plan stops short of the last card, where whole scores would tie.
	cards := ending(team[0], 1, 20)[:12]
	for _, r := range team {
		r.Board.Follow(team[0].Board.Moves())
	}
	got := team.Plan(t.Context(), cards, Limit{Work: size * offspring})
	assert.Equal(t, plainBeam(team[0], cards, size), got)
}

func TestRolloutsChooseBetterThanTheEvaluation(t *testing.T) {
	team := Team{newRanker()}
	r := team[0]
	// worth is a move's mean total over all orders of the three cards after it.
	worth := func(move board.Move, c []board.Card) (mean float32) {
		for _, p := range [][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
			mean += r.rollOut(Choice{Move: move}, []board.Card{c[p[0]], c[p[1]], c[p[2]]}) / 6
		}
		return mean
	}
	var gain float32
	for seed := range splitmix.Source(40) {
		cards := ending(r, seed, 4)
		gain += worth(team.Choose(t.Context(), cards[0], Limit{Work: 6000}, 0), cards[1:])
		gain -= worth(r.Rank(cards[0], rootWidth)[0].Move, cards[1:])
	}
	assert.Positive(t, gain)
}
