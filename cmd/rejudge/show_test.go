package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/testdata/rig"
)

func TestShowSuitsItsTerminal(t *testing.T) {
	t.Parallel()
	board := filepath.Join(rig.Root(t), "testdata", "poker", "worked-board", "board.kl1")
	show := func(columns uint16, noColour string) string {
		cmd := exec.CommandContext(t.Context(), "rejudge", "show", board)
		cmd.Env = append(os.Environ(), "TERM=xterm", "NO_COLOR="+noColour)
		terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 50, Cols: columns})
		if err != nil {
			t.Skip("no pseudo-terminal:", err)
		}
		out, _ := io.ReadAll(terminal) // which ends with an error when the program does
		require.NoError(t, cmd.Wait())
		require.NoError(t, terminal.Close())
		return string(out)
	}
	wide, narrow := show(100, ""), show(40, "1")
	assert.Contains(t, wide, "\x1b[48;5;255;38;5;160m", "a red card")
	assert.NotContains(t, wide, "row 1:")
	assert.NotContains(t, narrow, "\x1b")
	assert.Contains(t, narrow, "row 1: 128 one pair")
}

func TestBrowserDriverIsNotLinked(t *testing.T) {
	t.Parallel()
	packages, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	require.NoError(t, err)
	assert.Contains(t, string(packages), "interop/picture")
	assert.NotContains(t, string(packages), "chromedp")
}
