package klic97

import (
	"github.com/rejudge/rejudge/engines/poker"
	"github.com/rejudge/rejudge/formats/source"
)

// maxRemark is how much text may be passed over after the last candidate.
const maxRemark = 64 << 10

// A cardWatch sees an answer go by, to tell whether what follows a candidate
// could be another, however damaged.
type cardWatch struct {
	next   source.Pos
	recent [len("card")]byte // in lower case
	last   source.Pos        // of the latest "[" or "card"
	tail   []byte            // the text since, up to maxRemark
}

func (w *cardWatch) Write(text []byte) (int, error) {
	for _, b := range text {
		w.recent = [...]byte{w.recent[1], w.recent[2], w.recent[3], b | ' '}
		if len(w.tail) < maxRemark {
			w.tail = append(w.tail, b)
		}
		switch {
		case b == '\n':
			w.next.Line, w.next.Column = w.next.Line+1, 0
		case b == '[':
			w.last, w.tail = w.next, w.tail[:0]
		case string(w.recent[:]) == "card":
			w.last, w.tail = w.next, w.tail[:0]
			w.last.Column -= len(w.recent) - 1
		}
		w.next.Column++
	}
	return len(text), nil
}

// endsWith reports whether no list or card, in either notation, follows a board.
func (w *cardWatch) endsWith(board layout) bool {
	for t := range tokens(w.tail, w.last) {
		if _, isCard := t.card(); isCard {
			return false
		}
	}
	return w.last == board.places[poker.Size-1] && len(w.tail) < maxRemark
}
