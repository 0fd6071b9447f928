package pousse

import (
	"context"
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/engines/pousse/internal/search"
)

func bestAt(t testing.TB, g *Game, depth int) Choice {
	t.Helper()
	choice, err := Best(t.Context(), g, Options{Depth: depth})
	require.NoError(t, err)
	return choice
}

func TestBestSeesOneMoveAheadWithAnyTime(t *testing.T) {
	ended, cancel := context.WithDeadline(t.Context(), time.Now())
	defer cancel()
	wins, escapes := 0, 0
	for seed := range 170 {
		size := MinSize + seed%17
		g := wander(t, size, size*(2+seed%5), seeded(seed))
		mover := g.ToMove()
		hurried, err := Best(ended, g, Options{})
		require.NoError(t, err)
		for _, choice := range []Choice{hurried, bestAt(t, g, 3)} {
			switch {
			case forces(g, mover, 1):
				wins++
				require.Equal(t, mover, outcomeOf(g, choice.Move).Winner, "size %d after %v", size, g.moves)
				require.Equal(t, 1, choice.Forced)
			case forcesAfter(g, choice.Move, mover.Opponent(), 2):
				require.True(t, forces(g, mover.Opponent(), 2), "size %d after %v", size, g.moves)
				require.Equal(t, forces(g, mover.Opponent(), 1), outcomeOf(g, choice.Move).Winner != None)
			case positionOf(g).CanWin(positionOf(g).Mover().Other()):
				escapes++
			}
		}
	}
	assert.Positive(t, wins)
	assert.Positive(t, escapes)
}

// checkProof verifies a forced result by plain minimax, if it is short enough.
func checkProof(t *testing.T, g *Game, m Move, forced int) (checked bool) {
	t.Helper()
	if abs(forced) < 3 || abs(forced) > 5 {
		return false
	}
	if forced > 0 {
		require.True(t, forcesAfter(g, m, g.ToMove(), forced), "%v after %v", m, g.moves)
	} else {
		require.True(t, forces(g, g.ToMove().Opponent(), -forced), "after %v", g.moves)
	}
	return true
}

func TestForcedResultsAreTrue(t *testing.T) {
	weights, err := search.TunedWeights(4)
	require.NoError(t, err)
	// One table serves all the games, to give a wrong entry every chance.
	parallel := search.New(weights, 3, 12)
	checked := 0
	for seed := range 30 {
		// Proofs are common a few moves before the end of a fair game.
		g := wander(t, 4, 4, seeded(seed))
		for !g.Over() {
			require.NoError(t, g.Play(bestAt(t, g, 1+seed%3).Move))
		}
		for range 3 + seed%3 {
			g.Undo()
		}
		choice := bestAt(t, g, 5)
		if checkProof(t, g, choice.Move, choice.Forced) {
			checked++
		}
		r := parallel.Search(t.Context(), positionOf(g), search.Limits{Depth: 5})
		checkProof(t, g, publicMove(r.Move, 4), search.Forced(r.Score))
	}
	assert.Greater(t, checked, 10)
}

func TestFixedDepthRepeatsWhateverTheThreads(t *testing.T) {
	for _, size := range []int{6, 9} {
		g := gameOf(t, size, "L3 T4 R2")
		want := bestAt(t, g, 6)
		assert.Equal(t, 6, want.Depth)
		for _, threads := range []int{1, 2, 7} {
			got, err := Best(t.Context(), g, Options{Threads: threads, Depth: 6})
			require.NoError(t, err)
			assert.Equal(t, want, got)
		}
		assert.Equal(t, gameOf(t, size, "L3 T4 R2"), g, "the game is left alone")
	}
}

// Nothing can be proved on an empty 20×20 board, so only the context ends these.
func TestBestStopsWithItsContext(t *testing.T) {
	timed, cancelTimed := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancelTimed()
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, ctx := range []context.Context{timed, cancelled} {
		choice, err := Best(ctx, gameOf(t, MaxSize, ""), Options{Threads: 2})
		require.NoError(t, err)
		require.NoError(t, choice.Move.check(MaxSize))
		assert.Positive(t, choice.Depth)
	}
}

func TestTableGrowsWithTheTime(t *testing.T) {
	bitsFor := func(limit time.Duration) int {
		ctx, cancel := context.WithTimeout(t.Context(), limit)
		defer cancel()
		_, bits := resources(ctx, Options{Threads: 1})
		return bits
	}
	assert.Equal(t, minTableBits, bitsFor(-time.Second))
	assert.LessOrEqual(t, bitsFor(50*time.Millisecond), 16)
	assert.Equal(t, maxTableBits, bitsFor(time.Hour))
}

func TestAShortMoveHasOneThread(t *testing.T) {
	threadsFor := func(limit time.Duration) int {
		ctx, cancel := context.WithTimeout(t.Context(), limit)
		defer cancel()
		threads, _ := resources(ctx, Options{})
		return threads
	}
	assert.Equal(t, 1, threadsFor(20*time.Millisecond))
	assert.Equal(t, runtime.GOMAXPROCS(0), threadsFor(time.Hour))
}

func TestBestLooksAheadWithNoTimeLeft(t *testing.T) {
	ended, cancel := context.WithDeadline(t.Context(), time.Now())
	defer cancel()
	choice, err := Best(ended, gameOf(t, 6, "L3 T3"), Options{})
	require.NoError(t, err)
	assert.Greater(t, choice.Depth, 2)
}

func TestBestBeatsIsi(t *testing.T) {
	for size := MinSize; size <= 7; size++ {
		for _, colour := range []Colour{X, O} {
			g, rng := gameOf(t, size, ""), seeded(size)
			for !g.Over() {
				var m Move
				if g.ToMove() == colour {
					m = bestAt(t, g, 5).Move
				} else {
					ties := IsiTies(g)
					m = ties[rng.IntN(len(ties))]
				}
				require.NoError(t, g.Play(m))
			}
			assert.Equal(t, colour, g.Outcome().Winner, "size %d: %v", size, g.moves)
		}
	}
}

// BenchmarkBest reports what one thread does with a second in the opening.
func BenchmarkBest(b *testing.B) {
	for _, size := range []int{6, 7, 20} {
		b.Run(fmt.Sprintf("%dx%[1]d", size), func(b *testing.B) {
			g := gameOf(b, size, "L3")
			var nodes, depth int64
			for b.Loop() {
				ctx, cancel := context.WithTimeout(b.Context(), time.Second)
				choice, err := Best(ctx, g, Options{Threads: 1})
				cancel()
				require.NoError(b, err)
				nodes, depth = nodes+choice.Nodes, depth+int64(choice.Depth)
			}
			b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
			b.ReportMetric(float64(depth)/float64(b.N), "plies")
		})
	}
}
