package ilc07

import (
	"cmp"
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/rejudge/rejudge/engines/continuo"
	"github.com/rejudge/rejudge/formats/lisp"
	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
	"github.com/rejudge/rejudge/interop/internal/process"
)

//go:embed driver.lisp
var driver []byte

const (
	// driverFile has no Lisp extension, lest an entry load every file that it finds.
	driverFile = ".rejudge-driver"
	// leastLoading is the time to compile and load that even the shortest game allows.
	leastLoading = 10 * time.Second
)

// lispCommand returns the command line that has a Lisp run the driver.
func lispCommand(name string) ([]string, error) {
	switch name {
	case "sbcl":
		return []string{name, "--noinform", "--disable-ldb", "--control-stack-size", "16MB", "--end-runtime-options",
			"--no-sysinit", "--no-userinit", "--non-interactive", "--load", driverFile}, nil
	case "ecl":
		return []string{name, "--norc", "--shell", driverFile}, nil
	case "clisp":
		return []string{name, "-q", "-norc", "-L", "english", "-E", "ISO-8859-1", "-Epathname", "UTF-8", "-on-error", "debug", driverFile}, nil
	}
	return nil, fmt.Errorf("cannot run the Lisp %q; choose sbcl, ecl or clisp", name)
}

// A lispEntry is Common Lisp source, copied and ready to load.
type lispEntry struct {
	lisp    string
	program process.Program
	load    []string
	survey  *survey
	opt     interop.Options
}

func (c *contestant) enterLisp(path string, opt interop.Options) error {
	entry := lispEntry{lisp: strings.ToLower(cmp.Or(opt.Lisp, "sbcl")), opt: opt}
	command, err := lispCommand(entry.lisp)
	if err != nil {
		return err
	}
	root, load, err := loadPlan(path, opt.Load)
	if err != nil {
		return err
	}
	scratch, err := process.NewScratch(root)
	if err != nil {
		return err
	}
	if entry.survey, err = prepare(scratch.Dir, load); err == nil {
		entry.load, err = plainNames(scratch.Dir, load)
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(scratch.Dir, driverFile), driver, 0o600)
	}
	if err != nil {
		return errors.Join(err, scratch.Remove())
	}
	entry.program = process.Program{Args: command, Files: scratch.Dir}
	c.notes, c.sit, c.close = entry.survey.notes(), entry.sit, scratch.Remove
	return nil
}

func (e lispEntry) sit(ctx context.Context, _ []continuo.Card) (seat, error) {
	if _, err := exec.LookPath(e.lisp); err != nil {
		return absentSeat{foulf(interop.Unjudged, "needs %s, which is not in PATH; install it (Debian: apt install %[1]s), or choose another with --lisp", e.lisp)}, nil
	}
	s := &lispSeat{entry: e, token: rand.Text()}
	if err := s.start(ctx, e.program, e.opt); err != nil {
		return nil, err
	}
	if err := s.load(); err != nil {
		return nil, errors.Join(err, s.leave())
	}
	return s, nil
}

// An absentSeat is an entry that could not be started.
type absentSeat struct{ why *foul }

func (s absentSeat) arrival() arrival  { return arrival{foul: s.why} }
func (absentSeat) used() time.Duration { return 0 }
func (absentSeat) leave() error        { return nil }

func (s absentSeat) play(context.Context, *continuo.Table, continuo.Card) (Move, *foul, error) {
	return Move{}, s.why, nil
}

// A lispSeat talks to driver.lisp, whose replies are lines of the token, a
// word and some text.
type lispSeat struct {
	caller
	entry   lispEntry
	token   string
	arrived arrival
}

func (s *lispSeat) arrival() arrival { return s.arrived }

// reply returns the driver's next reply. Its word is empty once output has ended.
func (s *lispSeat) reply() (word, text string) {
	for {
		line, ok := s.process.ReadLine()
		if !ok {
			return "", ""
		}
		if _, reply, ours := strings.Cut(line.Text, s.token+" "); ours {
			word, text, _ = strings.Cut(reply, " ")
			return word, strings.Join(strings.Fields(text), " ")
		}
	}
}

func (s *lispSeat) load() (err error) {
	asdf := "nil"
	if s.entry.survey.usesASDF {
		asdf = "t"
	}
	limit := max(s.limit, leastLoading)
	s.process.SetTimeLimit(limit)
	s.process.Send(fmt.Sprintf("(%q %s %s %s)\n", s.token, asdf, lispStrings(s.entry.survey.defined), lispStrings(s.entry.load)))
	if word, _ := s.reply(); word != "loading" {
		return s.failedToStart()
	}
	start := s.process.Elapsed()
	word, text := s.reply()
	s.arrived.loading = s.process.Elapsed() - start
	switch word {
	case "ready":
		s.process.SetTimeLimit(0)
		s.arrived.solitary = text != "observe"
	case "":
		s.arrived.foul, err = s.endedLoading(limit)
	default:
		s.arrived.foul, err = s.crashed("while loading", word, text)
	}
	return err
}

func lispStrings(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = lispString(text)
	}
	return listOf(quoted)
}

func (s *lispSeat) failedToStart() error {
	result, err := s.process.Wait()
	_, reason := result.Verdict()
	s.arrived.foul = foulf(interop.Unjudged, "was never loaded: %s itself %s", s.entry.lisp, cmp.Or(reason, "exited"))
	return err
}

func (s *lispSeat) endedLoading(limit time.Duration) (*foul, error) {
	result, err := s.process.Wait()
	switch verdict, reason := result.Verdict(); verdict {
	case interop.Timeout:
		return foulf(verdict, "took over %v to compile and load", limit), err
	case interop.OK:
		return foulf(interop.Crash, "exited while loading"), err
	default:
		return foulf(verdict, "while loading, %s", reason), err
	}
}

// crashed judges the driver's last words.
func (s *lispSeat) crashed(when, word, message string) (*foul, error) {
	result, err := s.process.Wait()
	lacking := s.entry.survey.lacking(message)
	if lacking == "" && strings.Contains(result.Stderr, "READ error during COMPILE-FILE") {
		// SBCL's compiler prints such an error, and the entry fails later.
		lacking = s.entry.survey.lacking(strings.Join(strings.Fields(result.Stderr), " "))
	}
	switch message = process.Quote(message); {
	case lacking != "":
		return foulf(interop.Unjudged, "needs %s, which %s lacks", source.Printable(lacking), s.entry.lisp), err
	case word == "missing":
		return foulf(interop.Unjudged, "needs %s; mind the case of its name, or judge the whole folder with --load", message), err
	case word == "undefined":
		return foulf(interop.Crash, "%s", message), err
	}
	return foulf(interop.Crash, "entered the debugger %s: %s", when, message), err
}

func (s *lispSeat) play(_ context.Context, table *continuo.Table, card continuo.Card) (Move, *foul, error) {
	if s.arrived.foul != nil {
		return Move{}, s.arrived.foul, nil
	}
	return s.ask(table, card, s.await)
}

func (s *lispSeat) await(int) (move Move, fault *foul, err error) {
	switch word, text := s.reply(); word {
	case "move":
		form, err := lisp.NewReader(source.FromString("value", text)).Read()
		if err != nil {
			return move, foulf(interop.Malformed, "move %d: %s is not a move; expected (x y spin score)", s.known, source.Excerpt(text)), nil
		}
		if move, err = decodeMove(form); err != nil {
			return move, s.malformed(err), nil
		}
	case "":
		fault, err = s.ended()
	default:
		fault, err = s.crashed(fmt.Sprintf("in move %d", s.known), word, text)
	}
	return move, fault, err
}
