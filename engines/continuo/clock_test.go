package continuo

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

// think plays Best's turns on a fake clock, overrunning each by a delay, and
// returns the time taken.
func think(c *clock, seats int, delay time.Duration) time.Duration {
	began := time.Now()
	for laid := 0; laid < DeckSize; laid += seats {
		c.start(laid)
		time.Sleep(time.Until(c.allow(timeShares(laid)).Deadline) + delay)
		c.stop()
	}
	return time.Since(began)
}

func TestClockKeepsTheGamesTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := clock{options: Options{Time: 5 * time.Second}}
		for _, seats := range []int{1, 1, 2, 5} {
			for _, delay := range []time.Duration{0, 30 * time.Millisecond} {
				taken := think(&c, seats, delay)
				assert.LessOrEqual(t, taken, c.options.Time)
				assert.Greater(t, taken, c.options.Time*9/10/time.Duration(seats))
			}
		}
	})
}
