package main

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/conformance/audit"
	"github.com/rejudge/rejudge/interop"
	"github.com/rejudge/rejudge/interop/games"
)

// TestAGameWithNoFunctions is a fifth contest on its first day.
func TestAGameWithNoFunctions(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"a.in": "?", "a.out": "2", "port": "", "claims.csv": "entry,input,claim\nport,a.in,1\n"} {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o644))
	}
	bare := interop.Game{Name: "bare", Players: []string{"novice"}}
	for line, want := range map[string]string{
		"run --game bare a.in":           "bare has no inputs to run",
		"verify --game bare a.in a.out":  "bare has no answers to verify",
		"show --game bare a.in":          "bare has no pictures",
		"gen bare":                       "bare has no seeded inputs",
		"play bare":                      `no game "bare" for two`,
		"judge builtin:novice":           "bare has no entries to judge",
		"tournament builtin:novice":      "bare has no entries to judge",
		"conform --entry builtin:novice": "bare has no entries to judge",
		"conform --game bare":            "no such cases",
		"run a.in":                       "cannot tell which game",
	} {
		c, args := newConsole(t.Context(), time.Now()), strings.Fields(line)
		c.games = append(games.Table{bare}, c.games...)
		var err error
		c.line, err = newParser(args[0]).Parse(args)
		require.NoError(t, err, line)
		require.ErrorContains(t, c.line.Run(c), want, line)
	}

	result, err := audit.Folder(t.Context(), ".", audit.Options{Games: games.Table{bare}, RunEntries: true})
	require.NoError(t, err)
	reports := result.Reports()
	require.Len(t, reports, 2)
	assert.Equal(t, "bare has no answers to verify", reports[0].Reason)
	assert.Equal(t, "bare has no entries to judge", reports[1].Reason)
}
