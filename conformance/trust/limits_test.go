//go:build unix

package trust

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// An excess is a file past a limit: head, then unit many times over, then tail.
type excess struct {
	name       string
	head, unit string
	times      int
	tail       string

	path     string // in place of huge.out
	input    string // to which the file is also given as the answer
	commands string // in which the file is called huge.out
	cause    string
}

// Commands for each sort of file. Audit finds huge.out beside huge.in.
const (
	asAnswer  = "verify huge.in huge.out; audit ."
	asInput   = "run huge.out; verify huge.out huge.in"
	asPattern = "run huge.out --generations 0; convert huge.out --to rle; diff --values huge.out huge.in; " + asAnswer
	asKL1     = "fmt huge.out --syntax kl1; diff --values --syntax kl1 huge.out huge.in"
	asLisp    = "fmt huge.out --syntax lisp; diff --values --syntax lisp huge.out huge.in"
	asLife    = asInput + "; convert huge.out --to rle; " + asAnswer + "; " + asKL1
)

func excesses() []excess {
	const million, header = 1_000_000, "x = 0, y = 0\n"
	deal := workedBoard + ".\n"
	return []excess{
		{name: "a million open brackets in Life", head: "life(1,", unit: "[", times: million, input: gliderInput, commands: asLife, cause: "1000 deep"},
		{name: "a million open brackets in poker", unit: "[", times: million, input: deal, commands: asInput + "; " + asAnswer, cause: "1000 deep"},
		{name: "a million open parentheses", unit: "(", times: million, input: exampleCards, commands: asInput + "; run --game continuo huge.out; " + asAnswer + "; " + asLisp, cause: "1000 deep"},
		{name: "a million quotes", unit: "'", times: million, tail: "a", commands: asLisp, cause: "1000 deep"},
		{name: "a million prefix operators", unit: "\\+ ", times: million, tail: "a.", commands: asKL1, cause: "100000 tokens"},
		{name: "a 100 MB atom", head: "life(1,[", unit: "a", times: 100 * million, tail: "]).", input: gliderInput, commands: asLife, cause: "1 MiB"},
		{name: "a 100 MB symbol", head: "(:bgbg :", unit: "a", times: 100 * million, tail: ")", input: exampleCards, commands: asInput + "; " + asAnswer + "; " + asLisp, cause: "MiB"},
		{name: "a million named candidates", head: "[", unit: "X,", times: million, tail: "X].", input: deal, commands: asAnswer, cause: "100000 candidates"},
		{name: "a cell past 64 bits", head: "life(1,[p(99999999999999999999,0)]).", input: gliderInput, commands: asLife, cause: "64 bits"},
		{name: "a cell near 2^63", head: "life(1,[p(9223372036854775807,0)]).", input: gliderInput, commands: asInput, cause: "2^61"},

		{name: "a huge RLE run", head: header + "999999999999o!", input: gliderInput, commands: asPattern, cause: "a run holds"},
		{name: "an RLE count past 64 bits", head: header, unit: "9", times: 1000, tail: "$o!", input: gliderInput, commands: asPattern, cause: "2^61"},
		{name: "a thin RLE", head: header, unit: "4194304o64$", times: 1000, tail: "!", input: gliderInput, commands: "run huge.out --generations 1; convert huge.out --to mc; audit .", cause: "--memory"},
		{name: "a macrocell of 10^15 cells", head: fullMacrocell(25), input: gliderInput, commands: asPattern, cause: "1125899906842624 cells"},

		{name: "a gzip bomb of spaces", head: gzipped("life(1,["), unit: gzipped(strings.Repeat(" ", million)), times: 10_000, input: gliderInput, commands: asLife, cause: "expands"},
		{name: "a gzip bomb of nothing else", unit: gzipped(strings.Repeat("\n", million)), times: 10_000, commands: "run huge.out; fmt huge.out", cause: "expands"},
		{name: "a gzip bomb of cells", head: gzipped("["), unit: gzipped(strings.Repeat("p(1,1),", million/7)), times: 10_000, input: gliderInput, commands: "verify huge.in huge.out; fmt huge.out", cause: "expands"},
		{name: "a gzip bomb in Pousse", head: gzipped(tiedGame), unit: gzipped(strings.Repeat(" ", million)), times: 10_000, commands: "run huge.out; verify huge.out", cause: "expands"},

		{name: "Continuo near 2^63", head: "((9223372036854775804 -9223372036854775808 t 0) (9223372036854775808 -9223372036854775808 t 0))", input: "(:bgbg :rbgb)", commands: asAnswer, cause: "coordinates go up to"},
		{name: "a million games of Continuo", unit: "(:bgbg) ", times: million, commands: "run huge.out", cause: "50000 games"},
		{name: "a dialogue with no cards", unit: "(clear) ", times: million, commands: "run huge.out >/dev/null", cause: "100000 times"},
		{name: "a Pousse game that never ends", head: "4\n", unit: "L1\n", times: 2 * million, commands: "run huge.out; verify huge.out", cause: "1000000 moves"},
		{name: "a million claims", head: "input,answer,claim\n", unit: "a\n", times: million, path: "claims.csv", commands: "audit .", cause: "200000 rows"},
	}
}

