package life

import "github.com/rejudge/rejudge/engines/life/internal/hashlife"

// A pace cuts a run of HashLife into spans. It gains most from long ones, but
// reports no progress within one, and cannot collect garbage there. So spans
// grow while they go well.
type pace struct {
	span, total uint64
	capacity    int
	wary        int // spans to finish before trying a longer one
}

// finished takes note of a span that took so many futures.
func (p *pace) finished(futures int) {
	const (
		quick = 1 << 18 // futures that nobody would notice waiting for
		parts = 64      // that a slow run is cut into
	)
	switch {
	case p.wary > 0:
		p.wary--
	case futures < min(quick, p.capacity/16):
		p.span *= 4
	case futures < quick || p.span < p.total/parts:
		p.span *= 2
	}
	p.span = min(p.span, hashlife.MaxSpan)
}

// overflowed takes note of a span, longer than one generation, that ran out of memory.
func (p *pace) overflowed(span uint64) {
	for p.span >= span {
		p.span /= 2
	}
	p.wary = 8
}
