package pousse

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func parseMove(t testing.TB, text string) Move {
	t.Helper()
	line, err := strconv.Atoi(text[1:])
	require.NoError(t, err)
	return Move{Side(strings.IndexByte("LRTB", text[0])), line}
}

// gameOf plays moves such as "L1 T3".
func gameOf(t testing.TB, size int, moves string) *Game {
	t.Helper()
	g, err := New(size)
	require.NoError(t, err)
	for text := range strings.FieldsSeq(moves) {
		require.NoError(t, g.Play(parseMove(t, text)))
	}
	return g
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 1998)) }

// wander plays up to so many random moves, none of which ends the game. Each
// colour favours a few lines, so that even wide boards get full lines, near
// straights and chances to repeat.
func wander(t testing.TB, size, plies int, rng *rand.Rand) *Game {
	t.Helper()
	g := gameOf(t, size, "")
	favourite := [...]int{X: rng.IntN(4 * size), O: rng.IntN(4 * size)}
	for range plies {
		i := favourite[g.ToMove()]
		if rng.IntN(size) < 2 {
			i = rng.IntN(4 * size)
		}
		require.NoError(t, g.Play(moveAt(i, size)))
		if g.Over() {
			g.Undo()
		}
	}
	return g
}

// outcomeOf returns what a move would bring about.
func outcomeOf(g *Game, m Move) Outcome {
	if g.Play(m) != nil {
		return g.Outcome()
	}
	defer g.Undo()
	return g.Outcome()
}

// forces is the plain twin of the search's proofs: it reports whether the colour
// has won, or can force a win within so many plies.
func forces(g *Game, c Colour, plies int) bool {
	if g.Over() || plies == 0 {
		return g.Outcome().Winner == c
	}
	choosing := g.ToMove() == c
	for i := range 4 * g.Size() {
		if forcesAfter(g, moveAt(i, g.Size()), c, plies) == choosing {
			return choosing
		}
	}
	return !choosing
}

// forcesAfter is forces with a given first move.
func forcesAfter(g *Game, m Move, c Colour, plies int) bool {
	if g.Play(m) != nil {
		return false
	}
	defer g.Undo()
	return forces(g, c, plies-1)
}
