//go:build unix

package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	movePrompt = "your move> "
	overPrompt = "game over> "
	ctrlC      = "\x03"
	ctrlD      = "\x04"
)

// A keyboard is a person's end of the terminal in which play runs.
type keyboard struct {
	t        *testing.T
	cmd      *exec.Cmd
	terminal *os.File
}

// sitDown starts play in a terminal so many columns wide, in a folder of its own.
func sitDown(t *testing.T, columns uint16, environment string, args ...string) *keyboard {
	// Only a hang gets this far. It kills the program, which ends any read.
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	cmd := exec.CommandContext(ctx, "rejudge", append([]string{"play"}, args...)...)
	cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "TERM=xterm", "NO_COLOR=", environment)
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: columns, Rows: 50})
	t.Cleanup(cancel)
	require.NoError(t, err)
	t.Cleanup(func() {
		cancel()
		_, _ = cmd.Wait(), terminal.Close() // the test may have seen it end already
	})
	return &keyboard{t, cmd, terminal}
}

const noColour = "NO_COLOR=1"

// await returns what is shown until the screen ends in one of the texts.
func (k *keyboard) await(texts ...string) string {
	k.t.Helper()
	var shown strings.Builder
	for next := make([]byte, 4096); ; {
		n, err := k.terminal.Read(next)
		require.NoError(k.t, err, "waiting for %q after:\n%s", texts, &shown)
		shown.Write(next[:n])
		for _, text := range texts {
			if strings.HasSuffix(shown.String(), text) {
				return strings.ReplaceAll(shown.String(), "\r\n", "\n")
			}
		}
	}
}

func (k *keyboard) press(keys string) {
	_, err := k.terminal.WriteString(keys)
	require.NoError(k.t, err)
}

// enter types a line, and returns what is shown up to the next prompt.
func (k *keyboard) enter(line string) string {
	k.t.Helper()
	k.press(line + "\n")
	return k.await(movePrompt, overPrompt, "[y/N] ")
}

func (k *keyboard) hint() string {
	k.t.Helper()
	found := regexp.MustCompile(`Hint: ([^,]+),`).FindStringSubmatch(k.enter("hint"))
	require.NotNil(k.t, found)
	return found[1]
}

// leave presses keys that should end the program, and returns its exit code.
func (k *keyboard) leave(keys string) int {
	k.press(keys)
	for unread := make([]byte, 4096); ; { // some systems hold up an exit until its output is read
		if n, err := k.terminal.Read(unread); n == 0 || err != nil {
			break
		}
	}
	_ = k.cmd.Wait() // the code says it all
	return k.cmd.ProcessState.ExitCode()
}

func (k *keyboard) read(name string) string {
	text, err := os.ReadFile(filepath.Join(k.cmd.Dir, name))
	require.NoError(k.t, err)
	return string(text)
}

func (k *keyboard) verify(name string) string {
	out, err := exec.CommandContext(k.t.Context(), "rejudge", "verify", "--strict", filepath.Join(k.cmd.Dir, name)).CombinedOutput()
	require.NoError(k.t, err, "%s", out)
	return string(out)
}

func TestPlayPousseToAWinByHints(t *testing.T) {
	t.Parallel()
	k := sitDown(t, 80, noColour, "pousse", "--size=4", "--player=random", "--seed=1", "--depth=4")
	screen := k.await(movePrompt)
	assert.Contains(t, screen, "you are X, and random is O")
	for !strings.HasSuffix(screen, overPrompt) {
		screen = k.enter(k.hint())
	}
	assert.Contains(t, strings.ReplaceAll(screen, "\n", " "), "You win!")
	assert.Contains(t, k.enter("L1"), "The game is over")
	assert.Contains(t, k.enter("save won"), "Saved to won.")
	assert.Contains(t, k.verify("won"), "X wins")

	assert.True(t, strings.HasSuffix(k.enter("undo"), movePrompt))
	k.enter("save")
	assert.Regexp(t, "unfinished after .* with X to move", k.verify("won"))
	assert.Equal(t, exitOK, k.leave("quit\n"))
}

func TestPlayContinuoToTheEnd(t *testing.T) {
	t.Parallel()
	k := sitDown(t, 200, noColour, "continuo", "--player=random", "--seed=1", "--second", "--save=game")
	screen := k.await(movePrompt)
	assert.Contains(t, k.verify("game"), "1 of 42 cards")
	for !strings.HasSuffix(screen, overPrompt) {
		screen = k.enter(k.hint())
	}
	assert.Contains(t, screen, "You win!")
	totals := regexp.MustCompile(`you: (\d+) +random: (\d+) +cards left: 0`).FindStringSubmatch(screen)
	require.NotNil(t, totals, screen)
	assert.Contains(t, k.verify("game"), "random scores "+totals[2]+", person scores "+totals[1]+"\n")
	assert.Equal(t, exitOK, k.leave(ctrlD))
}

func TestPlayKeepsTheGameAtCtrlC(t *testing.T) {
	t.Parallel()
	t.Run("at the prompt", func(t *testing.T) {
		k := sitDown(t, 80, noColour, "pousse", "--player=isi", "--save=game")
		k.await(movePrompt)
		k.enter("L3")
		assert.Equal(t, exitInterrupted, k.leave("T"+ctrlC))
		assert.Regexp(t, `^6\nL3\n[LRTB]\d\n$`, k.read("game"))
	})
	t.Run("while the player thinks", func(t *testing.T) {
		k := sitDown(t, 80, noColour, "pousse", "--size=9", "--time=1h", "--threads=1", "--save=game")
		k.await(movePrompt)
		k.press("L3\n")
		k.await("best: O\r\n")
		assert.Equal(t, exitInterrupted, k.leave(ctrlC))
		assert.Equal(t, "9\n", k.read("game"), "the person must be the side to move")
	})
}

func TestPlayAsksBeforeLosingAnything(t *testing.T) {
	t.Parallel()
	k := sitDown(t, 80, noColour, "pousse", "--player=isi")
	require.NoError(t, os.WriteFile(filepath.Join(k.cmd.Dir, "my notes"), []byte("precious"), 0o600))
	k.await(movePrompt)
	k.enter("L3")
	assert.Contains(t, k.enter("quit"), "The game is not saved")
	k.enter("")
	assert.Contains(t, k.enter(`save "my notes"`), "my notes exists")
	k.enter("n")
	assert.Equal(t, "precious", k.read("my notes"))
	assert.Contains(t, k.enter("save no/such/folder"), "cannot write no/such/folder")
	k.enter("save my notes")
	k.enter("y")
	assert.Contains(t, k.verify("my notes"), "unfinished after 2 moves")

	k.enter("T3")
	k.enter("q")
	assert.Equal(t, exitOK, k.leave("y\n"))
}

func TestPlayFitsTheTerminal(t *testing.T) {
	t.Parallel()
	saved, err := filepath.Abs("testdata/saved/continuo.lisp")
	require.NoError(t, err)
	for _, args := range [][]string{{"continuo", saved}, {"pousse", "--size=20"}} {
		const narrow = 30
		k := sitDown(t, narrow, noColour, args...)
		plain := k.await(movePrompt) + k.enter("help") + k.enter("nonsense")
		assert.NotContains(t, plain, "\x1b")
		for line := range strings.SplitSeq(plain, "\n") {
			assert.LessOrEqual(t, utf8.RuneCountInString(line), narrow, line)
		}
		assert.Contains(t, sitDown(t, 80, "NO_COLOR=", args...).await(movePrompt), "\x1b[")
	}
}
