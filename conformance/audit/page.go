package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
	"github.com/rejudge/rejudge/interop/games"
	"github.com/rejudge/rejudge/interop/picture"
)

// Page lists the verdicts, each with its replay. Those are drawn from the files
// when the page is written, so the files must not have changed by then, and dir
// and opt must be what the audit had.
func (r Result) Page(ctx context.Context, dir string, opt Options) picture.Page {
	page := picture.Page{Title: "Audit of " + dir, Summary: interop.Tally(r.Reports())}
	projector := projector{opt: opt}
	for i := range r.Checks {
		check := &r.Checks[i]
		for n, report := range check.Reports {
			replay := report.Replay(func() (picture.Drawing, error) { return projector.draw(ctx, check, n) })
			if replay.Title = within(dir, cmp.Or(check.Answer, check.Input, report.File)); len(check.Reports) > 1 {
				replay.Title += fmt.Sprintf(":%d", report.Line)
			}
			facts := []picture.Fact{{Name: "game", Value: report.Game}, {Name: "entry", Value: report.Entry}}
			replay.Facts = slices.DeleteFunc(append(facts, replay.Facts...), func(fact picture.Fact) bool { return fact.Value == "" })
			page.Replays = append(page.Replays, replay)
		}
	}
	if len(r.Unchecked) > 0 {
		table := picture.Table{Title: "Not checked", Head: []string{"path", "why"}}
		for _, leftover := range r.Unchecked {
			table.Rows = append(table.Rows, []picture.Cell{{Text: within(dir, leftover.Path)}, {Text: leftover.Why}})
		}
		page.Tables = append(page.Tables, table)
	}
	return page
}

// within shortens a path that lies below dir.
func within(dir, path string) string {
	if short, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(short) {
		return short
	}
	return path
}

// A projector draws checks. It keeps the latest, since a log has many games.
type projector struct {
	opt     Options
	check   *Check
	replays []picture.Replay
	err     error
}

func (p *projector) draw(ctx context.Context, check *Check, report int) (picture.Drawing, error) {
	if check != p.check {
		p.check = check
		p.replays, p.err = check.show(ctx, p.opt)
	}
	if p.err != nil {
		return picture.Drawing{}, p.err
	}
	if report >= len(p.replays) || p.replays[report].Draw == nil {
		return picture.Drawing{}, errors.New("it could not be read")
	}
	return p.replays[report].Draw()
}

func (c *Check) show(ctx context.Context, opt Options) ([]picture.Replay, error) {
	if c.game == nil || c.Trial == nil && c.Reports[0].Verdict == interop.Unjudged {
		return nil, errors.New("it could not be judged")
	}
	files := opener{strict: opt.Strict}
	defer files.close()
	game, input, err := (&runner{opt: opt}).input(&files, *c)
	if err != nil {
		return nil, err
	}
	if game.Show == nil {
		return nil, fmt.Errorf("%s has no pictures", game.Name)
	}
	var answer *source.File
	switch {
	case c.Trial != nil:
		answer, opt.Timeline = source.FromBytes(c.Entry, c.Trial.Answer), c.Trial.Timeline
	case c.Answer != "":
		if answer, err = files.open(c.Answer); err != nil {
			return nil, err
		}
		games.SkipTitle(game, answer)
	}
	opt.Claim, opt.Log, opt.Progress = c.claim, nil, nil
	page, err := game.Show(ctx, input, answer, opt.Options)
	return page.Replays, err
}
