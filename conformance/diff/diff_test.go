package diff_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/conformance/diff"
)

func compare(t *testing.T, want, got string) diff.Result {
	t.Helper()
	result, err := diff.Compare(t.Context(), diff.File{Name: "want", Bytes: []byte(want)}, diff.File{Name: "got", Bytes: []byte(got)}, diff.Options{})
	require.NoError(t, err)
	return result
}

func TestSameValueNamesTheChange(t *testing.T) {
	const cells, moves = "[p(1,2),p(3,4)].\n", "((0 0 T 0) (4 -1 NIL 14))\n"
	for _, c := range []struct{ want, got, why string }{
		{cells, "[p(1, 2),\n p(3,4)].\n", "spacing"},
		{cells, "[p(1,2),p(3,4)].\r\n", "line ends"},
		{cells, "[p(1,2),p(3,4)].", "line ends"},
		{cells, "[p(1,2),p(3,4)]\n", "the final period"},
		{cells, "\ufeff" + cells, "encoding"},
		{cells, "[p(01,2),'p'(3,4)].\n", "comments or spelling"},
		{cells, "Result = [p(1,2),p(3,4)].\n", "comments or spelling"},
		{moves, "((0 0 t 0)\r\n (4 -1 nil 14))\r\n", "line ends, spacing, case"},
		{moves, "((0 0 T 0) (4 -1 () 14))\n", "comments or spelling"},
		{"X WINS\n\nTIE GAME\n", "x wins\nTIE GAME\n", "spacing, case"},
		{"x = 3, y = 1\n3o!\n", "#Life 1.06\n0 0\n1 0\n2 0\n", "comments or spelling"},
	} {
		result := compare(t, c.want, c.got)
		assert.Equal(t, diff.SameValue, result.Outcome, c.got)
		assert.Equal(t, c.why, result.Why, c.got)
	}
}

func TestDifferentPointsAtTheValue(t *testing.T) {
	for _, c := range []struct{ want, got, why, at string }{
		{"[p(1,2),p(3,4)].", "[p(1,2),\n p(3,5)].", "p(3,5) where p(3,4) is wanted", "got:2:2"},
		{"[a].\n[b].\n", "[a].\n", "the end of the file where [b] is wanted", "got"},
		{"[a].\n", "", "the end of the file where [a] is wanted", "got"},
		{"((0 0 T 0) (4 -1 NIL 14))", "((0 0 t 0) (4 -1 nil 12))", "12 where 14 is wanted", "got:1:22"},
		{"L3\n", "L3\n T1\n", "T1 where the end of the file is wanted", "got:2:2"},
		{"x = 3, y = 1\n3o!\n", "x = 4, y = 1\n2obo!\n", "p(3,0) where p(2,0) is wanted", "got"},
	} {
		result := compare(t, c.want, c.got)
		assert.Equal(t, diff.Different, result.Outcome, c.got)
		assert.Equal(t, c.why, result.Why)
		assert.Equal(t, c.at, result.Got.Pos.String(), c.got)
	}
}

func TestATruncatedFileHasNoValue(t *testing.T) {
	const whole, cut = "[p(1,2),p(3,4)].\n", "[p(1,2),p(3,4)"
	assert.Equal(t, diff.Different, compare(t, whole, cut).Outcome)
	assert.Equal(t, diff.Unknown, compare(t, cut, whole).Outcome)
	assert.Equal(t, diff.Identical, compare(t, cut, cut).Outcome)
	assert.Equal(t, diff.Different, compare(t, "x = 3, y = 1\n3o!\n", "x = 3, y = 1\n3o").Outcome)
}

func TestAGiantPatternIsNotExpanded(t *testing.T) {
	giant := "[M2]\n********$\n"
	for level := 4; level < 30; level++ {
		giant += fmt.Sprintf("%d %[2]d %[2]d %[2]d %[2]d\n", level, level-3)
	}
	result := compare(t, giant, giant+"\n")
	assert.Equal(t, diff.Unknown, result.Outcome)
	assert.Contains(t, result.Why, "over the limit")
}

func ExampleCompare() {
	want := diff.File{Name: "glider.out", Bytes: []byte("[p(3,2),p(4,3)].\n")}
	got := diff.File{Name: "mine.out", Bytes: []byte("[p(3,2), p(4,4)].\n")}
	result, _ := diff.Compare(context.Background(), want, got, diff.Options{})
	fmt.Println(result)
	// Output:
	// different: p(4,4) where p(4,3) is wanted
	// want glider.out:1:9: p(4,3)
	// got  mine.out:1:10:  p(4,4)
}
