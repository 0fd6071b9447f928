package lisp

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/rejudge/rejudge/formats/source"
)

// Style is a way of printing forms. Its value is its name on the command line,
// and the empty Style is [Prin1].
type Style string

// The styles. The last three are prin1 with *print-pretty* true, which fills
// lines of 80 columns and writes (QUOTE A) as 'A.
const (
	Prin1 Style = "prin1" // on one line
	Print Style = "print" // a newline, then as Prin1, then a space
	SBCL  Style = "sbcl"
	ECL   Style = "ecl"
	CLISP Style = "clisp"
)

func (s Style) check() error {
	switch s {
	case "", Prin1, Print, SBCL, ECL, CLISP:
		return nil
	}
	return fmt.Errorf("%q is not a style of Lisp; use prin1, print, sbcl, ecl or clisp", string(s))
}

// Write prints a form in a style, with no newline after it.
func Write(out io.Writer, form Form, style Style) error {
	if err := style.check(); err != nil {
		return err
	}
	buffered := bufio.NewWriter(out)
	if err := write(buffered, form, style); err != nil {
		return err
	}
	return buffered.Flush()
}

func write(out *bufio.Writer, form Form, style Style) (err error) {
	switch style {
	case SBCL, ECL, CLISP:
		return wrap(out, form, style)
	case Print:
		_, err = fmt.Fprintf(out, "\n%s ", form.text())
	default:
		_, err = out.Write(form.text())
	}
	return err
}

// Format prints every form of in, each followed by a newline unless the style
// is [Print], which puts one before it. If a form is faulty, those before it
// are still printed.
func Format(out io.Writer, in *source.File, style Style) error {
	if err := style.check(); err != nil {
		return err
	}
	buffered := bufio.NewWriter(out)
	err := format(buffered, in, style)
	if flushed := buffered.Flush(); err == nil {
		err = flushed
	}
	return err
}

func format(out *bufio.Writer, in *source.File, style Style) error {
	reader := NewReader(in)
	for count := 0; ; count++ {
		form, err := reader.Read()
		if errors.Is(err, io.EOF) {
			if count == 0 {
				return in.Start().Errorf("the file holds no form; expected Lisp data")
			}
			return nil
		}
		if err == nil {
			err = write(out, form, style)
		}
		if err == nil && style != Print {
			err = out.WriteByte('\n')
		}
		if err != nil {
			return err
		}
	}
}
