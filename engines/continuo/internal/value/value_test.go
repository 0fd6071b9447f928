package value

import (
	"bytes"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/engines/continuo/internal/board"
	"github.com/rejudge/rejudge/engines/continuo/internal/splitmix"
)

// position lays some cards at random, each in the best of so many tries.
func position(random *splitmix.Source, cards, tries int) *board.Board {
	b := board.New(board.Deck())
	for _, card := range b.Left().Shuffled(random)[:cards] {
		slots := b.Slots()
		var best board.Move
		most := -1
		for range tries {
			move := board.Move{At: slots[random.Below(len(slots))], Card: card, Spin: random.Below(2) == 0}
			if score := b.Lay(move); score > most {
				best, most = move, score
			}
			b.Undo()
		}
		b.Lay(best)
	}
	return b
}

func TestAfterMoveAgreesWithEvaluate(t *testing.T) {
	random := splitmix.Source(1)
	quick, plain := NewEvaluator(Trained()), NewEvaluator(Trained())
	for cards := 1; cards < board.MaxCards; cards++ {
		b := position(&random, cards, 1+cards%3*60)
		card := b.Left().Shuffled(&random)[0]
		quick.Survey(b)
		quick.Draw(b, card)
		var slots []board.Cell
		for slot := range quick.Slots() {
			at, _ := quick.Promise(slot, board.Spelling{})
			slots = append(slots, at)
			b.Lay(board.Move{At: at, Card: card, Spin: slot%2 == 0})
			require.InDelta(t, plain.Evaluate(b), quick.AfterMove(b), 0.001, "%d cards", cards)
			b.Undo()
		}
		require.Len(t, slots, len(b.Slots()))
		require.Subset(t, slots, b.Slots())
	}
}

func TestEvaluationKeepsTheGamesSymmetries(t *testing.T) {
	random := splitmix.Source(2)
	e := NewEvaluator(Trained())
	for cards := 2; cards < board.MaxCards; cards += 3 {
		b := position(&random, cards, 100)
		want := e.Evaluate(b)
		for name, change := range map[string]func(x, y int) board.Cell{
			"turn":    func(x, y int) board.Cell { return board.CellAt(-y, x) },
			"reflect": func(x, y int) board.Cell { return board.CellAt(-x, y) },
		} {
			moves := b.Moves()
			for i, move := range moves {
				moves[i].At, moves[i].Spin = change(move.At.XY()), !move.Spin
			}
			b.Follow(moves)
			assert.InDelta(t, want, e.Evaluate(b), 0.001, name)
		}

		recoloured := board.Deck()
		for i := range recoloured {
			for letter := range recoloured[i] {
				recoloured[i][letter] ^= 1
			}
		}
		other := board.New(recoloured)
		other.Follow(b.Moves())
		assert.InDelta(t, want, e.Evaluate(other), 0.001, "recolour")
	}
}

// checkSlopes nudges each range of a network's rows along the gradient, and
// checks that the loss changes as the gradient says.
func checkSlopes(t *testing.T, network, gradient *Network, ranges []int, loss func() float64) {
	t.Helper()
	for i, from := range ranges[:len(ranges)-1] {
		var norm float64
		for row := from; row < ranges[i+1]; row++ {
			norm += float64(gradient[row].dot(&gradient[row]))
		}
		norm = math.Sqrt(norm)
		const step = 0.005
		nudged := func(step float64) float64 {
			was := *network
			defer func() { *network = was }()
			for row := from; row < ranges[i+1]; row++ {
				network[row].addScaled(&gradient[row], float32(step/norm))
			}
			return loss()
		}
		assert.InEpsilon(t, norm, (nudged(step)-nudged(-step))/(2*step), 0.15, "rows from %d", from)
	}
}

func TestValueGradient(t *testing.T) {
	random := splitmix.Source(3)
	b, model := position(&random, 20, 200), *Trained()
	l := &Learner{Evaluator: NewEvaluator(&model)}
	l.LearnValue(b, l.Evaluate(b)-1)
	ranges := []int{outcomeRows, kinshipRows, mateRows, squaresRow, outputRows, outputRows + matchOutputs,
		outputRows + touchOutputs, outputRows + shareOutputs, marketRows, baseRows, rows}
	checkSlopes(t, &model.Value, &l.Gradient.Value, ranges, func() float64 {
		l.Forget()
		return float64(l.Evaluate(b))
	})
}

func TestGuideGradient(t *testing.T) {
	random := splitmix.Source(4)
	b, model := position(&random, 20, 200), *Trained()
	l := &Learner{Evaluator: NewEvaluator(&model)}
	move := board.Move{At: b.Slots()[7], Card: b.Left().Shuffled(&random)[0]}
	l.LearnGuide(b, []Preference{{move, 1}})
	checkSlopes(t, &model.Guide, &l.Gradient.Guide, []int{outcomeRows, mateRows, outputRows, rows}, func() float64 {
		l.Forget()
		l.Survey(b)
		plain, spun := b.Spelling(move.Card, false), b.Spelling(move.Card, true)
		var total float64
		for _, hint := range l.hints {
			total += hint.fit(plain) + hint.fit(spun)
		}
		return -math.Log2(l.hints[l.rim.slot(move.At)].fit(plain) / total)
	})
}

func TestPowersAreClose(t *testing.T) {
	for x := -15.0; x < 15; x += 0.013 {
		require.InEpsilon(t, math.Exp2(x), exp2(float32(x)), 0.003)
		require.InDelta(t, x, log2(math.Exp2(x)), 0.01)
	}
}

func TestWeightsReadBackWhole(t *testing.T) {
	var written bytes.Buffer
	require.NoError(t, Trained().Write(&written))
	require.True(t, bytes.Equal(weights, written.Bytes()))
	_, err := Read(bytes.NewReader(weights[:len(weights)-1]))
	require.Error(t, err)
}
