package life

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"

	"github.com/rejudge/rejudge/engines/life/internal/hashlife"
	"github.com/rejudge/rejudge/engines/life/internal/kernel"
	"github.com/rejudge/rejudge/engines/life/internal/tiles"
)

// Advance moves the pattern so many generations on.
//
// It returns the context's error soon after the context ends, an error that
// wraps [ErrMemory] if the pattern outgrows the memory allowed, and [ErrRange]
// if it ends beyond [MaxCoordinate]. After any of these the universe holds the
// generation that Progress was last told of, or the first if it was not called.
func (u *Universe) Advance(ctx context.Context, generations uint64, o Options) error {
	if o.Engine > Hash || o.Threads < 0 || o.Memory < 0 {
		return fmt.Errorf("invalid options: engine %v, %d threads, %d bytes of memory", o.Engine, o.Threads, o.Memory)
	}
	// A thread that has to wait for a processor holds up all the others.
	o.Threads = min(cmp.Or(o.Threads, runtime.GOMAXPROCS(0)), runtime.GOMAXPROCS(0))
	o.Memory = cmp.Or(o.Memory, DefaultMemory)
	r := run{Universe: u, Options: o, kernel: kernel.Best(), grain: tiles.DefaultGrain, total: generations}
	return r.advance(ctx)
}

// A run is one call of Advance.
type run struct {
	*Universe
	Options
	kernel      kernel.Kernel
	grain       int
	total, done uint64
}

func (r *run) left() uint64 { return r.total - r.done }

func (r *run) report(generations uint64) {
	r.done += generations
	if r.Progress != nil {
		r.Progress(r.done)
	}
}

func (r *run) advance(ctx context.Context) error {
	if err := ctx.Err(); err != nil || r.total == 0 {
		return err
	}
	// Gliders could otherwise be flown out of an int64 by one call after another.
	if r.beyond {
		return ErrRange
	}
	var err error
	switch r.Engine {
	case Tiles:
		if err = r.toPlane(ctx); err == nil {
			err = r.runTiles(ctx, func(int) bool { return true })
		}
	case Hash:
		if err = r.toTree(ctx, math.MaxInt); err == nil {
			err = r.runHash(ctx, &account{unlimited: true})
		}
	default:
		err = r.runAuto(ctx)
	}
	if errors.Is(err, ErrMemory) {
		engine := map[Engine]string{Auto: "either engine", Tiles: "the tiles engine", Hash: "the hash engine"}[r.Engine]
		return fmt.Errorf("%w: at generation %d, %d bytes are too few for %s", err, r.done, r.Memory, engine)
	}
	if err != nil {
		return err
	}
	return r.checkRange()
}

// fitsPlane reports whether the tree's cells would fit in memory as tiles.
func (r *run) fitsPlane() bool {
	// A leaf seldom takes more than a block on each of the two grids.
	return 2*r.tree.Survey().Leaves <= float64(tiles.Capacity(r.Memory))
}

// toPlane hands the pattern to the tiles engine.
func (r *run) toPlane(ctx context.Context) error {
	if r.plane != nil {
		return nil
	}
	if err := r.checkRange(); err != nil {
		return err
	}
	if !r.fitsPlane() {
		return ErrMemory
	}
	plane, capacity, added := tiles.New(), tiles.Capacity(r.Memory), 0
	for s := range r.Strips() {
		plane.Add(s.X, s.Y, s.Bits)
		if added++; added%1024 != 0 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if plane.Blocks() > capacity {
			return ErrMemory
		}
	}
	r.plane, r.tree = plane, nil
	return nil
}

// toTree hands the pattern to the hash engine, unless it has more than so many
// different squares.
func (r *run) toTree(ctx context.Context, most int) error {
	if r.tree != nil {
		return nil
	}
	tree, most := hashlife.New(), min(most, hashlife.Capacity(r.Memory))
	tree.Add(r.plane.Patches(r.origin.X, r.origin.Y), func() bool { return tree.Size() <= most && ctx.Err() == nil })
	if err := ctx.Err(); err != nil {
		return err
	}
	if tree.Size() > most {
		return ErrMemory
	}
	r.plane, r.tree = nil, tree
	return nil
}

// runTiles runs the tiles engine to the end, or until proceed returns false on
// being told the visits of a round.
func (r *run) runTiles(ctx context.Context, proceed func(visits int) bool) error {
	going := true
	o := tiles.Options{Kernel: r.kernel, Threads: r.Threads, Capacity: tiles.Capacity(r.Memory), Grain: r.grain}
	o.Proceed = func(generations uint64, visits int) bool {
		r.report(generations)
		going = r.left() > 0 && proceed(visits)
		return going
	}
	for {
		err := r.plane.Run(ctx, min(r.left(), tiles.MaxSpan), o)
		if errors.Is(err, tiles.ErrFull) {
			return ErrMemory
		}
		if err != nil || !going {
			return err
		}
		if err := r.checkRange(); err != nil {
			return err
		}
	}
}

// runHash runs the hash engine to the end, or until the account is spent.
func (r *run) runHash(ctx context.Context, a *account) error {
	capacity := hashlife.Capacity(r.Memory)
	pace := pace{span: a.firstSpan(), total: r.total, capacity: capacity}
	for r.left() > 0 {
		if err := ctx.Err(); err != nil {
			return err
		}
		step, futures := min(pace.span, r.left()), 0
		a.open(step)
		err := r.tree.Advance(step, hashlife.Options{Kernel: r.kernel, Capacity: capacity, Proceed: func(more int) bool {
			futures += more
			return a.charge(more) && ctx.Err() == nil
		}})
		switch {
		case errors.Is(err, hashlife.ErrTooWide):
			return ErrRange
		case errors.Is(err, hashlife.ErrStopped):
			return ctx.Err()
		case errors.Is(err, hashlife.ErrFull) && step == 1:
			return ErrMemory
		case errors.Is(err, hashlife.ErrFull):
			pace.overflowed(step)
			continue
		}
		r.report(step)
		a.close()
		pace.finished(futures)
	}
	return nil
}
