// Package audit checks every answer, record and claimed total in a folder.
package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
	"github.com/rejudge/rejudge/interop/games"
)

// Options are the settings of an audit.
type Options struct {
	// Options go to each game. Progress counts the checks.
	interop.Options
	// Games are those to look for; nil is all of them.
	Games games.Table
	// Strict reads only what the original readers would.
	Strict bool
	// RunEntries allows the entries in the folder to be built and run.
	RunEntries bool
	// Jobs is how many files are checked at once; 0 is one a core.
	Jobs int
}

// Result is what an audit found.
type Result struct {
	// Checks are in the order of their paths, then of the claims on entries.
	Checks []Check
	// Unchecked lists what belongs to a contest but got no verdict.
	Unchecked []Leftover
}

// Check is one answer, record or run of an entry.
type Check struct {
	// Input and Answer are paths. Answer is empty for a file that stands alone
	// and for a run; Input is empty for a run on a seeded input.
	Input, Answer string
	// Entry names who answered, if that is known.
	Entry string
	// Reports has one report, or one for each game of a log.
	Reports []interop.Report
	// Trial is the run, if an entry was run.
	Trial *interop.Trial

	claim *int64
	cure  string      // for a row of claims whose input may prove not to stand alone
	game  games.Table // the games that Input may belong to
}

// Leftover is a file or an entry that was not checked.
type Leftover struct {
	Path, Why string
}

// Reports returns the reports of all the checks.
func (r Result) Reports() []interop.Report {
	var reports []interop.Report
	for _, check := range r.Checks {
		reports = append(reports, check.Reports...)
	}
	return reports
}

// Folder audits the archive at dir. A bad file gets a report like any other;
// an error means that dir cannot be read, or that ctx ended.
func Folder(ctx context.Context, dir string, opt Options) (Result, error) {
	if opt.Games == nil {
		opt.Games = games.All()
	}
	opt.Jobs = cmp.Or(opt.Jobs, runtime.GOMAXPROCS(0))
	if info, err := os.Stat(dir); err != nil {
		return Result{}, err
	} else if !info.IsDir() {
		return Result{}, fmt.Errorf("%s is not a directory; check a single file with verify", dir)
	}
	found, err := survey(ctx, dir, opt)
	if err != nil {
		return Result{}, err
	}
	plan := pair(found, opt)

	total := uint64(len(plan.checks) + len(plan.runs))
	var done atomic.Uint64
	progress := opt.Progress
	opt.Progress = nil
	step := func() {
		if progress != nil {
			progress(done.Add(1), total)
		}
	}
	err = inParallel(ctx, opt.Jobs, plan.checks, func(check *Check) {
		check.verify(ctx, opt)
		step()
	})
	if err != nil {
		return Result{}, err
	}
	// Entries are timed, so they run one at a time.
	runner := runner{opt: opt, ready: map[[2]string]interop.Contestant{}}
	for _, run := range plan.runs {
		if ctx.Err() == nil {
			plan.checks = append(plan.checks, runner.try(ctx, run))
			step()
		}
	}
	return Result{Checks: plan.checks, Unchecked: plan.unchecked}, errors.Join(ctx.Err(), runner.close())
}

func inParallel[T any](ctx context.Context, jobs int, items []T, do func(*T)) error {
	var group errgroup.Group
	var next atomic.Int64
	for range jobs {
		group.Go(func() error {
			for i := next.Add(1); int(i) <= len(items) && ctx.Err() == nil; i = next.Add(1) {
				do(&items[i-1])
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

func (c *Check) verify(ctx context.Context, opt Options) {
	if c.Reports != nil {
		return // settled while pairing
	}
	files := opener{strict: opt.Strict}
	defer files.close()
	var game interop.Game
	var kind interop.Kind
	findings, err := func() (interop.Findings, error) {
		input, err := files.open(c.Input)
		if err != nil {
			return interop.Findings{}, err
		}
		if game, kind, err = c.game.Identify(input); err != nil {
			return interop.Findings{}, err
		}
		var answer *source.File
		if c.Answer != "" {
			if answer, err = files.open(c.Answer); err != nil {
				return interop.Findings{}, err
			}
		}
		opt.Claim, opt.Log = c.claim, nil
		return games.Table{game}.Verify(ctx, input, answer, opt.Options)
	}()
	if err != nil {
		report := interop.Failed(game.Name, cmp.Or(c.Answer, c.Input), err)
		if c.cure != "" && kind == interop.Input {
			report.Reason = fmt.Sprintf("the claim has no answer to check; %s (the input alone: %s)", c.cure, report.Reason)
		}
		findings.Reports = []interop.Report{report}
	}
	c.settle(findings.Reports, files.warnings)
}

// settle stores the reports, with what the audit knows besides.
func (c *Check) settle(reports []interop.Report, warnings []string) {
	for i := range reports {
		report := &reports[i]
		report.Entry = cmp.Or(report.Entry, c.Entry)
		if c.claim != nil && report.Score == nil && report.Verdict == interop.OK {
			report.Verdict, report.Reason = interop.Unjudged, "a total is claimed, but this file has no score"
		}
		report.Claimed = cmp.Or(report.Claimed, c.claim)
		report.Notes, warnings = append(report.Notes, warnings...), nil
	}
	c.Reports = reports
}

// opener opens files, keeps their warnings, and closes them all at once.
type opener struct {
	strict   bool
	files    []*os.File
	warnings []string
}

func (o *opener) open(path string) (*source.File, error) {
	// Opening a named pipe would wait for ever.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not a regular file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	o.files = append(o.files, file)
	return source.New(path, file, source.Options{Strict: o.strict, Warn: func(at source.Pos, message string) {
		o.warnings = append(o.warnings, at.String()+": "+message)
	}}), nil
}

func (o *opener) close() {
	for _, file := range o.files {
		_ = file.Close() // only read
	}
}
