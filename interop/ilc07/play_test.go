package ilc07

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/engines/continuo"
	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
	"github.com/rejudge/rejudge/interop/picture"
)

func shownBy(t *testing.T, s interop.Sitting) string {
	var screen strings.Builder
	require.NoError(t, s.Draw(&screen, picture.Terminal{Width: 200}))
	return screen.String()
}

func playHint(t *testing.T, s interop.Sitting) {
	hint, err := s.Hint(t.Context())
	require.NoError(t, err)
	move, _, _ := strings.Cut(strings.TrimPrefix(hint, "Hint: "), ",")
	require.NoError(t, s.Move(move))
}

func TestPlacementsAsPeopleTypeThem(t *testing.T) {
	for spin, texts := range map[bool][]string{
		false: {"4 -1", "4,-1", "(4, -1)", "(4 -1 NIL)", "+4 −1"},
		true:  {"4 -1 t", "4 -1T", "(4 -1 t)", "(4,-1) turned", "4, -1, spin"},
	} {
		for _, text := range texts {
			at, err := parseTypedPlacement(text)
			require.NoError(t, err, text)
			assert.Equal(t, continuo.Placement{X: 4, Y: -1, Spin: spin}, at, text)
		}
	}
	for _, text := range []string{"", "t", "4", "4 t", "4 -1 2", "4 -1 x", "4.5 1", "x 1", "99999999999999999999 0"} {
		_, err := parseTypedPlacement(text)
		assert.ErrorContains(t, err, "is not a move", text)
	}
}

func TestEveryPlayerSitsThroughUndoAndSaving(t *testing.T) {
	for _, player := range playerNames() {
		s, err := sit(nil, interop.Options{Player: player, Seed: 3, Second: true, Time: 100 * time.Millisecond, Threads: 1})
		require.NoError(t, err)
		require.NoError(t, s.Reply(t.Context()))
		assert.False(t, s.Undo(), "the player's opening is not the person's to take back")
		before := shownBy(t, s)
		playHint(t, s)
		require.NoError(t, s.Reply(t.Context()))
		assert.True(t, s.Undo())
		assert.Equal(t, before, shownBy(t, s))
		playHint(t, s)
		require.NoError(t, s.Reply(t.Context()))

		var saved strings.Builder
		require.NoError(t, s.Save(&saved))
		resumed, err := sit(source.FromString("saved", saved.String()), interop.Options{Seed: 4})
		require.NoError(t, err)
		assert.Equal(t, s.Welcome()+shownBy(t, s), resumed.Welcome()+shownBy(t, resumed))
	}
}

func TestAnyTranscriptCanBePlayedOn(t *testing.T) {
	const statement = "(play :bgbg) => (0 0 t 0) (play :rbgb) => (4 -1 nil 14) (play :rbry) => (5 3 nil 10)"
	s, err := sit(source.FromString("saved", statement), interop.Options{Player: "greedy"})
	require.NoError(t, err)
	assert.Regexp(t, "you: 14 +greedy: 10 +cards left: 39", shownBy(t, s))
	require.ErrorContains(t, s.Move("0 0"), "overlaps the card of move 1")
	for s.Turn() != interop.GameOver { // which it never is if a card comes twice
		if playHint(t, s); s.Turn() == interop.PlayersTurn {
			require.NoError(t, s.Reply(t.Context()))
		}
	}
	assert.Contains(t, shownBy(t, s), "cards left: 0")
	assert.ErrorContains(t, s.Move("0 0"), "the game is over")
}

func TestHandShowsTheCardBothWaysRound(t *testing.T) {
	card, err := continuo.ParseCard("rbry")
	require.NoError(t, err)
	s := &sitting{order: []continuo.Card{card}, table: new(continuo.Table)}
	// The statement's ABCD/BBCC/CCBB/DCBA, for RBRY and then for YRBR.
	assert.Contains(t, shownBy(t, s), "r b r y     y r b r\nb b r r     r r b b\nr r b b     b b r r\ny r b r     r b r y\n")
}

func TestSavedGamesThatCannotBePlayedOn(t *testing.T) {
	const first = "(clear) (play :bgbg) => (0 0 t 0)\n"
	for text, want := range map[string]string{
		"":                                        "saved:1:1: the file holds no game",
		"(:bgbg :rbgb)":                           "0 moves for 2 cards",
		first + first:                             "saved:2:1: a second game",
		first + "(play :rbgb) => (4 -1 nil 15)":   "saved:2:17: move 2 claims 15",
		first + "(play :rbgb) => (1 1 nil 0)":     "move 2 is illegal",
		first + "(play :rbgb) => (4":              "never closed",
		`(seats "a" "b" "c")` + first:             "two seats",
		`(seats "a" "b") (forfeit 1 "it is out")`: "no forfeit",
		"; seed x\n" + first:                      `"x" is not a seed`,
	} {
		_, err := sit(source.FromString("saved", text), interop.Options{})
		assert.ErrorContains(t, err, want, text)
	}
}
