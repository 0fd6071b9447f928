package poker

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// anneal runs Anneal for about as many temperatures as given.
func anneal(t *testing.T, deal Deal, seed uint64, temperatures int) []Board {
	t.Helper()
	seen := stream{t: t, deal: deal}
	result, err := Anneal(newFuse(t, temperatures), deal, seed, seen.emit)
	require.NoError(t, err)
	require.Equal(t, Result{Board: seen.last(), Score: seen.last().Score()}, result)
	return seen.boards
}

func TestAnnealFollowsItsSeed(t *testing.T) {
	deal := parseDeal(t, workedBoard)
	short, long := anneal(t, deal, 1, 50), anneal(t, deal, 1, 500)
	assert.Equal(t, short, long[:len(short)])
	assert.NotEqual(t, short, anneal(t, deal, 2, 50))
	assert.Greater(t, long[len(long)-1].Score(), 100_000)
}

func TestAnnealAnswersWhenTimeIsOver(t *testing.T) {
	deal := RandomDeal(1)
	assert.Equal(t, []Board{Board(deal)}, anneal(t, deal, 1, 0))
}

// 30,000 × 0.95^n first falls below 100 at n = 112.
func TestCoolingTakes112Temperatures(t *testing.T) {
	limit := newFuse(t, 1000)
	require.NoError(t, newAnnealer(Board(RandomDeal(1)), 1).cool(limit, newCandidates(nil)))
	assert.EqualValues(t, 1000-112, limit.left.Load())
}

func TestAnnealerKeepsItsTotal(t *testing.T) {
	walk := newAnnealer(Board(RandomDeal(1)), 1)
	for i := range 5000 {
		if i%1000 == 0 {
			walk.shuffle()
		}
		walk.trySwap(float64(100 + 5*i))
		require.Equal(t, walk.board.Score(), walk.total)
	}
}

func TestPlayersStopOnErrors(t *testing.T) {
	type emitter = func(Board, int) error
	for name, play := range map[string]func(context.Context, Deal, emitter) (Result, error){
		"Anneal": func(ctx context.Context, d Deal, emit emitter) (Result, error) { return Anneal(ctx, d, 1, emit) },
		"Solve":  func(ctx context.Context, d Deal, emit emitter) (Result, error) { return Solve(ctx, d, Options{}, emit) },
	} {
		t.Run(name, func(t *testing.T) {
			refused := errors.New("pipe closed")
			for failAt := 1; failAt <= 3; failAt++ {
				calls := 0
				result, err := play(t.Context(), parseDeal(t, workedBoard), func(Board, int) error {
					if calls++; calls == failAt {
						return refused
					}
					return nil
				})
				require.ErrorIs(t, err, refused)
				assert.Equal(t, failAt, calls)
				assert.False(t, result.Proved)
			}

			_, err := play(t.Context(), Deal{}, func(Board, int) error { return refused })
			var wrong *CardError
			require.ErrorAs(t, err, &wrong)
		})
	}
}