// fullMacrocell is a square of live cells, 2^level wide.
func fullMacrocell(level int) string {
	text := "[M2]\n" + strings.Repeat("********$", 8) + "\n"
	for node := 1; node+3 <= level; node++ {
		text += fmt.Sprintf("%d %[2]d %[2]d %[2]d %[2]d\n", node+3, node)
	}
	return text
}

// testLimits wants each refusal to be quick, short and clear, and never a verdict.
func (b binary) testLimits(t *testing.T) {
	for _, e := range excesses() {
		t.Run(e.name, func(t *testing.T) {
			folder := newFolder(t, map[string]string{"huge.in": e.input})
			e.write(t, filepath.Join(folder, cmp.Or(e.path, "huge.out")))
			for command := range strings.SplitSeq(e.commands, "; ") {
				got := b.shell(t, folder, "rejudge "+command)
				said := got.stdout + got.stderr
				assert.Equal(t, 2, got.code, "%s: %s", command, said)
				assert.Contains(t, said, "over the limit", command)
				assert.Contains(t, said, e.cause, command)
				assert.Less(t, len(said), 1000, command)
			}
		})
	}
	t.Run("large, but within the limits", func(t *testing.T) {
		folder := newFolder(t, map[string]string{
			"huge.mc": fullMacrocell(25), "large.mc": fullMacrocell(12), "small.rle": movedRLE,
			"cards": exampleCards, "leap": strings.Replace(exampleMoves, "(4 -1", "(9223372036854775807 -1", 1),
		})
		// Of a full square only the corners survive, and a row is born along each side.
		population := fmt.Sprintln(4 + 4*(1<<25-2))
		assert.Equal(t, population, b.shell(t, folder, "rejudge run huge.mc --generations 1 --count").stdout)
		assert.Contains(t, b.shell(t, folder, "rejudge diff large.mc small.rle").stdout, "different: ")
		assert.Contains(t, b.shell(t, folder, "rejudge verify cards leap").stdout, "move 2 is illegal")
	})
}

// write streams the file, as the memory of this process would count towards its children's.
func (e excess) write(t *testing.T, path string) {
	t.Helper()
	file, err := os.Create(path)
	require.NoError(t, err)
	out := bufio.NewWriter(file)
	fmt.Fprint(out, e.head)
	const batch = 1000
	for range e.times / batch {
		fmt.Fprint(out, strings.Repeat(e.unit, batch))
	}
	fmt.Fprint(out, e.tail)
	require.NoError(t, out.Flush())
	require.NoError(t, file.Close())
}
