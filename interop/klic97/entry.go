package klic97

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
	"github.com/rejudge/rejudge/interop/internal/process"
)

// An entrant is a poker or Life entry that is ready to run.
type entrant struct {
	game    string
	opt     interop.Options
	limit   time.Duration
	program process.Program

	// The rest applies to KL1 source.
	inKL1     bool
	notes     []string
	scratch   process.Scratch
	buildTime time.Duration
	failure   failure // set if there is no program to run
}

type failure struct {
	verdict interop.Verdict
	reason  string
}

// enter readies an entry. A built-in player is run with the options own.
func enter(ctx context.Context, game interop.Game, s subject, entry interop.Entry, opt, own interop.Options) (*entrant, error) {
	e := &entrant{game: game.Name, opt: opt, limit: cmp.Or(opt.Time, game.Limit)}
	paths := sourcePaths(entry.Path)
	if len(paths) == 0 {
		var err error
		e.program, err = process.FromEntry(entry, game, own)
		return e, err
	}
	files, err := readSources(paths)
	if err != nil {
		return nil, err
	}
	if !s.declaredIn(files) && (pokerSubject().declaredIn(files) || lifeSubject().declaredIn(files)) {
		return nil, fmt.Errorf("%s is an entry to the contest's other subject: it has no module %s, which %s needs", entry.Path, s.module, game.Name)
	}
	e.inKL1, e.notes = true, s.review(files)
	if err := e.build(ctx, entry.Path, files, s); err != nil {
		return nil, errors.Join(err, e.Close())
	}
	return e, nil
}

// Close removes what was built.
func (e *entrant) Close() error { return e.scratch.Remove() }

// newTrial starts the record of a trial. Its verdict is ok unless the entry cannot run.
func (e *entrant) newTrial(input *source.File) interop.Trial {
	report := interop.Report{
		Game: e.game, File: input.Name(), Verdict: interop.OK,
		Notes: slices.Clone(e.notes), BuildSeconds: e.buildTime.Seconds(),
	}
	if e.failure.verdict != "" {
		report.Verdict, report.Reason = e.failure.verdict, e.failure.reason
	}
	return interop.Trial{Report: report}
}

// run runs the entry on the contest's bytes for an input.
func (e *entrant) run(ctx context.Context, trial *interop.Trial, input []byte, maxOutput int) (process.Result, error) {
	result, err := process.Run(ctx, e.program, input, process.Limits{Time: e.limit, Memory: e.opt.Memory, Output: maxOutput})
	trial.Answer, trial.Report.Seconds = result.Output, result.Elapsed.Seconds()
	trial.Report.Notes = append(trial.Report.Notes, result.Notes()...)
	return result, err
}

// outputOf returns what an entry wrote, as a file to be checked.
func outputOf(result process.Result) *source.File {
	return source.New("its output", bytes.NewReader(result.Output), source.Options{})
}

// adopt takes the findings on an entry's output into the report of its trial, which
// is about the input: a place in the output moves into the reason.
func adopt(report *interop.Report, findings interop.Findings) {
	checked := findings.Reports[0]
	if checked.Line > 0 {
		checked.Reason = fmt.Sprintf("%v: %s", source.Pos{File: checked.File, Line: checked.Line, Column: checked.Column}, checked.Reason)
	}
	checked.File, checked.Line, checked.Column = report.File, 0, 0
	checked.Notes = append(report.Notes, checked.Notes...)
	checked.Seconds, checked.BuildSeconds = report.Seconds, report.BuildSeconds
	*report = checked
}
