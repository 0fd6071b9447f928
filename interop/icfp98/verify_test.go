package icfp98

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/engines/pousse"
	"github.com/rejudge/rejudge/interop"
)

func verifyAlone(t *testing.T, text string) interop.Findings {
	t.Helper()
	findings, err := verify(t.Context(), file(text), nil, interop.Options{})
	require.NoError(t, err)
	return findings
}

func TestLogGoesOnPastFaultyGames(t *testing.T) {
	change := func(old, replacement string) string { return strings.Replace(wonLine, old, replacement, 1) }
	findings := verifyAlone(t, wonLine+
		change("winner: X", "winner: O")+
		change("L2 ))", "L2 B1 ))")+
		change("T1 L2 ))", "T1")+
		change("time: 1000", "time: soon")+
		change("normally", "oddly")+
		change("winner: X", "winner: none")+
		wonLine)
	var got []string
	for _, report := range findings.Reports {
		got = append(got, report.String())
	}
	assert.Equal(t, []string{
		"ok: f:1: X wins at move 7 with row 2",
		"false-claim: f:2:47: claims that O won, but X wins at move 7 with row 2",
		"illegal: f:3:117: move 8, B1, comes after the end: X wins at move 7 with row 2",
		"malformed: f:4:1: the game that starts here is cut off",
		"malformed: f:5:82: expected a time in milliseconds, but found soon",
		`malformed: f:6:54: "game ended oddly" is no ending of the log's; expected "game ended normally", or a forfeit such as "X exceeded time limit"`,
		"false-claim: f:7:47: claims no winner, but X wins at move 7 with row 2",
		"ok: f:8: X wins at move 7 with row 2",
	}, got)
	assert.Equal(t, 8, findings.Reports[2].Move)
	assert.Equal(t, "entry  wins  losses\n    1     2       0\n    2     0       2\n"+
		"8 games: 2 by a straight, 6 faulty and left out of the standings\n", findings.Text)
}

func TestLogCutAnywhereIsNeverWhole(t *testing.T) {
	for length := 1; length < len(wonLine)-1; length++ {
		reports := verifyAlone(t, wonLine+wonLine[:length]).Reports
		require.Len(t, reports, 2)
		assert.Equal(t, interop.Malformed, reports[1].Verdict, wonLine[:length])
		assert.Equal(t, 2, reports[1].Line)
	}
}

func TestGameAlone(t *testing.T) {
	for text, want := range map[string]interop.Report{
		wonGame:        {Verdict: interop.OK, Winner: "X"},
		exampleGame:    {Verdict: interop.OK},
		"6 L1 L7 oops": {Verdict: interop.Illegal, Move: 2},
		"6 L1 L2 oops": {Verdict: interop.Malformed, Move: 3},
	} {
		got := verifyAlone(t, text).Reports[0]
		assert.Equal(t, want, interop.Report{Verdict: got.Verdict, Winner: got.Winner, Move: got.Move}, text)
	}
	_, err := verify(t.Context(), file(""), nil, interop.Options{})
	assert.ErrorContains(t, err, "expected the board's size")
}

func TestAnswers(t *testing.T) {
	for answer, want := range map[string][2]interop.Verdict{
		"T1\n":     {interop.OK, interop.OK},
		"T1":       {interop.OK, interop.Malformed},
		"t1 \r\n":  {interop.OK, interop.Malformed},
		"T5\n":     {interop.Illegal, interop.Illegal},
		"T\n":      {interop.Malformed, interop.Malformed},
		"":         {interop.Malformed, interop.Malformed},
		"T1\nT2\n": {interop.Malformed, interop.Malformed},

		wonLine:           {interop.OK, interop.OK},
		wonLine + wonLine: {interop.Malformed, interop.Malformed},
		strings.Replace(wonLine, "L2 T2 L2 B2 R2 T1 L2", "L1 L4 L1 L4 L1 L4 L1", 1): {interop.Wrong, interop.Wrong},
	} {
		lenient, err := verify(t.Context(), file(exampleGame), file(answer), interop.Options{})
		require.NoError(t, err)
		exact, err := verify(t.Context(), strict(exampleGame), strict(answer), interop.Options{})
		require.NoError(t, err)
		assert.Equal(t, want, [2]interop.Verdict{lenient.Reports[0].Verdict, exact.Reports[0].Verdict}, answer)
	}
	_, err := verify(t.Context(), file("6 L7"), file("L1\n"), interop.Options{})
	assert.ErrorContains(t, err, "off the 6×6 board", "a bad input is not the answer's fault")
}

