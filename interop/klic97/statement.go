package klic97

import (
	"errors"
	"io"
	"strings"

	"github.com/rejudge/rejudge/formats/kl1"
	"github.com/rejudge/rejudge/formats/source"
)

// The statement shows an input as a query, ?- module:goal(…), and an answer as
// bindings, Result = …. This file takes those wrappings off.

// goal returns a query without its prompt and its module.
func goal(term kl1.Term, module string) kl1.Term {
	if term.Is("?-", 1) || term.Is(":-", 1) {
		term = term.Args[0]
	}
	if term.Is(":", 2) && strings.EqualFold(term.Args[0].Name, module) {
		term = term.Args[1]
	}
	return term
}

// isCall is [kl1.Term.Is] in any letter case, unless the file is strict.
func isCall(in *source.File, term kl1.Term, name string, arity int) bool {
	return term.Kind == kl1.Compound && len(term.Args) == arity && word(in, term.Name) == name
}

// word returns a name as it is to be understood.
func word(in *source.File, name string) string {
	if in.Strict() {
		return name
	}
	return strings.ToLower(name)
}

// binding takes Name = Value apart. The statement has "yields:" before one.
func binding(term kl1.Term) (name string, value kl1.Term, ok bool) {
	if term.Is(":", 2) && term.Args[0].Is("yields", 0) {
		term = term.Args[1]
	}
	if !term.Is("=", 2) || term.Args[0].Kind != kl1.Variable && term.Args[0].Kind != kl1.Atom {
		return "", kl1.Term{}, false
	}
	return term.Args[0].Name, term.Args[1], true
}

// conjuncts takes A, B, C apart.
func conjuncts(term kl1.Term) []kl1.Term {
	var terms []kl1.Term
	for ; term.Is(",", 2); term = term.Args[1] {
		terms = append(terms, term.Args[0])
	}
	return append(terms, term)
}

// checkList refuses what is not a list, or is one with an open end.
func checkList(term kl1.Term, ofWhat string) error {
	if term.Kind != kl1.List {
		return term.Pos.Errorf("%s: expected a list of %s", term.Excerpt(), ofWhat)
	}
	if tail, open := term.Tail(); open {
		return tail.Pos.Errorf("the list of %s ends in |%s; it must be complete", ofWhat, tail.Excerpt())
	}
	return nil
}

// checkInputEnd lets nothing follow an input but its answer, as in a transcript.
func checkInputEnd(terms *kl1.Reader) error {
	for {
		term, err := terms.Stream(kl1.Visitor{
			Functor: "p",
			Pair:    func(_, _ int64, _ source.Pos) error { return nil },
			Other:   func(kl1.Term) error { return nil },
		})
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if _, _, ok := binding(conjuncts(term)[0]); !ok {
			return term.Pos.Errorf("a second term follows the input; put each input in a file of its own")
		}
	}
}
