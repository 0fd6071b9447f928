package search

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestClockStopsSoonerAfterAStall(t *testing.T) {
	start := time.Now()
	at := func(ms int) time.Time { return start.Add(time.Duration(ms) * time.Millisecond) }
	stopsAt := func(stall int) int {
		c, ms := clock{deadline: at(100), read: start}, stall
		for !c.expired(at(ms)) {
			ms++
		}
		return ms
	}
	assert.Equal(t, 98, stopsAt(1))
	assert.Equal(t, 60, stopsAt(20))
	assert.Equal(t, 40, stopsAt(40))

	endless := clock{read: start}
	assert.False(t, endless.expired(at(1e6)))
}
