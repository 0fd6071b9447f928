package icfp98

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/engines/pousse"
	"github.com/rejudge/rejudge/interop"
)

func answerTo(t *testing.T, position string, opt interop.Options) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, run(t.Context(), file(position), &out, opt))
	return out.String()
}

func TestBestAnswersWhenItsTimeIsAlreadyGone(t *testing.T) {
	opt := interop.Options{Time: time.Hour, Started: time.Now().Add(-time.Hour)}
	assert.Regexp(t, `^[LRTB]\d+\n$`, answerTo(t, "20", opt))
	assert.Contains(t, []string{"L1\n", "R1\n", "T4\n"}, answerTo(t, "4 L1 L4 L1 L3 L1 R4", opt), "a win in one")
}

func TestThinkingLeavesAMargin(t *testing.T) {
	for _, limit := range []time.Duration{50 * time.Millisecond, time.Second, defaultTime, moveLimit} {
		assert.GreaterOrEqual(t, limit-thinkingTime(limit), 30*time.Millisecond)
		assert.Greater(t, thinkingTime(limit), limit/3)
	}
}

// The write-up's weights, 0 1 2 2 1 0 on this board, draw isi to the middle.
func TestIsiDrawsAmongItsTiesBySeed(t *testing.T) {
	seen := map[string]bool{}
	for seed := range uint64(100) {
		opt := interop.Options{Player: "isi", Seed: seed}
		answer := answerTo(t, "6", opt)
		assert.Equal(t, answer, answerTo(t, "6", opt))
		assert.Regexp(t, `^[LRTB][34]\n$`, answer)
		seen[answer] = true
	}
	assert.Len(t, seen, 8)
}

func TestRunRefuses(t *testing.T) {
	require.ErrorIs(t, run(t.Context(), file(wonGame), io.Discard, interop.Options{}), pousse.ErrGameOver)
	require.ErrorContains(t, run(t.Context(), file("6"), io.Discard, interop.Options{Player: "cilk"}), "choose from best, isi, random")
}

func TestOpeningsAreUnfinishedAndVaried(t *testing.T) {
	openings, movers := map[string]bool{}, map[pousse.Colour]bool{}
	for seed := range uint64(200) {
		var text strings.Builder
		require.NoError(t, generate(&text, interop.Options{Seed: seed, Size: 4 + int(seed%17)}))
		game, err := readUnfinished(strict(text.String()))
		require.NoError(t, err)
		openings[text.String()], movers[game.ToMove()] = true, true
	}
	assert.Greater(t, len(openings), 190)
	assert.Len(t, movers, 2)
	require.Error(t, generate(io.Discard, interop.Options{Size: 21}))
	require.Error(t, generateUVa(io.Discard, interop.Options{Size: 101}))
}

func TestOpeningsOnTheSmallestBoardAreLevel(t *testing.T) {
	for seed := range uint64(len(levelOpenings())) {
		var text strings.Builder
		require.NoError(t, generate(&text, interop.Options{Seed: seed, Size: pousse.MinSize}))
		game, err := readUnfinished(strict(text.String()))
		require.NoError(t, err)
		choice, err := pousse.Best(t.Context(), game, pousse.Options{Depth: 8})
		require.NoError(t, err)
		assert.InDelta(t, 0, choice.Score, 256, "after %v", game.Moves())
	}
}

// Journals name inputs by their seeds, so these bytes are frozen.
func TestSeededOpeningNeverChanges(t *testing.T) {
	var text strings.Builder
	require.NoError(t, generate(&text, interop.Options{Seed: 1}))
	assert.Equal(t, "6\nT2\nR6\n", text.String())
}

// BenchmarkBestKeepsItsTime reports how near to its limit best's slowest move came.
func BenchmarkBestKeepsItsTime(b *testing.B) {
	for _, size := range []int{6, 20} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			var slowest time.Duration
			for b.Loop() {
				opt := interop.Options{Time: 50 * time.Millisecond, Started: time.Now()}
				require.NoError(b, run(b.Context(), file(fmt.Sprint(size, " L3 T3")), io.Discard, opt))
				slowest = max(slowest, time.Since(opt.Started))
			}
			b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
		})
	}
}
