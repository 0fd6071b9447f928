package search

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/rejudge/rejudge/engines/continuo/internal/board"
	"github.com/rejudge/rejudge/engines/continuo/internal/splitmix"
)

const (
	rootWidth    = 24 // placements evaluated for the card in hand
	maxRunners   = 7  // of which so many enter the race
	rolloutWidth = 7  // placements evaluated for each card of a rollout
	rolloutOdds  = 24 // those so many times less promising than the first are not
	rolloutDepth = 14 // cards in a rollout
)

// What rollouts show of the difference between two moves.
const (
	// doubt is the evaluation's typical error, in points.
	doubt = 6.0
	// trust is the number of rollouts that say as much as the evaluation does.
	trust = 5.5
	// unseen is the part of the error that would show after a rollout has ended.
	unseen = 0.15
	// hopeless is how many deviations behind the leader a move is given up.
	hopeless = 2.4
)

// runner is a move in the race.
type runner struct {
	Choice
	// surprise sums how far the rollouts came out above the evaluation.
	surprise float64
	estimate float64
}

// Choose returns the move for a card that promises the highest total.
//
// It races the moves that the evaluation likes. In each round they all face the
// same random orders of the cards left, so that luck mostly cancels, and the
// field narrows as the limit nears.
func (t Team) Choose(ctx context.Context, card board.Card, limit Limit, seed uint64) board.Move {
	b := t[0].Board
	began, evaluated := time.Now(), t.evaluated()
	left := slices.Collect((b.Left() &^ (1 << card)).All())
	if len(left) == 1 {
		return t[0].lastButOne(ctx, card, left, limit)
	}
	rank := t[0].Rank
	if b.Len() == 1 {
		rank = t[0].rankOpening
	}
	choices := rank(card, rootWidth)
	if b.Len() == 0 || len(left) == 0 {
		return choices[0].Move
	}
	// A short search is better spent on fewer moves.
	const workPerRunner = 1000
	field := min(maxRunners, len(choices), 2+limit.roughWork()/workPerRunner)
	runners := make([]runner, field)
	for i := range runners {
		runners[i] = runner{Choice: choices[i], estimate: float64(choices[i].Value)}
	}

	random := splitmix.Source(splitmix.Mix(seed) ^ uint64(b.Left()))
	// Near the end there are few orders, and no use in drawing them for ever.
	enough := 10 * len(left) * len(left) * len(left)
	for rollouts := 0; ; {
		used := limit.used(began, t.evaluated()-evaluated)
		runners = narrow(runners, rollouts, math.Pow(float64(field), 1-used))
		if len(runners) == 1 || used >= 1 || rollouts >= enough {
			break
		}
		pairs := 1
		if limit.Work <= 0 {
			pairs = (len(t) + len(runners) - 1) / len(runners)
		}
		orders := drawOrders(&random, left, pairs)
		if !t.race(ctx, runners, orders, limit) {
			break
		}
		rollouts += len(orders)
		stretch := 1 + unseen*min(max(float64(len(left))/rolloutDepth-1, 0), 1)
		for i := range runners {
			r := &runners[i]
			r.estimate = float64(r.Value) + stretch*r.surprise/(float64(rollouts)+trust)
		}
	}
	return runners[0].Move
}

// lastButOne solves the game's last two moves, whose order is certain. If time
// runs out, it has tried the likeliest moves.
func (r *Ranker) lastButOne(ctx context.Context, card board.Card, last []board.Card, limit Limit) board.Move {
	choices := slices.Clone(r.Rank(card, math.MaxInt))
	best, most := choices[0].Move, float32(-1)
	for _, choice := range choices {
		if limit.late(ctx) {
			break
		}
		if total := r.rollOut(choice, last); total > most {
			best, most = choice.Move, total
		}
	}
	return best
}

// narrow sorts the runners, best first, and drops those that are hopeless after
// so many rollouts, or that are beyond the room for them.
func narrow(runners []runner, rollouts int, room float64) []runner {
	slices.SortStableFunc(runners, func(a, b runner) int { return cmp.Compare(b.estimate, a.estimate) })
	lowest := runners[0].estimate - hopeless*doubt*math.Sqrt(trust/(float64(rollouts)+trust))
	runners = runners[:min(len(runners), max(2, int(math.Round(room))))]
	return slices.DeleteFunc(runners, func(r runner) bool { return r.estimate < lowest })
}

// drawOrders returns the starts of random orders of cards. Each order is
// followed by its reverse, whose luck is the opposite.
func drawOrders(random *splitmix.Source, cards []board.Card, pairs int) [][]board.Card {
	depth := min(rolloutDepth, len(cards))
	var orders [][]board.Card
	for range pairs {
		splitmix.Shuffle(random, cards)
		orders = append(orders, slices.Clone(cards[:depth]))
		slices.Reverse(cards)
		orders = append(orders, slices.Clone(cards[:depth]))
	}
	return orders
}

// race rolls each runner out along each order. If the limit cuts that short, it
// counts nothing and returns false.
func (t Team) race(ctx context.Context, runners []runner, orders [][]board.Card, limit Limit) bool {
	type outcome struct {
		value float32
		done  bool
	}
	outcomes := make([]outcome, len(runners)*len(orders))
	t.each(len(outcomes), func(r *Ranker, job int) {
		if !limit.late(ctx) {
			outcomes[job] = outcome{r.rollOut(runners[job%len(runners)].Choice, orders[job/len(runners)]), true}
		}
	})
	if slices.Contains(outcomes, outcome{}) {
		return false
	}
	for job, o := range outcomes {
		r := &runners[job%len(runners)]
		r.surprise += float64(o.value - r.Value)
	}
	return true
}

// rollOut returns a choice's value once the cards have been played after it,
// by the evaluation alone.
func (r *Ranker) rollOut(choice Choice, cards []board.Card) float32 {
	score := 0
	for i, card := range cards {
		score += r.Board.Lay(choice.Move)
		choices := r.contenders(card, rolloutWidth, rolloutOdds)
		// A move without a contender needs no value, unless it is the last.
		if len(choices) > 1 || i == len(cards)-1 {
			choices = r.evaluate(choices)
		} else {
			r.evaluated++
		}
		choice = choices[0]
	}
	for range cards {
		r.Board.Undo()
	}
	return float32(score) + choice.Value
}
