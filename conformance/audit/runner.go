package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
)

// runner runs entries, building each only once.
type runner struct {
	opt   Options
	ready map[[2]string]interop.Contestant // by game and path
}

func (r *runner) try(ctx context.Context, job run) Check {
	files := opener{strict: r.opt.Strict}
	defer files.close()
	game, input, err := r.input(&files, job.Check)
	var contestant interop.Contestant
	if err == nil {
		contestant, err = r.enter(ctx, game, interop.Entry{Name: job.Entry, Path: job.path})
	}
	var trial interop.Trial
	if err == nil {
		trial, err = contestant.Try(ctx, input)
	}
	if err != nil {
		trial.Report = interop.Failed(game.Name, cmp.Or(job.Input, job.path), err)
	} else {
		job.Trial = &trial
	}
	trial.Report.CheckClaim(job.claim)
	job.settle([]interop.Report{trial.Report}, files.warnings)
	return job.Check
}

func (r *runner) input(files *opener, check Check) (interop.Game, *source.File, error) {
	if check.Input == "" {
		input, err := check.game[0].Seeded(r.opt.Options)
		return check.game[0], input, err
	}
	input, err := files.open(check.Input)
	if err != nil {
		return interop.Game{}, nil, err
	}
	game, _, err := check.game.Identify(input)
	return game, input, err
}

func (r *runner) enter(ctx context.Context, game interop.Game, entry interop.Entry) (interop.Contestant, error) {
	key := [2]string{game.Name, entry.Path}
	if contestant, ok := r.ready[key]; ok {
		return contestant, nil
	}
	if game.Enter == nil {
		return nil, fmt.Errorf("%s has no entries to judge", game.Name)
	}
	contestant, err := game.Enter(ctx, entry, r.opt.Options)
	if err == nil {
		r.ready[key] = contestant
	}
	return contestant, err
}

func (r *runner) close() (err error) {
	for _, contestant := range r.ready {
		err = errors.Join(err, contestant.Close())
	}
	return err
}
