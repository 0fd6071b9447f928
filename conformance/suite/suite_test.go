package suite_test

import (
	"context"
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge"
	"github.com/rejudge/rejudge/conformance/suite"
	"github.com/rejudge/rejudge/interop"
)

func TestBuiltInSuite(t *testing.T) {
	cases, err := suite.Load(rejudge.Suite())
	require.NoError(t, err)
	require.NotEmpty(t, cases)
	for _, c := range cases {
		report := c.Replay(t.Context())
		assert.Equal(t, interop.OK, report.Verdict, report.String())
	}
}

func lifeCase(expectation string) fstest.MapFS {
	return fstest.MapFS{
		"life/x/case.json": {Data: []byte(`{"provenance": "ours", "source": "this test", ` + expectation + `}`)},
		"life/x/in":        {Data: []byte("life(1,[p(0,0)]).\n")},
		"life/x/right":     {Data: []byte("[].\n")},
		"life/x/spaced":    {Data: []byte("[ ].\n")},
	}
}

func TestAFalseExpectationFails(t *testing.T) {
	trees := []fstest.MapFS{
		lifeCase(`"command": "run", "files": ["in"], "stdout": "spaced"`),
		lifeCase(`"command": "run", "files": ["in"], "error": "negative"`),
		lifeCase(`"command": "verify", "files": ["in", "right"], "verdict": "wrong"`),
		lifeCase(`"command": "verify", "files": ["in", "right"], "verdict": "ok", "score": 7`),
		{"recorded/kl1/terms.jsonl": {Data: []byte(`{"input": "a.", "outcome": "ok", "putt": "a", "print": "b"}`)}},
		{"recorded/kl1/terms.jsonl": {Data: []byte(`{"input": "a.", "outcome": "syntax-error"}`)}},
		{"recorded/lisp/forms.jsonl": {Data: []byte(`{"input": "a", "outcome": "ok", "prin1": "a"}`)}},
		{"recorded/lisp/wrapped.jsonl": {Data: []byte(`{"input": "(1)", "sbcl": "(1)", "clisp": "(2)"}`)}},
		{"recorded/pousse/isi.jsonl": {Data: []byte(`{"n": 4, "best_moves": ["L1"]}`)}},
	}
	for i, tree := range trees {
		cases, err := suite.Load(tree)
		require.NoError(t, err)
		require.Len(t, cases, 1)
		assert.Equal(t, interop.Wrong, cases[0].Replay(t.Context()).Verdict, i)
	}
}

func TestACaseMustExpectSomething(t *testing.T) {
	for _, expectation := range []string{
		`"command": "run", "files": ["in"]`,
		`"command": "run", "files": ["in"], "verdict": "ok"`,
		`"command": "verify", "files": ["in", "right"], "verdict": "ok", "scroe": 7`,
	} {
		_, err := suite.Load(lifeCase(expectation))
		require.ErrorContains(t, err, "life/x/case.json: ")
	}
}

func ExampleLoad() {
	cases, _ := suite.Load(lifeCase(`"command": "run", "files": ["in"], "stdout": "right"`))
	for _, c := range cases {
		fmt.Println(c.Provenance, c.Replay(context.Background()))
	}
	// Output: ours ok: life/x
}
