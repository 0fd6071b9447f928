package main

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/rejudge/rejudge/engines/continuo/internal/board"
	"github.com/rejudge/rejudge/engines/continuo/internal/search"
	"github.com/rejudge/rejudge/engines/continuo/internal/splitmix"
	"github.com/rejudge/rejudge/engines/continuo/internal/value"
)

// schedule is all that decides the outcome of training.
type schedule struct {
	seed   uint64
	games  int
	width  int
	rate   float64
	lambda float64
}

const (
	gamesPerRound = 20 // games played between changes to the weights
	batchSize     = 64 // positions in one step of descent
	guideShare    = 4  // the guide learns from one position in so many
	reports       = 10 // lines of progress
	// favourHalves is the loss, in points, that halves the favour a move deserves.
	favourHalves = 1.5
)

// sample is a position just after a move, the points to expect from it, and
// the moves that were liked for the next card.
type sample struct {
	moves       []board.Move
	target      float32
	preferences []value.Preference
}

// trainer alternates between playing by a model and fitting it to the games.
type trainer struct {
	schedule
	random       splitmix.Source
	model        *value.Model
	ranker       *search.Ranker
	learner      value.Learner
	value, guide adam
}

func train(plan schedule, progress io.Writer) *value.Model {
	t := &trainer{schedule: plan, random: splitmix.Source(plan.seed)}
	t.model = value.Untrained(&t.random)
	t.learner.Evaluator = value.NewEvaluator(t.model)
	t.value.floor, t.guide.floor = 10, 0.1
	table := board.New(board.Deck())

	rounds := (plan.games + gamesPerRound - 1) / gamesPerRound
	var games, points int
	for round := range rounds {
		t.ranker = search.NewRanker(table, t.model)
		var samples []sample
		for range gamesPerRound {
			positions, total := t.playGame()
			samples = append(samples, positions...)
			games, points = games+1, points+total
		}
		t.fit(samples, float32(plan.rate*float64(rounds-round)/float64(rounds)))
		if (round+1)*reports/rounds > round*reports/rounds {
			_, _ = fmt.Fprintf(progress, "%d games: mean %.1f\n", (round+1)*gamesPerRound, float64(points)/float64(games))
			games, points = 0, 0
		}
	}
	return t.model
}

// playGame plays a random order, and returns its positions, but for the empty
// and the full table, and its total. The targets are the returns of TD(λ).
func (t *trainer) playGame() (samples []sample, total int) {
	table := t.ranker.Board
	table.Follow(nil)
	order := table.Left().Shuffled(&t.random)
	samples = make([]sample, len(order))
	played := make([]search.Choice, len(order))
	for i, card := range order {
		choices := t.ranker.Rank(card, t.width)
		samples[i] = sample{moves: table.Moves(), preferences: preferences(choices)}
		played[i] = choices[0]
		total += table.Lay(played[i].Move)
	}
	lambda := float32(t.lambda)
	var target float32
	for i, choice := range slices.Backward(played) {
		target = lambda*(float32(choice.Score)+target) + (1-lambda)*choice.Value
		samples[i].target = target
	}
	return samples[1:], total
}

// preferences shares the guide's favour among choices, which come best first.
func preferences(choices []search.Choice) []value.Preference {
	shares := make([]value.Preference, len(choices))
	var total float64
	for i, choice := range choices {
		// This is close to a power of two, and unlike math.Exp2 it does not
		// depend on the processor's features.
		root := 1 + float64(choices[0].Value-choice.Value)*(math.Ln2/favourHalves/8)
		root *= root
		root *= root
		shares[i] = value.Preference{Move: choice.Move, Share: 1 / (root * root)}
		total += shares[i].Share
	}
	for i := range shares {
		shares[i].Share /= total
	}
	return shares
}

// fit passes once over the samples.
func (t *trainer) fit(samples []sample, rate float32) {
	table := t.ranker.Board
	splitmix.Shuffle(&t.random, samples)
	for batch := range slices.Chunk(samples, batchSize) {
		for i, s := range batch {
			table.Follow(s.moves)
			t.learner.LearnValue(table, s.target)
			if i%guideShare == 0 {
				t.learner.LearnGuide(table, s.preferences)
			}
		}
		t.value.step(&t.model.Value, &t.learner.Gradient.Value, rate)
		t.guide.step(&t.model.Guide, &t.learner.Gradient.Guide, rate)
		t.learner.Forget()
	}
}
