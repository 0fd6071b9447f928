package diff

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"unicode"

	"github.com/rejudge/rejudge/formats"
	"github.com/rejudge/rejudge/formats/kl1"
	"github.com/rejudge/rejudge/formats/lisp"
	"github.com/rejudge/rejudge/formats/source"
)

// mismatch is the first pair of values that differ.
type mismatch struct{ want, got Place }

// badAnswer is an error from the file under test, not from the reference.
type badAnswer struct{ error }

func (b badAnswer) Unwrap() error { return b.error }

var comparers = map[formats.Syntax]func(ctx context.Context, want, got *source.File) (*mismatch, error){
	formats.KL1:     terms.compare,
	formats.Lisp:    forms.compare,
	formats.Words:   words.compare,
	formats.Pattern: comparePatterns,
}

// stream describes a syntax whose files are sequences of values.
type stream[T any] struct {
	reader     func(*source.File) (read func() (T, error))
	difference func(a, b T) (inA, inB T, differ bool)
	place      func(T) Place
}

var terms = stream[kl1.Term]{
	reader:     termReader,
	difference: kl1.Difference,
	place:      func(t kl1.Term) Place { return Place{t.Pos, t.Excerpt()} },
}

var forms = stream[lisp.Form]{
	reader:     func(in *source.File) func() (lisp.Form, error) { return lisp.NewReader(in).Read },
	difference: lisp.Difference,
	place:      func(f lisp.Form) Place { return Place{f.Pos(), f.Excerpt()} },
}

var words = stream[Place]{
	reader:     wordReader,
	difference: func(a, b Place) (Place, Place, bool) { return a, b, !strings.EqualFold(a.Text, b.Text) },
	place:      func(word Place) Place { return Place{word.Pos, source.Excerpt(word.Text)} },
}

func (s stream[T]) compare(ctx context.Context, want, got *source.File) (*mismatch, error) {
	end := func(in *source.File) Place { return Place{source.Pos{File: in.Name()}, "the end of the file"} }
	readWant, readGot := s.reader(want), s.reader(got)
	for ctx.Err() == nil {
		a, err := readWant()
		wantEnded := errors.Is(err, io.EOF)
		if err != nil && !wantEnded {
			return nil, err
		}
		b, err := readGot()
		switch gotEnded := errors.Is(err, io.EOF); {
		case err != nil && !gotEnded:
			return nil, badAnswer{err}
		case wantEnded && gotEnded:
			return nil, nil
		case wantEnded:
			return &mismatch{end(want), s.place(b)}, nil
		case gotEnded:
			return &mismatch{s.place(a), end(got)}, nil
		}
		if a, b, differ := s.difference(a, b); differ {
			return &mismatch{s.place(a), s.place(b)}, nil
		}
	}
	return nil, ctx.Err()
}

// termReader takes the statement's Result = [...] for the list alone.
func termReader(in *source.File) func() (kl1.Term, error) {
	reader := kl1.NewReader(in)
	return func() (kl1.Term, error) {
		term, err := reader.Read()
		if err == nil && term.Is("=", 2) && term.Args[0].Kind == kl1.Variable && term.Args[0].Name == "Result" {
			return term.Args[1], nil
		}
		return term, err
	}
}

func wordReader(in *source.File) func() (Place, error) {
	text, err := in.ReadAll()
	at := in.Start()
	return func() (Place, error) {
		if err != nil {
			return Place{}, err
		}
		rest := bytes.TrimLeftFunc(text, unicode.IsSpace)
		if len(rest) == 0 {
			return Place{}, io.EOF
		}
		size := bytes.IndexFunc(rest, unicode.IsSpace)
		if size < 0 {
			size = len(rest)
		}
		word := Place{at.After(text[:len(text)-len(rest)]), string(rest[:size])}
		at, text = word.Pos.After(rest[:size]), rest[size:]
		return word, nil
	}
}
