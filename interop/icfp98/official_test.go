package icfp98

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/engines/pousse"
	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
	"github.com/rejudge/rejudge/testdata/rig"
)

func sharedText(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(rig.Shared(t, "pousse/"+name))
	require.NoError(t, err)
	return string(text)
}

func TestOfficialLogIsConsistent(t *testing.T) {
	t.Parallel()
	findings, err := verify(t.Context(), strict(sharedText(t, "phase1-games")), nil, interop.Options{})
	require.NoError(t, err)
	require.Len(t, findings.Reports, 2352)
	for i, report := range findings.Reports {
		require.Equal(t, interop.OK, report.Verdict, report)
		require.Equal(t, i+1, report.Line)
	}

	rows := func(table string) (rows []string) {
		for line := range strings.Lines(table) {
			rows = append(rows, strings.Join(strings.Fields(line), " "))
		}
		return rows
	}
	got := rows(findings.Text)
	assert.ElementsMatch(t, rows(sharedText(t, "phase1-wins.tsv")), got[:len(got)-1])
	assert.Equal(t, "42 92 4", got[1])
	assert.Equal(t, "2352 games: 961 by a straight, 354 by repetition, 32 by making the opponent's straight, 1005 by forfeit", got[len(got)-1])
}

func TestOfficialLogPrintsAsItWasRead(t *testing.T) {
	t.Parallel()
	text := sharedText(t, "phase1-games")
	games, err := ReadLog(source.FromString("log", text))
	require.NoError(t, err)
	var printed strings.Builder
	for _, game := range games {
		fmt.Fprintln(&printed, game)
	}
	assert.Equal(t, strings.Split(text, "\n"), strings.Split(printed.String(), "\n"))
}

func TestEveryMoveOfTheJEntryIsOneThePortCouldMake(t *testing.T) {
	t.Parallel()
	const isi = 40
	games, err := ReadLog(source.FromString("log", sharedText(t, "phase1-games")))
	require.NoError(t, err)
	moves := 0
	for line, logged := range games {
		if logged.X != isi && logged.O != isi {
			continue
		}
		game, err := pousse.New(logged.Size)
		require.NoError(t, err)
		for _, move := range logged.Moves {
			if (game.ToMove() == pousse.X) == (logged.X == isi) {
				moves++
				require.Contains(t, pousse.IsiTies(game), move, "line %d, move %d", line+1, game.Plies()+1)
			}
			require.NoError(t, game.Play(move))
		}
	}
	assert.Equal(t, 1416, moves)
}

func BenchmarkOfficialLog(b *testing.B) {
	text := sharedText(b, "phase1-games")
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		_, err := verify(b.Context(), source.FromString("log", text), nil, interop.Options{})
		require.NoError(b, err)
	}
}
