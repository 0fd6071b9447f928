package main

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/rejudge/rejudge/engines/continuo/internal/board"
	"github.com/rejudge/rejudge/engines/continuo/internal/search"
	"github.com/rejudge/rejudge/engines/continuo/internal/value"
)

// squaredError sums a model's errors against the true totals of some games.
func squaredError(model *value.Model) (sum float32) {
	table := board.New(board.Deck())
	t := &trainer{schedule: schedule{width: 4, lambda: 1}, random: 99, ranker: search.NewRanker(table, model)}
	evaluator := value.NewEvaluator(model)
	for range 5 {
		samples, _ := t.playGame()
		for _, s := range samples {
			table.Follow(s.moves)
			miss := evaluator.Evaluate(table) - s.target
			sum += miss * miss
		}
	}
	return sum
}

func TestTrainingLearnsAndRepeats(t *testing.T) {
	plan := schedule{seed: 1, games: gamesPerRound, width: 4, rate: 0.004, lambda: 1}
	model := train(plan, io.Discard)
	repeats := *model == *train(plan, io.Discard)
	assert.True(t, repeats, "the same schedule must give the same weights")
	plan.games = 0
	assert.Less(t, squaredError(model), squaredError(train(plan, io.Discard)))
}
