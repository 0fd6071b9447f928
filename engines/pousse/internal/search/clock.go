package search

import (
	"context"
	"time"
)

// clock keeps one thread to a deadline, also on a machine so loaded that the
// thread must often wait for a core.
type clock struct {
	deadline time.Time // zero if there is none
	read     time.Time
	stall    time.Duration // the longest gap between two readings
}

func newClock(ctx context.Context) clock {
	deadline, _ := ctx.Deadline()
	return clock{deadline: deadline, read: time.Now()}
}

// expired reports whether it is time to stop. A thread that has been kept
// waiting expects the same twice more: before it stops, and before it is heard.
func (c *clock) expired(now time.Time) bool {
	c.stall, c.read = max(c.stall, now.Sub(c.read)), now
	return !c.deadline.IsZero() && c.deadline.Sub(now) <= 2*c.stall
}
