package pattern

import (
	"fmt"
	"math/bits"

	"github.com/rejudge/rejudge/formats/source"
)

// gatherer packs the cells that a reader meets into strips. It keeps the first
// error, so that a reader need only ask for it now and then.
type gatherer struct {
	add   func(Strip) error
	strip Strip // being filled
	count int64 // of the cells passed on
	err   error
}

// moveTo makes the strip being filled the one that holds (x, y).
func (g *gatherer) moveTo(x, y int64) {
	if x&^63 != g.strip.X || y != g.strip.Y {
		g.flush()
		g.strip.X, g.strip.Y = x&^63, y
	}
}

// run adds length live cells, from (x, y) to the right.
func (g *gatherer) run(x, y, length int64) {
	for length > 0 && g.ok() {
		g.moveTo(x, y)
		taken := min(length, 64-x&63)
		g.strip.Bits |= (1<<uint64(taken) - 1) << (x & 63)
		x, length = x+taken, length-taken
	}
}

func (g *gatherer) flush() {
	if g.strip.Bits != 0 && g.ok() {
		g.count += int64(bits.OnesCount64(g.strip.Bits))
		g.err = g.add(g.strip)
	}
	g.strip.Bits = 0
}

func (g *gatherer) ok() bool { return g.err == nil && g.count <= maxCells }

// failure returns what has gone wrong so far, if anything, placed at at.
func (g *gatherer) failure(at source.Pos) error {
	switch {
	case g.ok():
		return nil
	case g.err != nil:
		return fmt.Errorf("%s: %w", at, g.err)
	}
	return at.Limitf("a pattern holds at most %d cells, unless it is a macrocell", maxCells)
}