func TestExplainDrawsTheBoardAndNamesABlunder(t *testing.T) {
	// X has three in row 1 after move 5, and then plays elsewhere.
	findings, err := verify(t.Context(), file("4 L1 L4 L1 L3 L1 R4 L2"), nil, interop.Options{Explain: true})
	require.NoError(t, err)
	assert.Contains(t, findings.Text, "     1  2  3  4\n  1  X  X  X  .\n  2  X  .  .  .\n  3  O  .  .  .\n  4  O  .  .  O\n")
	assert.Regexp(t, `(?m)^move [1-7], [XO]'s \w+, (throws away a forced win|walks into a forced loss).*; \w+ was better$`, findings.Text)
}

// A game's result is the same in a mirror, and with rows for columns.
func TestVerdictsSurviveTheBoardsSymmetries(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		game, err := pousse.New(4 + rng.IntN(2))
		require.NoError(t, err)
		for !game.Over() {
			move, err := pousse.Random(game, rng)
			require.NoError(t, err)
			require.NoError(t, game.Play(move))
		}
		logged := LoggedGame{Winner: game.Outcome().Winner, End: endedNormally, Size: game.Size(), Moves: game.Moves()}
		for turn := range 8 {
			for i, move := range logged.Moves {
				logged.Moves[i] = reflect(move, game.Size(), turn%2 == 0)
			}
			require.Equal(t, interop.OK, verifyAlone(t, logged.String()).Reports[0].Verdict, logged)
		}
		early := logged
		early.Moves = slices.Clone(logged.Moves[:len(logged.Moves)-1])
		require.Equal(t, interop.FalseClaim, verifyAlone(t, early.String()).Reports[0].Verdict, early)
	}
}

func reflect(move pousse.Move, size int, inDiagonal bool) pousse.Move {
	switch {
	case inDiagonal:
		move.Side ^= pousse.Top
	case move.Side == pousse.Left || move.Side == pousse.Right:
		move.Side ^= pousse.Right
	default:
		move.Line = size + 1 - move.Line
	}
	return move
}

func TestUVaFaults(t *testing.T) {
	const won = wonGame + "QUIT\n"
	for text, want := range map[string]string{
		"":              "f:1:1: expected the board's size",
		"1\n\n101\n":    "f:3:1: a board's size is from 1 to 100",
		"4 L5 QUIT":     "f:1:3: L5 is off the 4×4 board",
		wonGame:         "f:1:1: the case that starts here is cut off",
		"2\n\n" + won:   "f:1:1: the count promises 2 cases, but the file ends after 1",
		won + won:       "f:10:1: 4 follows the last of 1 case",
		"4 L1 STOP":     "f:1:6: STOP is not a move",
		"1\n" + won[:9]: "is not a move",
	} {
		_, err := referee(t.Context(), file(text))
		require.ErrorContains(t, err, want)
	}
	for answer, want := range map[string][2]interop.Verdict{
		"X WINS\n\nX WINS\n":         {interop.OK, interop.OK},
		"x wins\r\nX  WINS":          {interop.OK, interop.Malformed},
		"X WINS\nX WINS\n":           {interop.OK, interop.Malformed},
		"X WINS\n\nTIE GAME\n":       {interop.Wrong, interop.Wrong},
		"X WINS\n\nX WIN":            {interop.Malformed, interop.Malformed},
		"X WINS\n\nX WINS\n\nX WINS": {interop.Malformed, interop.Malformed},
	} {
		winners := []pousse.Colour{pousse.X, pousse.X}
		lenient, err := checkResults(file(answer), winners)
		require.NoError(t, err)
		exact, err := checkResults(strict(answer), winners)
		require.NoError(t, err)
		assert.Equal(t, want, [2]interop.Verdict{lenient.Verdict, exact.Verdict}, answer)
	}
}
