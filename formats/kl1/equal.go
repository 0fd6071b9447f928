package kl1

import "slices"

// Equal reports whether two terms have the same value, wherever and however
// they were written. Variables are equal if their names are.
func Equal(a, b Term) bool {
	inA, _ := difference(&a, &b)
	return inA == nil
}

// Difference finds the first place where two terms differ, and returns what each
// has there. A compound of atomic arguments, such as p(1,2), is returned whole.
// Where one list ends before the other, it is stood for by its tail: usually an
// empty list, placed at the closing bracket.
func Difference(a, b Term) (inA, inB Term, differ bool) {
	x, y := difference(&a, &b)
	if x == nil {
		return Term{}, Term{}, false
	}
	return *x, *y, true
}

func difference(a, b *Term) (inA, inB *Term) {
	if !sameHead(a, b) {
		return a, b
	}
	if a.Kind == List {
		return listDifference(a, b)
	}
	for i := range a.Args {
		if inA, inB = difference(&a.Args[i], &b.Args[i]); inA == nil {
			continue
		}
		if a.isFlat() && b.isFlat() {
			return a, b
		}
		return inA, inB
	}
	return nil, nil
}

func sameHead(a, b *Term) bool {
	return a.Kind == b.Kind && a.Int == b.Int && a.Float == b.Float && a.Name == b.Name && len(a.Args) == len(b.Args)
}

func listDifference(a, b *Term) (inA, inB *Term) {
	x, y := a.cursor(), b.cursor()
	for {
		switch moreA, moreB := x.next(), y.next(); {
		case moreA && moreB:
			if inA, inB = difference(&x.term, &y.term); inA != nil {
				return inA, inB
			}
		case moreA:
			return &x.term, b.ending()
		case moreB:
			return a.ending(), &y.term
		default:
			endA, endB := a.ending(), b.ending()
			if endA.Kind == List && endB.Kind == List {
				return nil, nil
			}
			return difference(endA, endB)
		}
	}
}

// ending returns what follows the last element of a list.
func (t *Term) ending() *Term {
	switch {
	case t.list == nil:
		return t
	case t.list.tail != nil:
		return t.list.tail
	}
	return &Term{Kind: List, Pos: t.list.end}
}

// isFlat reports whether t is a compound of atomic arguments.
func (t *Term) isFlat() bool {
	return t.Kind == Compound && !slices.ContainsFunc(t.Args, func(arg Term) bool { return arg.Kind >= Compound })
}
