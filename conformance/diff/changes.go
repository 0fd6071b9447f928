package diff

import (
	"bytes"
	"io"
	"unicode"

	"github.com/rejudge/rejudge/formats/source"
)

// changes names the ways in which two spellings of one value differ.
func changes(want, got File) []string {
	a, b := want.describe(), got.describe()
	spacing, letterCase, other := compareLetters(a.body, b.body)
	var found []string
	for _, change := range []struct {
		name string
		seen bool
	}{
		{"encoding", !bytes.Equal(a.wrapping, b.wrapping)},
		{"line ends", a.carriageReturns != b.carriageReturns || a.finalNewline != b.finalNewline},
		{"spacing", spacing || a.finalSpace != b.finalSpace},
		{"case", letterCase},
		{"the final period", a.finalPeriod != b.finalPeriod},
		{"comments or spelling", other},
	} {
		if change.seen {
			found = append(found, change.name)
		}
	}
	if found == nil {
		return []string{"encoding or line ends"}
	}
	return found
}

// spelling is a file's text, and what lies around it.
type spelling struct {
	body            []byte
	wrapping        []byte // the first bytes, if they are not the text's own
	carriageReturns bool
	finalNewline    bool
	finalSpace      string
	finalPeriod     bool
}

func (f File) describe() spelling {
	text, _ := io.ReadAll(f.open(false)) // it has been read once without fault
	var s spelling
	if start := f.Bytes[:min(2, len(f.Bytes))]; !bytes.HasPrefix(text, start) && !bytes.Contains(start, []byte{'\r'}) {
		s.wrapping = start
	}
	s.carriageReturns = !bytes.HasPrefix(f.Bytes, []byte("\x1f\x8b")) && bytes.Contains(f.Bytes, []byte{'\r'})
	text, s.finalNewline = bytes.CutSuffix(source.FoldAll(text), []byte{'\n'})
	s.body = bytes.TrimRightFunc(text, unicode.IsSpace)
	s.finalSpace = string(text[len(s.body):])
	s.body, s.finalPeriod = bytes.CutSuffix(s.body, []byte{'.'})
	return s
}

// compareLetters walks two texts in step, as far as that is possible.
func compareLetters(a, b []byte) (spacing, letterCase, other bool) {
	blank := func(text []byte) bool { return len(text) > 0 && text[0] <= ' ' }
	for {
		same := commonPrefix(a, b)
		switch a, b = a[same:], b[same:]; {
		case blank(a):
			spacing, a = true, a[1:]
		case blank(b):
			spacing, b = true, b[1:]
		case len(a) > 0 && len(b) > 0 && max(a[0], b[0]) < 0x80 && bytes.EqualFold(a[:1], b[:1]):
			letterCase, a, b = true, a[1:], b[1:]
		default:
			return spacing, letterCase, len(a)+len(b) > 0
		}
	}
}
