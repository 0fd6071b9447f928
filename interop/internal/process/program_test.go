//go:build unix

package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
)

func toyGame() interop.Game {
	return interop.Game{
		Name: "toy", Players: []string{"echo", "faulty", "slow"},
		Run: func(ctx context.Context, input *source.File, out io.Writer, opt interop.Options) error {
			switch opt.Player {
			case "faulty":
				return errors.New("no such card")
			case "slow":
				<-ctx.Done()
			}
			text, err := input.ReadAll()
			fmt.Fprintf(out, "%s in %v\n", text, opt.Time)
			return err
		},
	}
}

func runEntry(t *testing.T, entry interop.Entry, limit time.Duration) Result {
	t.Helper()
	program, err := FromEntry(entry, toyGame(), interop.Options{Time: limit})
	require.NoError(t, err)
	result, err := Run(t.Context(), program, []byte("question"), Limits{Time: limit})
	require.NoError(t, err)
	return result
}

func TestBuiltInPlayers(t *testing.T) {
	t.Parallel()
	assert.Equal(t, "question in 54s\n", string(runEntry(t, interop.Entry{Builtin: "echo"}, time.Minute).Output))

	verdict, reason := runEntry(t, interop.Entry{Builtin: "faulty"}, time.Minute).Verdict()
	assert.Equal(t, interop.Crash, verdict)
	assert.Equal(t, "exited with code 2: no such card", reason)

	late := runEntry(t, interop.Entry{Builtin: "slow"}, 10*time.Millisecond)
	assert.Equal(t, TimedOut, late.End)
	assert.Empty(t, late.Output)
}

func TestPathsAreTheUsersThoughEntriesRunElsewhere(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("bot.sh", []byte("#!/bin/sh\ntouch litter; echo \"L1$1\"\n"), 0o755))
	require.NoError(t, os.Mkdir("life", 0o755))
	for want, entry := range map[string]interop.Entry{
		"L1\n":     {Path: "bot.sh"},
		"L1x\n":    {Command: []string{"./bot.sh", "x"}},
		"L1life\n": {Command: []string{"sh", "bot.sh", "life"}},
	} {
		assert.Equal(t, want, string(runEntry(t, entry, time.Minute).Output))
	}
	assert.NoFileExists(t, "litter")
}

func TestEntriesThatCannotRun(t *testing.T) {
	t.Parallel()
	for want, entry := range map[string]interop.Entry{
		"choose from echo, faulty, slow":        {Builtin: "best"},
		"cannot run the command":                {Command: []string{"no-such-program"}},
		"the folder . is not a toy entry":       {Path: "."},
		"neither a toy entry nor an executable": {Path: "program.go"},
	} {
		_, err := FromEntry(entry, toyGame(), interop.Options{})
		assert.ErrorContains(t, err, want)
	}
}
