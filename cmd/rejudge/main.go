// Rejudge runs, verifies and judges four old programming-contest tasks:
// Solitaire Poker and Life (KLIC '97), Pousse (ICFP '98) and Continuo
// (ILC 2007). Run "rejudge --help" for its commands.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"github.com/rejudge/rejudge/interop/games"
)

// Exit codes follow diff, and a shell's for the two signals.
const (
	exitOK          = 0
	exitDifferent   = 1
	exitTrouble     = 2
	exitInterrupted = 130
	exitClosedPipe  = 141
)

// version is set when a release is linked.
var version string

type commands struct {
	Run        runCommand        `cmd:"" help:"Answer a contest input."`
	Verify     verifyCommand     `cmd:"" help:"Check an answer, transcript or log, and its claimed scores."`
	Diff       diffCommand       `cmd:"" help:"Compare an output with a reference, by bytes and by value."`
	Conform    conformCommand    `cmd:"" help:"Replay the built-in conformance suite."`
	Fmt        fmtCommand        `cmd:"" help:"Print each term as the original system would."`
	Convert    convertCommand    `cmd:"" help:"Write a Life pattern in another format."`
	Judge      judgeCommand      `cmd:"" help:"Run an unmodified entry as the judges did."`
	Tournament tournamentCommand `cmd:"" help:"Rank entries by having them play."`
	Audit      auditCommand      `cmd:"" help:"Check every answer and claim in a folder."`
	Gen        genCommand        `cmd:"" help:"Print a seeded input."`

	Completion completionCommand `cmd:"" help:"Print a shell's completion script."`
	Version    kong.VersionFlag  `help:"Print the version."`
}

func main() {
	started := time.Now()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop) // a second signal kills at once
	// A closed pipe must be an error, not sudden death, or entries would be left running.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	os.Exit(execute(newConsole(ctx, started), arguments(os.Args)))
}

// arguments makes a link named runme a 1998 Pousse entry.
func arguments(argv []string) []string {
	switch {
	case strings.TrimSuffix(filepath.Base(argv[0]), ".exe") == "runme":
		return append([]string{"run", "--game=pousse"}, argv[1:]...)
	case len(argv) == 1:
		return []string{"--help"}
	case argv[1] == "help":
		return append(argv[2:], "--help")
	}
	return argv[1:]
}

func execute(c *console, args []string) int {
	parser := kong.Must(&commands{},
		kong.Name("rejudge"),
		kong.Description("Run, verify and judge Solitaire Poker and Life (KLIC '97), Pousse (ICFP '98) and Continuo (ILC 2007)."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
		kong.Vars{"version": "rejudge " + release(), "games": strings.Join(games.All().Names(), ", ")},
	)
	var err error
	if c.line, err = parser.Parse(args); err != nil {
		c.complain(err)
		return exitTrouble
	}
	err = c.line.Run(c)
	c.progress.clear()
	err = errors.Join(err, c.out.Flush())
	switch {
	case c.ctx.Err() != nil:
		return exitInterrupted
	case errors.Is(err, syscall.EPIPE):
		return exitClosedPipe
	case err != nil:
		c.complain(err)
		return exitTrouble
	}
	return c.status
}

func release() string {
	if version != "" {
		return version
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}
