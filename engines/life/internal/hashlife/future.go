package hashlife

import "github.com/rejudge/rejudge/engines/life/internal/kernel"

// pollEvery is how many futures are computed between looks at the outside world.
const pollEvery = 256

// A stepper computes futures until it is told to stop. From then on its results
// are worthless, and it remembers none of them.
type stepper struct {
	*store
	kernel  kernel.Kernel
	proceed func() bool
	work    int // futures computed
	stopped bool
}

// future returns the middle of a square after span generations, which is at
// most a quarter of its width.
func (s *stepper) future(id ID, level uint8, span uint64) ID {
	if id == dead {
		return dead
	}
	n := s.node(id)
	if span == 1<<(level-2) {
		if n.full != unknown {
			return n.full
		}
		result := s.compute(&n.quads, level, span)
		if !s.stopped {
			n.full = result
		}
		return result
	}
	if n.partialSpan == span {
		return n.partial
	}
	result := s.compute(&n.quads, level, span)
	if !s.stopped {
		n.partial, n.partialSpan = result, span
	}
	return result
}

func (s *stepper) compute(q *quads, level uint8, span uint64) ID {
	if s.work++; s.work%pollEvery == 0 && !s.stopped {
		s.stopped = !s.proceed()
	}
	if s.stopped {
		return dead
	}
	if level == leafLevel+1 {
		var middle kernel.Leaf
		s.kernel.Centre(&middle, s.leaf(q[0]), s.leaf(q[1]), s.leaf(q[2]), s.leaf(q[3]), int(span))
		return s.intern(&middle)
	}

	// Nine overlapping squares go half of the way, or wait if the span is short.
	level--
	half := uint64(1) << (level - 2)
	nw, ne, sw, se := &s.node(q[0]).quads, &s.node(q[1]).quads, &s.node(q[2]).quads, &s.node(q[3]).quads
	var a, b, c, d, e, f, g, h, i ID
	if span > half {
		span -= half
		north, west := s.join(nw[1], ne[0], nw[3], ne[2]), s.join(nw[2], nw[3], sw[0], sw[1])
		centre := s.join(nw[3], ne[2], sw[1], se[0])
		east, south := s.join(ne[2], ne[3], se[0], se[1]), s.join(sw[1], se[0], sw[3], se[2])
		a, b, c = s.future(q[0], level, half), s.future(north, level, half), s.future(q[1], level, half)
		d, e, f = s.future(west, level, half), s.future(centre, level, half), s.future(east, level, half)
		g, h, i = s.future(q[2], level, half), s.future(south, level, half), s.future(q[3], level, half)
	} else {
		a, b, c = s.middle(nw[0], nw[1], nw[2], nw[3]), s.middle(nw[1], ne[0], nw[3], ne[2]), s.middle(ne[0], ne[1], ne[2], ne[3])
		d, e, f = s.middle(nw[2], nw[3], sw[0], sw[1]), s.middle(nw[3], ne[2], sw[1], se[0]), s.middle(ne[2], ne[3], se[0], se[1])
		g, h, i = s.middle(sw[0], sw[1], sw[2], sw[3]), s.middle(sw[1], se[0], sw[3], se[2]), s.middle(se[0], se[1], se[2], se[3])
	}

	// The four squares that their middles make go the rest.
	a, c, g, i = s.join(a, b, d, e), s.join(b, c, e, f), s.join(d, e, g, h), s.join(e, f, h, i)
	return s.join(s.future(a, level, span), s.future(c, level, span), s.future(g, level, span), s.future(i, level, span))
}

// middle returns the middle of the square with these corners.
func (s *store) middle(nw, ne, sw, se ID) ID {
	switch all := nw | ne | sw | se; {
	case all == dead:
		return dead
	case all&leafBit == 0:
		return s.join(s.node(nw).quads[3], s.node(ne).quads[2], s.node(sw).quads[1], s.node(se).quads[0])
	}
	const west = 0x00FF00FF00FF00FF // of each row of a leaf
	a, b, c, d := s.leaf(nw), s.leaf(ne), s.leaf(sw), s.leaf(se)
	var middle kernel.Leaf
	for k := range middle {
		north, south := a[k]>>8&west|b[k]&west<<8, c[k]>>8&west|d[k]&west<<8
		middle[k] = north>>32 | south<<32
	}
	return s.intern(&middle)
}
