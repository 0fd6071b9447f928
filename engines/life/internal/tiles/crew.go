package tiles

import (
	"sync"
	"time"
)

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
