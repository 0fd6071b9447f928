package tiles

import (
	"sync"
	"time"

	"github.com/rejudge/rejudge/engines/life/internal/kernel"
)

// DefaultGrain is a good [Options.Grain].
const DefaultGrain = 64

// Options steer [Plane.Run].
type Options struct {
	Kernel  kernel.Kernel
	Threads int
	// Grain is the fewest active blocks that are worth a thread.
	Grain int
	// Proceed is called after each round of steps, with the generations that it
	// took and the blocks that its busiest thread computed. False ends the run.
	Proceed func(generations uint64, visits int) bool
}

// A round is some steps that all bands take without a pause.
type round struct {
	kernel      kernel.Kernel
	steps       int
	generations int   // in each step
	parity      int64 // of the rows that the first step computes
	wakeAll     bool
	sweep       bool
}

func (b *band) play(r round) {
	b.visits, b.waited = 0, 0
	if r.sweep {
		b.sweep()
	}
	if r.wakeAll {
		b.wakeAll(r.parity)
		b.swept = b.count()
	}
	for i := range int64(r.steps) {
		b.step(r.kernel, r.generations, (r.parity+i)&1)
	}
}

// Run advances the plane until the generations are done or o.Proceed stops it.
func (p *Plane) Run(generations uint64, o Options) {
	var threads crew
	defer threads.dismiss()
	for generations > 0 {
		done, visits := p.skip(generations), 0
		if done == 0 {
			r := p.plan(generations, &o)
			start := time.Now()
			var waited time.Duration
			if visits, waited = threads.play(p.bands, r); len(p.bands) > 1 {
				p.governor.observe(len(p.bands), time.Since(start), waited)
			}
			p.parity = (p.parity + int64(r.steps)) & 1
			p.steps += r.steps
			done = uint64(r.steps * r.generations)
		}
		generations -= done
		if !o.Proceed(done, visits) {
			return
		}
	}
}

// skip returns how many of the generations would change nothing, because every
// block is asleep.
func (p *Plane) skip(generations uint64) uint64 {
	if p.unsure > 0 || p.Active() > 0 {
		return 0
	}
	return generations - generations%(2*kernel.BlockGenerations)
}

// plan readies the bands for the next round.
func (p *Plane) plan(generations uint64, o *Options) round {
	r := round{kernel: o.Kernel, steps: 1, generations: kernel.BlockGenerations, parity: p.parity ^ 1}
	switch {
	case generations < kernel.BlockGenerations:
		// What sleeps has only been shown to repeat under whole steps.
		r.generations, r.wakeAll, p.unsure = int(generations), true, 2
	case p.unsure > 0:
		r.wakeAll = true
		p.unsure--
	}
	active := p.Active()
	if p.steps == 0 {
		return r
	}
	p.balance(p.governor.bands(len(p.bands), active, o))
	for _, b := range p.bands {
		r.sweep = r.sweep || b.littered()
	}
	if !r.wakeAll {
		// A round is about a millisecond: long enough to hide the pause after
		// it, and short enough to follow the work as it moves.
		const visitsPerRound, mostSteps = 1 << 14, 256
		steps := min(visitsPerRound*len(p.bands)/(active+1)+1, mostSteps, p.steps)
		r.steps = int(min(uint64(steps), generations/kernel.BlockGenerations))
	}
	return r
}

// A crew is the goroutines that play all bands but the first.
type crew struct {
	workers []worker
	running sync.WaitGroup
}

type worker struct {
	start chan task
	done  chan struct{}
}

type task struct {
	band *band // nil to stop
	round
}

func (w worker) serve() {
	for t, _ := await(w.start); t.band != nil; t, _ = await(w.start) {
		t.band.play(t.round)
		w.done <- struct{}{}
	}
}

// play returns the most visits that one band made, and the time that all waited.
func (c *crew) play(bands []*band, r round) (visits int, waited time.Duration) {
	for i, b := range bands[1:] {
		if i == len(c.workers) {
			w := worker{make(chan task, 1), make(chan struct{}, 1)}
			c.workers = append(c.workers, w)
			c.running.Go(w.serve)
		}
		c.workers[i].start <- task{b, r}
	}
	bands[0].play(r)
	for _, w := range c.workers[:len(bands)-1] {
		_, wait := await(w.done)
		waited += wait
	}
	for _, b := range bands {
		visits, waited = max(visits, b.visits), waited+b.waited
	}
	return visits, waited
}

func (c *crew) dismiss() {
	for _, w := range c.workers {
		w.start <- task{}
	}
	c.running.Wait()
}
