package kl1

import (
	"math"
	"strconv"
)

// print prints a term as builtin:print does.
func (p *printer) print(t *Term) {
	switch t.Kind {
	case Atom, Variable:
		p.text = append(p.text, t.Name...)
	case Integer:
		p.text = strconv.AppendInt(p.text, t.Int, 10)
	case Float:
		if math.IsInf(t.Float, 0) {
			p.text = append(p.text, infinity(t.Float)...)
		} else {
			p.text = strconv.AppendFloat(p.text, t.Float, 'f', 6, 64)
		}
	case String:
		p.quoteString(t.Name, Print)
	case Vector:
		p.parts('{', t.Args, Print)
	case List:
		p.list(t, Print)
	case Compound:
		name := t.Name
		if name == nilName {
			name = "(null)" // KLIC has no name for it, and this is what C prints for none.
		}
		p.text = append(p.text, name...)
		p.parts('(', t.Args, Print)
	}
}
