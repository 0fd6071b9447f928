package kl1

import (
	"strings"

	"github.com/rejudge/rejudge/formats/source"
)

// primary reads an item that is a term by itself.
func (r *resolver) primary(it *item) (Term, error) {
	first := &r.tokens[it.Pos.Offset]
	switch first.class {
	case '|':
		return newAtom("|", first.term.Pos), nil
	case stringToken:
		return r.joinStrings(it)
	case '(', '[', '{':
		key := attempt{index: it.Pos.Offset}
		read, ok := r.known[key]
		if !ok {
			read.term, read.err = r.bracketed(it, first)
			r.known[key] = read
		}
		return read.term, read.err
	}
	return first.term, nil
}

func (r *resolver) joinStrings(it *item) (Term, error) {
	joined := r.tokens[it.Pos.Offset]
	var text strings.Builder
	for i := range it.Strings {
		if text.WriteString(r.tokens[it.Pos.Offset+i].term.Name); text.Len() > source.MaxToken {
			return Term{}, tooLong(&joined)
		}
	}
	joined.term.Name = text.String()
	return joined.term, nil
}

func (r *resolver) bracketed(it *item, opener *token) (Term, error) {
	switch {
	case it.Group != nil:
		return r.whole(it.Group.joined(), maxPriority, `an operator or ")"`)
	case it.List != nil:
		return r.list(it.List, opener.term.Pos)
	case it.Vector != nil:
		elements, err := r.arguments(it.Vector, `"," or "}"`)
		return Term{Kind: Vector, Args: elements, Pos: opener.term.Pos}, err
	}
	return Term{Kind: Vector, Pos: opener.term.Pos}, nil
}

func (r *resolver) arguments(s *sequence, expected string) ([]Term, error) {
	key := attempt{index: s.EndPos.Offset}
	read, ok := r.known[key]
	for i := 0; !ok && read.err == nil && i < len(s.Phrases); i++ {
		var arg Term
		arg, read.err = r.whole(s.row(i), argPriority, expected)
		read.term.Args = append(read.term.Args, arg)
	}
	r.known[key] = read
	return read.term.Args, read.err
}

func (r *resolver) list(s *sequence, start source.Pos) (Term, error) {
	var b listBuilder
	for i := range s.Phrases {
		in := s.row(i)
		read, expected := r.term(in, 0, argPriority), `",", "|" or "]"`
		b.add(&read.term)
		if read.err == nil && r.token(in, read.next).class == '|' {
			read, expected = r.term(in, read.next+1, argPriority), `"]"`
			b.endWith(read.term)
			if after := r.token(in, read.next); read.err == nil && after.class == ',' {
				read.err = after.unexpected(expected)
			}
		}
		if err := r.finished(in, read, expected); err != nil {
			return Term{}, err
		}
	}
	return b.finish(start, r.tokens[s.EndPos.Offset].term.Pos), nil
}
