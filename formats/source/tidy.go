package source

import (
	"bytes"
	"io"
)

const (
	ctrlZ  = 0x1a
	escape = 0x1b
)

// tidier ends every line with LF, stops at a DOS end-of-file mark, and turns
// ISO-2022-JP into EUC-JP: the former spells kanji with ASCII bytes, so that a
// comment could otherwise seem to hold "*/" or a quote.
type tidier struct {
	r    io.Reader
	file Pos

	afterCR bool
	ended   bool   // a Ctrl-Z has been seen
	kanji   bool   // between ISO-2022-JP's shifts
	shift   []byte // the start of what may be such a shift
	ready   []byte
	err     error
}

func (t *tidier) Read(p []byte) (int, error) {
	for len(t.ready) == 0 && t.err == nil && len(p) > 0 {
		var n int
		n, t.err = t.r.Read(p)
		if t.isTidy(p[:n]) {
			return n, t.err
		}
		t.tidy(p[:n])
	}
	if len(t.ready) == 0 {
		return 0, t.err
	}
	n := copy(p, t.ready)
	t.ready = t.ready[n:]
	return n, nil
}

func (t *tidier) isTidy(text []byte) bool {
	return !t.afterCR && !t.ended && !t.kanji && len(t.shift) == 0 &&
		bytes.IndexByte(text, '\r') < 0 && bytes.IndexByte(text, ctrlZ) < 0 && bytes.IndexByte(text, escape) < 0
}

func (t *tidier) tidy(text []byte) {
	out := make([]byte, 0, len(text)+len(t.shift))
	for _, b := range text {
		afterCR := t.afterCR
		t.afterCR = b == '\r'
		if len(t.shift) > 0 {
			if t.continuesShift(b) {
				continue
			}
			out, t.shift = append(out, t.shift...), nil
		}
		switch {
		case t.ended && b > ' ':
			t.ready, t.err = out, t.file.Errorf("text follows a Ctrl-Z, the DOS end-of-file mark; remove the one or the other")
			return
		case t.ended, b == '\n' && afterCR:
		case b == ctrlZ:
			t.ended = true
		case b == escape:
			t.shift = append(t.shift, b)
		case b == '\r', b == '\n':
			out, t.kanji = append(out, '\n'), false
		case t.kanji && b > ' ':
			out = append(out, b|0x80)
		default:
			out = append(out, b)
		}
	}
	if t.err != nil {
		out, t.shift = append(out, t.shift...), nil
	}
	t.ready = out
}

// continuesShift takes b if it belongs to the shift sequence under way.
func (t *tidier) continuesShift(b byte) bool {
	switch string(t.shift[1:]) + string(rune(b)) {
	case "$", "(":
		t.shift = append(t.shift, b)
	case "$B", "$@", "(I":
		t.shift, t.kanji = nil, true
	case "(B", "(J":
		t.shift, t.kanji = nil, false
	default:
		return false
	}
	return true
}
