//go:build unix

package main

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBarEstimatesTheTimeLeft(t *testing.T) {
	assert.Equal(t, "[#####               ] 25%, about 1m31s left", bar(0.25, 30*time.Second))
	assert.Equal(t, "[                    ]  0%", bar(0, time.Second))
}

func TestLongRunShowsProgressAndStopsAtCtrlC(t *testing.T) {
	t.Parallel()
	const gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
	input := filepath.Join(t.TempDir(), "gun.rle")
	require.NoError(t, os.WriteFile(input, []byte(gun), 0o666))
	cmd := exec.CommandContext(t.Context(), "rejudge", "run", input, "--engine=tiles", "--threads=1", "--generations=1e12", "--count")
	terminal, err := pty.Start(cmd)
	require.NoError(t, err)
	defer func() { assert.NoError(t, terminal.Close()) }()

	shown, err := bufio.NewReader(terminal).ReadString('%')
	require.NoError(t, err, shown)
	assert.Regexp(t, `^\r\[ +\] +\d+%$`, shown)

	require.NoError(t, cmd.Process.Signal(syscall.SIGINT))
	require.Error(t, cmd.Wait())
	assert.Equal(t, exitInterrupted, cmd.ProcessState.ExitCode())
}
