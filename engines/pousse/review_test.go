package pousse

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func reviewOf(t *testing.T, g *Game) *Blunder {
	t.Helper()
	blunder, err := Review(t.Context(), g)
	require.NoError(t, err)
	return blunder
}

func TestReviewFindsNothingInAQuietOpening(t *testing.T) {
	assert.Nil(t, reviewOf(t, gameOf(t, 8, "L4 R5")))
}

func TestReviewMarksANeedlessRepetition(t *testing.T) {
	g := gameOf(t, 8, "L1 L1 L1 L1 L1 L1 L1 L1 L1 L1")
	blunder := reviewOf(t, g)
	require.NotNil(t, blunder)
	assert.Equal(t, &Blunder{Ply: 10, Colour: O, Played: Move{Left, 1}, Better: blunder.Better, LosesIn: 1}, blunder)
	g.Undo()
	assert.False(t, forcesAfter(g, blunder.Better, X, 2))
}

// Every review of a random game must blame a move no later than the first that
// plain minimax can fault, and short proofs must be true.
func TestReviewAgainstPlainMinimax(t *testing.T) {
	for seed := range 3 {
		g := randomGame(t, 4, seed)
		blunder := reviewOf(t, g)
		require.NotNil(t, blunder)
		assert.NotEqual(t, blunder.Played, blunder.Better)
		assert.Positive(t, blunder.MissedWin+blunder.LosesIn)

		replay := gameOf(t, 4, "")
		for _, m := range g.Moves()[:blunder.Ply-1] {
			opponent := replay.ToMove().Opponent()
			if forcesAfter(replay, m, opponent, 2) {
				assert.Negative(t, bestAt(t, replay, 12).Forced, "%v after %v was not blamed", m, replay.moves)
			}
			require.NoError(t, replay.Play(m))
		}
		assert.Equal(t, replay.ToMove(), blunder.Colour)
		assert.Equal(t, g.Moves()[blunder.Ply-1], blunder.Played)
		assert.False(t, forcesAfter(replay, blunder.Better, blunder.Colour.Opponent(), 4))
		assert.False(t, forcesAfter(replay, blunder.Played, blunder.Colour, 3))
	}
}

func TestReviewMarksAMissedWin(t *testing.T) {
	// X lacks one marker of row 1 and plays elsewhere. The moves before it are
	// blunders of their own, so this reviews that one move alone.
	g := gameOf(t, 6, "L1 R6 L1 R6 L1 R6 L1 R6 L1 R6")
	r, err := newReviewer(g)
	require.NoError(t, err)
	played := Move{Bottom, 3}
	blunder, overall := r.review(t.Context(), searchMove(played, 6), 0)
	require.NotNil(t, blunder)
	assert.Equal(t, 1, blunder.MissedWin)
	assert.Equal(t, proof(1), overall)
	assert.Equal(t, X, outcomeOf(g, blunder.Better).Winner)
}

func TestReviewRepeats(t *testing.T) {
	g := gameOf(t, 4, "L2 T2 L2 B2 R2 T1 L2")
	first, second := reviewOf(t, g), reviewOf(t, g)
	require.NotNil(t, first)
	assert.Equal(t, first, second)
}

func TestReviewStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Review(ctx, gameOf(t, 6, "L3 T4"))
	require.ErrorIs(t, err, context.Canceled)
}
