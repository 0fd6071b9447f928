package kl1

import (
	"errors"

	"github.com/rejudge/rejudge/formats/source"
)

// Visitor takes the elements of a list as they are read. An error from either
// function ends the reading.
type Visitor struct {
	// Pair, if not nil, takes each element that is Functor with two integers, such
	// as p(3,-4), and where it starts. Most never become a Term.
	Functor string
	Pair    func(x, y int64, at source.Pos) error
	// Other takes all the other elements.
	Other func(element Term) error
}

func (v *Visitor) takesPairs(functor string) bool { return v.Pair != nil && v.Functor == functor }

func (v *Visitor) visit(element Term) error {
	if element.isPair() && v.takesPairs(element.Name) {
		return v.Pair(element.Args[0].Int, element.Args[1].Int, element.Pos)
	}
	return v.Other(element)
}

// Stream is [Reader.Read] for lists of any length. The elements of each list that
// is not inside another go to the visitor, and that list is left empty in the term
// returned, with its tail if it has one. The visitor's errors are returned as they
// are.
func (r *Reader) Stream(v Visitor) (Term, error) {
	r.visitor = &v
	term, err := r.Read()
	r.visitor = nil
	if err == nil || errors.Is(err, ErrCutOff) {
		if refusal := v.drain(&term); refusal != nil {
			r.failure = refusal
			return Term{}, refusal
		}
	}
	return term, err
}

// drain empties the lists that could not be streamed: those written '.'(Head,Tail).
func (v *Visitor) drain(t *Term) error {
	for i := range t.Args {
		if err := v.drain(&t.Args[i]); err != nil {
			return err
		}
	}
	for element := range t.Elements() {
		if err := v.visit(element); err != nil {
			return err
		}
	}
	if t.list != nil {
		t.list = &list{tail: t.list.tail, end: t.list.end}
	}
	return nil
}
