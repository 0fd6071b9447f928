package icfp98

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
	"github.com/rejudge/rejudge/interop/picture"
)

func sitAt(t *testing.T, position string, opt interop.Options) interop.Sitting {
	s, err := sit(source.FromString("saved", position), opt)
	require.NoError(t, err)
	return s
}

func shownBy(t *testing.T, s interop.Sitting) string {
	var screen strings.Builder
	require.NoError(t, s.Draw(&screen, picture.Terminal{Width: 200}))
	return screen.String()
}

func TestMovesAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		"L2": "L2", "r12": "R12", "t 3": "T3", "Bottom 4": "B4", "left2": "L2", "2L": "L2", "3 top": "T3", "b1.": "B1",
	} {
		move, err := parseTypedMove(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, move.String())
	}
	for _, text := range []string{"", "L", "2", "X2", "L-2", "L2 T3", "1L2", "L2R", "lift 2", "L 1 2"} {
		_, err := parseTypedMove(text)
		assert.ErrorContains(t, err, "is not a move", text)
	}
}

// In UVa 844's sample game, X now completes row 2 with L2.
const winInOne = "4 L2 T2 L2 B2 R2 T1"

func TestSittingSaysWhoWon(t *testing.T) {
	s := sitAt(t, winInOne, interop.Options{Depth: 2})
	hint, err := s.Hint(t.Context())
	require.NoError(t, err)
	assert.Regexp(t, "Hint: [LR]2, which wins within 1 move", hint)
	require.NoError(t, s.Move("L2"))
	assert.Equal(t, interop.GameOver, s.Turn())
	assert.Contains(t, shownBy(t, s), "You win!")
	require.ErrorContains(t, s.Move("L1"), "comes after the end")

	s = sitAt(t, winInOne, interop.Options{Depth: 2, Second: true})
	require.NoError(t, s.Reply(t.Context()))
	assert.Contains(t, shownBy(t, s), "You lose.")

	assert.NotContains(t, shownBy(t, sitAt(t, winInOne+" L2", interop.Options{})), "You ")
}

func TestUndoReturnsToThePersonsTurn(t *testing.T) {
	for _, player := range players() {
		s := sitAt(t, "5", interop.Options{Player: player, Depth: 2, Second: true})
		require.NoError(t, s.Reply(t.Context()))
		before := shownBy(t, s)
		assert.False(t, s.Undo(), "the player's opening is not the person's to take back")
		require.NoError(t, s.Move("T1"))
		require.NoError(t, s.Reply(t.Context()))
		assert.True(t, s.Undo())
		assert.Equal(t, before, shownBy(t, s))
	}
}

func TestAnInterruptedPlayerMakesNoMove(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s := sitAt(t, "6", interop.Options{Second: true})
	require.ErrorIs(t, s.Reply(ctx), context.Canceled)
	assert.Equal(t, interop.PlayersTurn, s.Turn())
}
