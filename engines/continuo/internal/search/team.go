package search

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// Team is one ranker for each thread of a search. Their boards must hold the
// same position when a search starts, and do so again when it ends.
type Team []*Ranker

// Limit ends a search: after about Work evaluations for each move to be
// chosen if that is positive, and otherwise at Deadline.
type Limit struct {
	Work     int
	Deadline time.Time
}

// late reports whether a search must stop at once. It asks the clock rather
// than a timer, which a busy process serves late.
func (l Limit) late(ctx context.Context) bool {
	return ctx.Err() != nil || l.Work <= 0 && !time.Now().Before(l.Deadline)
}

// used returns the part of the limit that a search for one move has used.
func (l Limit) used(began time.Time, evaluated int) float64 {
	if l.Work > 0 {
		return float64(evaluated) / float64(l.Work)
	}
	return float64(time.Since(began)) / float64(max(l.Deadline.Sub(began), 1))
}

// roughWork guesses how many evaluations the limit allows one thread.
func (l Limit) roughWork() int {
	if l.Work > 0 {
		return l.Work
	}
	const evaluation = 15 * time.Microsecond
	return int(max(time.Until(l.Deadline), 0) / evaluation)
}

// each shares the jobs from 0 to n-1 among the team, and waits for them.
// A ranker takes its jobs in rising order.
func (t Team) each(n int, do func(r *Ranker, job int)) {
	var taken atomic.Int64
	work := func(r *Ranker) {
		for job := taken.Add(1); job <= int64(n); job = taken.Add(1) {
			do(r, int(job-1))
		}
	}
	var helpers sync.WaitGroup
	for _, r := range t[1:max(1, min(n, len(t)))] {
		helpers.Go(func() { work(r) })
	}
	work(t[0])
	helpers.Wait()
}

// evaluated counts the positions that the team has ever evaluated.
func (t Team) evaluated() int {
	total := 0
	for _, r := range t {
		total += r.evaluated
	}
	return total
}
