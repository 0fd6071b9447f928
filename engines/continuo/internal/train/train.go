package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/rejudge/rejudge/engines/continuo"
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
	reports       = 8  // lines of progress
)

// sample is a position just after a move, and the points to expect from it.
type sample struct {
	moves  []board.Move
	target float32
}

// train alternates between playing by the network and fitting the network to
// the games played.
func train(plan schedule, progress io.Writer) *value.Network {
	random := splitmix.Source(plan.seed)
	network := value.Untrained(&random)
	optimiser := new(adam)
	table := board.New(deck())
	rounds := (plan.games + gamesPerRound - 1) / gamesPerRound
	learner := &value.Learner{Evaluator: value.NewEvaluator(network)}
	var samples []sample
	var loss float64
	var games, points int
	for round := range rounds {
		ranker := search.NewRanker(table, network)
		samples = samples[:0]
		for range gamesPerRound {
			var total int
			samples, total = playGame(ranker, plan, &random, samples)
			games, points = games+1, points+total
		}
		splitmix.Shuffle(&random, samples)
		rate := float32(plan.rate * float64(rounds-round) / float64(rounds))
		for batch := range slices.Chunk(samples, batchSize) {
			for i := range batch {
				table.Follow(batch[i].moves)
				miss := learner.Learn(table, batch[i].target)
				loss += float64(miss * miss)
			}
			learner.Forget()
			optimiser.step(network, &learner.Gradient, rate)
		}
		if (round+1)*reports/rounds > round*reports/rounds {
			fmt.Fprintf(progress, "%d games: mean %.1f, squared error %.1f\n", (round+1)*gamesPerRound, float64(points)/float64(games), loss/float64(games*(continuo.DeckSize-1)))
			games, points, loss = 0, 0, 0
		}
	}
	return network
}

// playGame plays a random order, and returns its total and samples with the
// game's positions appended. Their targets are the returns of TD(λ).
func playGame(ranker *search.Ranker, plan schedule, random *splitmix.Source, samples []sample) ([]sample, int) {
	table := ranker.Board
	table.Follow(nil)
	order := slices.Collect(table.Left().All())
	splitmix.Shuffle(random, order)
	first, total := len(samples), 0
	choices := make([]search.Choice, len(order))
	moves := make([]board.Move, len(order))
	for i, card := range order {
		choices[i] = ranker.Rank(card, plan.width)[0]
		total += table.Lay(choices[i].Move)
		moves[i] = choices[i].Move
		samples = append(samples, sample{moves: moves[:i+1]})
	}
	lambda := float32(plan.lambda)
	var target float32
	for i := len(order) - 1; i > 0; i-- {
		played := float32(choices[i].Score) + target
		target = lambda*played + (1-lambda)*choices[i].Value
		samples[first+i-1].target = target
	}
	// Nothing is to be learnt from the final position.
	return samples[:len(samples)-1], total
}

func deck() []board.Spelling {
	spellings := make([]board.Spelling, continuo.DeckSize)
	for i, card := range continuo.Deck() {
		for letter, colour := range card.Squares()[0] {
			spellings[i][letter] = uint8(colour)
		}
	}
	return spellings
}
