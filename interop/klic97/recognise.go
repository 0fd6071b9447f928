package klic97

import (
	"bytes"
	"strings"

	"github.com/rejudge/rejudge/formats/pattern"
	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
)

func recogniseLife(head []byte) interop.Kind {
	text := opening(head)
	switch value, bound := cutBinding(text); {
	case isLifeCall(text):
		return inputOrRecord(head)
	case strings.HasPrefix(value, "[p("), value == "[]", value == "[].", bound && strings.HasPrefix(value, "[]"):
		return interop.Answer
	case pattern.Recognise(head) != pattern.Unknown:
		return interop.Input
	}
	return interop.Foreign
}

func isLifeCall(text string) bool {
	return startsWithCall(text, "life", "life") || startsWithCall(text, "life", "compute")
}

// recognisePoker calls a lone list of cards an input, though it would serve as
// a board or a stream of one candidate too.
func recognisePoker(head []byte) interop.Kind {
	text := opening(head)
	switch value, bound := cutBinding(text); {
	case startsWithCall(text, "solitaire", "poker"):
		return inputOrRecord(head)
	case strings.HasPrefix(value, "[[card("), bound && strings.HasPrefix(value, "[") && bytes.Contains(bytes.ToLower(head), []byte("card")):
		return interop.Answer
	case strings.HasPrefix(text, "[card("):
		if _, after, _ := bytes.Cut(withoutComments(head), []byte("]")); bytes.Contains(after, []byte("[")) {
			return interop.Answer
		}
		return interop.Input
	case isShortNotation(head):
		return interop.Input
	}
	return interop.Foreign
}

// inputOrRecord tells a query from a transcript, which has its answer too.
func inputOrRecord(head []byte) interop.Kind {
	if bytes.IndexByte(head, '=') >= 0 && bytes.IndexByte(withoutComments(head), '=') >= 0 {
		return interop.Record
	}
	return interop.Input
}

// startsWithCall looks for name(…), perhaps as a query. A title such as
// "Life (1997)" is no call: it closes its parenthesis, but not with a period.
func startsWithCall(text, module, name string) bool {
	text = strings.TrimLeft(text, "|?:-")
	arguments, found := strings.CutPrefix(strings.TrimPrefix(text, module+":"), name+"(")
	inside, after, closed := strings.Cut(arguments, ")")
	return found && (!closed || strings.Contains(inside, "[") || strings.HasPrefix(after, "."))
}

// cutBinding drops the "result=" from the start of an opening, if it is there.
func cutBinding(text string) (value string, found bool) {
	if value, found = strings.CutPrefix(strings.TrimLeft(text, "abcdefghijklmnopqrstuvwxyz0123456789_"), "="); found {
		return value, true
	}
	return text, false
}

// opening returns the start of a KL1 text in lower case, without its white
// space, comments and quotes. Two words keep a space between them.
func opening(head []byte) string {
	const enough = 80
	var text []byte
	parted := false
	for len(head) > 0 && len(text) < enough {
		c, width := source.Fold(head)
		if width == 0 {
			c, width = head[0], 1
		}
		if comment := commentLength(head); comment > 0 {
			c, width = ' ', comment
		}
		if c > ' ' && c != '\'' {
			if parted && len(text) > 0 && isWordByte(text[len(text)-1]) && isWordByte(c) {
				text = append(text, ' ')
			}
			text = append(text, c)
		}
		parted = c <= ' '
		head = head[width:]
	}
	return strings.ToLower(string(text))
}

func isWordByte(c byte) bool { return c == '_' || '0' <= c && c <= '9' || 'a' <= c|' ' && c|' ' <= 'z' }

// commentLength returns the length of the KL1 comment that text starts with, or 0.
func commentLength(text []byte) int {
	switch {
	case text[0] == '%':
		line, _, _ := bytes.Cut(text, []byte("\n"))
		return len(line)
	case bytes.HasPrefix(text, []byte("/*")):
		_, after, _ := bytes.Cut(text[2:], []byte("*/"))
		return len(text) - len(after)
	}
	return 0
}

func withoutComments(text []byte) []byte {
	var kept []byte
	for {
		i := bytes.IndexAny(text, "%/")
		if i < 0 {
			return append(kept, text...)
		}
		kept = append(kept, text[:i]...)
		text = text[i+max(1, commentLength(text[i:])):]
	}
}
