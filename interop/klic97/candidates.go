package klic97

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/rejudge/rejudge/engines/poker"
	"github.com/rejudge/rejudge/formats/kl1"
	"github.com/rejudge/rejudge/formats/source"
)

// maxNamed bounds the memory that candidates take while their values are awaited.
const maxNamed = 100_000

// A candidate is the board that counts in a poker answer: the last complete one.
type candidate struct {
	layout
	count  int     // of the complete candidates
	cutOff bool    // part of another follows it
	query  *layout // the deal, if the file quotes its query
	// remark is set if text with no cards follows it, such as "Terminated".
	remark bool
	// flaw is the first fault in any candidate, which may be an earlier one.
	flaw error
}

// readCandidate reads a poker answer: a stream of boards, a list of them, or
// the statement's bindings. Earlier candidates need only be terms, since the
// judges never looked at them.
func readCandidate(in *source.File) (candidate, error) { return readAnswerTo(nil, in) }

// readAnswerTo is readCandidate where the deal may be known.
func readAnswerTo(deal *poker.Deal, in *source.File) (candidate, error) {
	if isShortNotation(in.Head()) {
		return readShort(in)
	}
	watch := cardWatch{next: in.Start()}
	text := source.New(in.Name(), io.TeeReader(in, &watch), source.Options{Strict: in.Strict(), Warn: in.Warn})
	answer := pokerAnswer{in: text, deal: deal, named: map[string]kl1.Term{}}
	err := answer.read()
	if err == nil || errors.Is(err, kl1.ErrCutOff) {
		return answer.choose(err)
	}
	if _, inText := errors.AsType[*source.Error](err); !inText || in.Strict() {
		return candidate{}, err
	}

	// A run's log may end in words that are no part of the answer.
	last, bad := answer.choose(err)
	if bad != nil {
		return candidate{}, err
	}
	if _, err := io.Copy(io.Discard, text); err != nil {
		return candidate{}, err
	}
	if !watch.endsWith(last.layout) {
		return candidate{}, err
	}
	last.cutOff, last.remark = false, true
	return last, nil
}

// pokerAnswer is an answer being read.
type pokerAnswer struct {
	in    *source.File
	deal  *poker.Deal // may be nil
	query *layout
	flaw  error
	count int
	// recent ends with the latest candidate. It has earlier ones only while
	// the later are variables, which the file may never get as far as binding.
	recent []kl1.Term
	named  map[string]kl1.Term // each such variable, with its value once known
}

// read takes terms until the file ends, or one of them is at fault.
func (a *pokerAnswer) read() error {
	terms := kl1.NewReader(a.in)
	terms.OptionalPeriod = true
	for {
		term, err := terms.Read()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case errors.Is(err, kl1.ErrCutOff):
			if err := a.salvage(term); errors.Is(err, source.ErrLimit) {
				return err
			}
			return err
		case err != nil:
			return err
		}
		for _, part := range conjuncts(term) {
			if err := a.take(part); err != nil {
				return err
			}
		}
	}
}

func (a *pokerAnswer) take(term kl1.Term) error {
	if list, ok := pokerQuery(a.in, term); ok && a.query == nil && a.count == 0 {
		cards, err := decodeCards(a.in, list)
		a.query = &cards
		a.deal = cmp.Or(a.deal, (*poker.Deal)(&cards.board))
		return err
	}
	if name, value, ok := binding(term); ok {
		if _, awaited := a.named[name]; awaited {
			a.named[name] = value
			a.inspect(value)
			return nil
		}
		term = value
	}
	if term.Kind != kl1.List {
		return term.Pos.Errorf("%s: expected a list of cards, or a list of such lists", term.Excerpt())
	}
	if !holdsCandidates(term) {
		return a.add(term)
	}
	for element := range term.Elements() {
		if err := a.add(element); err != nil {
			return err
		}
	}
	return nil
}

// salvage takes what is whole in a term that the end of the file cuts off.
func (a *pokerAnswer) salvage(term kl1.Term) error {
	for _, part := range conjuncts(term) {
		list := part
		if _, value, ok := binding(part); ok {
			list = value
		}
		_, open := list.Tail()
		if list.Kind != kl1.List || open && !holdsCandidates(list) {
			break
		}
		if err := a.take(part); err != nil {
			return err
		}
	}
	return nil
}

// holdsCandidates tells a list of boards, or of their names, from a board.
func holdsCandidates(term kl1.Term) bool {
	if term.Kind != kl1.List {
		return false
	}
	for element := range term.Elements() {
		if element.Kind != kl1.List && element.Kind != kl1.Variable {
			return false
		}
	}
	return term.Len() > 0
}

func (a *pokerAnswer) add(term kl1.Term) error {
	switch {
	case term.Kind != kl1.Variable:
		a.recent = a.recent[:0]
		a.inspect(term)
	case max(len(a.named), len(a.recent)) >= maxNamed:
		return term.Pos.Limitf("an answer names at most %d candidates; write the boards themselves", maxNamed)
	default:
		a.named[term.Name] = kl1.Term{}
	}
	a.recent = append(a.recent, term)
	a.count++
	return nil
}

// inspect keeps the first fault in any candidate, to tell the entry's author.
func (a *pokerAnswer) inspect(term kl1.Term) {
	if a.flaw != nil {
		return
	}
	cards, err := decodeCards(a.in, term)
	if err != nil {
		a.flaw = err
	} else if fault := cards.fault(a.deal); fault != nil {
		a.flaw = fault
	}
}

// choose decodes the last complete candidate. If the file is cut off, cut says where.
func (a *pokerAnswer) choose(cut error) (candidate, error) {
	chosen := candidate{count: a.count, cutOff: cut != nil, query: a.query, flaw: a.flaw}
	for _, term := range slices.Backward(a.recent) {
		if term.Kind == kl1.Variable {
			variable := term
			if term = a.named[variable.Name]; term.Kind == 0 && cut == nil {
				return chosen, variable.Pos.Errorf("the candidate %s is never given a value", variable.Excerpt())
			}
		}
		if term.Kind != 0 {
			var err error
			chosen.layout, err = decodeCards(a.in, term)
			return chosen, err
		}
		chosen.count--
	}
	return chosen, cut
}
