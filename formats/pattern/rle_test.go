package pattern_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/formats/pattern"
	"github.com/rejudge/rejudge/formats/source"
)

// plainRLE is the reader's plain twin, for runs that start at (left, 0).
func plainRLE(body string, left int64) []cell {
	var cells []cell
	x, y, count := left, int64(0), int64(0)
	for _, c := range body {
		switch {
		case '0' <= c && c <= '9':
			count = 10*count + int64(c-'0')
		case c == '$':
			x, y, count = left, y+max(count, 1), 0
		case c == 'b':
			x, count = x+max(count, 1), 0
		case c == 'o':
			for range max(count, 1) {
				cells, x = append(cells, cell{x, y}), x+1
			}
			count = 0
		}
	}
	return cells
}

func requireAsPlain(t *testing.T, body string, left int64) {
	t.Helper()
	cells, err := readCells(source.FromString("f", "#P "+strconv.FormatInt(left, 10)+" 0\nx = 1, y = 1\n"+body+"!"))
	require.NoError(t, err)
	require.True(t, slices.Equal(plainRLE(body, left), cells), "%.200q from %d", body, left)
}

// randomRuns makes a run of every two bytes, with line ends anywhere.
func randomRuns(choices []byte) string {
	var body strings.Builder
	for pair := range slices.Chunk(choices[:len(choices)&^1], 2) {
		count := []string{"", "", "", "1", "2", "3", "9", strconv.Itoa(int(pair[1]) + 1)}[pair[0]%8]
		switch letter := "bobobobobobobobobobobobobobobob$"[pair[0]/8]; pair[1] % 32 {
		case 0:
			body.WriteString(count + "\n" + string(letter))
		case 1:
			body.WriteString("\n" + count + string(letter))
		default:
			body.WriteString(count + string(letter))
		}
	}
	return body.String()
}

func TestRLEAgreesWithItsPlainTwin(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for round := range int64(200) {
		choices := make([]byte, 400)
		if round == 0 {
			choices = make([]byte, 80_000) // more text than one buffer holds
		}
		_, _ = random.Read(choices)
		requireAsPlain(t, randomRuns(choices), round-100)
	}
}

func FuzzRLE(f *testing.F) {
	f.Add([]byte("a seed that is long enough for several groups"), int16(-3))
	f.Fuzz(func(t *testing.T, choices []byte, left int16) {
		requireAsPlain(t, randomRuns(choices), int64(left))
	})
}

func TestPlaceOfAFaultFarIntoAFile(t *testing.T) {
	text := "x = 1, y = 1\n" + strings.Repeat("bo2b3o\n", 20_000) + strings.Repeat("b\u3000o", 30_000) + "?"
	_, err := pattern.Read(source.FromString("f", text), discard)
	require.ErrorContains(t, err, "f:20002:150001: ")
}
