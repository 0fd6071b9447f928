package tiles

import (
	"sync"
	"time"
)

// A crew is the goroutines that work on all bands but the first. Each keeps to
// one band, which therefore stays in its processor's cache.
type crew struct {
	workers []worker
	running sync.WaitGroup
}

type worker struct {
	start chan func(band int) // nil to stop
	done  chan struct{}
}

func (w worker) serve(band int) {
	for job, _ := await(w.start); job != nil; job, _ = await(w.start) {
		job(band)
		w.done <- struct{}{}
	}
}

// hire sees that there are goroutines for so many bands.
func (c *crew) hire(bands int) {
	for band := len(c.workers) + 1; band < bands; band++ {
		w := worker{make(chan func(int), 1), make(chan struct{}, 1)}
		c.workers = append(c.workers, w)
		c.running.Go(func() { w.serve(band) })
	}
}

// each does a job for so many bands at once. It returns how long the first band
// then waited for the rest.
func (c *crew) each(bands int, job func(band int)) (waited time.Duration) {
	c.hire(bands)
	for _, w := range c.workers[:bands-1] {
		w.start <- job
	}
	job(0)
	for _, w := range c.workers[:bands-1] {
		_, wait := await(w.done)
		waited += wait
	}
	return waited
}

// dismiss ends the goroutines. The crew makes new ones if it is used again.
func (c *crew) dismiss() {
	for _, w := range c.workers {
		w.start <- nil
	}
	c.running.Wait()
	c.workers = nil
}
