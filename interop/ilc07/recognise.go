package ilc07

import (
	"bytes"
	"strings"

	"github.com/rejudge/rejudge/engines/continuo"
	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
)

// window is how much of a file, after its opening comments, tells its kind.
const window = 16 << 10

// recognise goes by tokens rather than forms, so that a faulty or cut-off file
// still finds its reader.
func recognise(head []byte) interop.Kind {
	c := cursor{text: head}
	if c.skipBlanks(); c.at > 0 && head[c.at-1] == '\x1b' {
		c.at-- // it starts a colour, which is scrubbed whole
	}
	text := source.FoldAll(c.rest()[:min(len(c.rest()), window)])
	// Most files are other games': spare them the scrubbing.
	if !startsGame(text) && !hasMove(text) && !hasCall(text) {
		return interop.Foreign
	}
	text = bytes.Clone(text)
	scrub(text)
	if !startsGame(text) {
		return interop.Foreign
	}
	var cards, moves bool
	for c = (cursor{text: text}); c.at < len(text) && (!cards || !moves); {
		token := c.next()
		cards = cards || isColours(string(bytes.Trim(token, `:"`))) || bytes.EqualFold(token, []byte(opSeats)) ||
			bytes.EqualFold(token, []byte(opPlay)) && isSoleArgument(c)
		moves = moves || string(token) == "(" && startsMove(c)
	}
	switch {
	case cards && moves:
		return interop.Record
	case moves:
		return interop.Answer
	}
	return interop.Input
}

// isSoleArgument reports whether a keyword and a closing bracket come next.
func isSoleArgument(c cursor) bool {
	return bytes.HasPrefix(c.next(), []byte(":")) && string(c.next()) == ")"
}

func hasCall(text []byte) bool {
	text = bytes.ToLower(text)
	return bytes.Contains(text, []byte("(play")) || bytes.Contains(text, []byte("(clear")) || bytes.Contains(text, []byte("'play"))
}

func hasMove(text []byte) bool {
	for found := true; found; {
		if _, text, found = bytes.Cut(text, []byte("(")); startsMove(cursor{text: text[:min(len(text), sample)]}) {
			return true
		}
	}
	return false
}

// startsMove reports whether two numbers come next, as they do inside a move.
func startsMove(c cursor) bool {
	x := c.next()
	return isNumeric(x) && isNumeric(c.next())
}

func isNumeric(token []byte) bool {
	digits := bytes.TrimLeft(token, "+-")
	return len(digits) > 0 && '0' <= digits[0] && digits[0] <= '9'
}

// startsGame reports whether the first word of text is a card, a call or a move.
func startsGame(text []byte) bool {
	bracketed := false
	for c := (cursor{text: text}); ; {
		before := c
		switch word := c.word(); word {
		case "(":
			bracketed = true
		case "'", "#", "NIL", "QUOTE", "=>":
		case opClear, opPlay, opObserve, opSeats:
			return bracketed
		default:
			name, isKeyword := strings.CutPrefix(word, ":")
			switch {
			case isColours(strings.Trim(name, `"`)), isKeyword && name != "" && 'A' <= name[0] && name[0] <= 'Z':
				return true
			case !bracketed && !resemblesCard(name):
				return false
			}
			// A faulty first card shows by the second.
			return startsMove(before) || isCode(word, word) && hasCall(text) || isColours(strings.TrimPrefix(c.word(), ":"))
		}
	}
}

// resemblesCard holds for a word that is one slip from a card's letters, and so
// must not be skipped as a title.
func resemblesCard(word string) bool {
	colours := 0
	for _, colour := range []string{"R", "G", "B", "Y"} {
		colours += strings.Count(word, colour)
	}
	return colours >= max(continuo.Side, len(word))-1 && len(word) <= continuo.Side+1
}
