package ilc07

import (
	"bytes"
	"strings"

	"github.com/rejudge/rejudge/formats/source"
)

// A cursor steps through text that the data reader would refuse: source code
// and Lisp sessions. It knows only where tokens and forms end.
type cursor struct {
	text []byte
	at   int
}

func (c *cursor) rest() []byte { return c.text[c.at:] }

func (c *cursor) has(prefix string) bool { return bytes.HasPrefix(c.rest(), []byte(prefix)) }

// lineEnd returns the index of the next newline, or the length of the text.
func (c *cursor) lineEnd() int {
	if n := bytes.IndexByte(c.rest(), '\n'); n >= 0 {
		return c.at + n
	}
	return len(c.text)
}

// skipSpaces stays on the line.
func (c *cursor) skipSpaces() {
	for c.at < len(c.text) {
		if b := c.text[c.at]; b <= ' ' && b != '\n' {
			c.at++
		} else if meant, width := source.Fold(c.rest()); meant == ' ' {
			c.at += width
		} else {
			return
		}
	}
}

// skipBlanks passes white space and comments.
func (c *cursor) skipBlanks() {
	for c.skipSpaces(); c.at < len(c.text); c.skipSpaces() {
		switch b := c.text[c.at]; {
		case b == '\n':
			c.at++
		case b == ';':
			c.at = c.lineEnd()
		case b == '#' && c.has("#|"):
			c.skipComment()
		default:
			return
		}
	}
}

func (c *cursor) skipComment() {
	for depth := 0; c.at < len(c.text); {
		switch {
		case c.has("#|"):
			c.at, depth = c.at+2, depth+1
		case c.has("|#"):
			if c.at, depth = c.at+2, depth-1; depth == 0 {
				return
			}
		default:
			c.at++
		}
	}
}

// next returns a bracket, a quote mark, #+, #-, a string or a word. It is empty
// at the end of the text.
func (c *cursor) next() []byte {
	c.skipBlanks()
	start := c.at
	switch {
	case c.at == len(c.text):
	case c.text[c.at] == '"':
		c.skipDelimited()
	case isTerminator(c.text[c.at]):
		c.at++
	case c.text[c.at] == '#' && (c.has("#+") || c.has("#-") || c.has("#'")):
		c.at += 2
	default:
		for c.at < len(c.text) && c.text[c.at] > ' ' && !isTerminator(c.text[c.at]) {
			switch c.text[c.at] {
			case '|':
				c.skipDelimited()
			case '\\':
				c.at = min(c.at+2, len(c.text))
			default:
				c.at++
			}
		}
	}
	return c.text[start:c.at]
}

// word is next, in upper case.
func (c *cursor) word() string { return strings.ToUpper(string(c.next())) }

func isTerminator(b byte) bool {
	return b == '(' || b == ')' || b == '\'' || b == '"' || b == ';' || b == '`' || b == ','
}

func (c *cursor) skipDelimited() {
	mark := c.text[c.at]
	for c.at++; c.at < len(c.text) && c.text[c.at] != mark; c.at++ {
		if c.text[c.at] == '\\' {
			c.at++
		}
	}
	c.at = min(c.at+1, len(c.text))
}

// form returns the next form with its quotes, or a lone closing bracket.
func (c *cursor) form() []byte {
	c.skipBlanks()
	start := c.at
	for depth := 0; ; {
		switch token := c.next(); string(token) {
		case "'", "#'", "`", ",", "#":
			continue
		case "(":
			depth++
		case ")":
			depth--
		case "":
			depth = 0
		}
		if depth <= 0 {
			return c.text[start:c.at]
		}
	}
}

// containsFold looks for a lower-case word in text of any case.
func containsFold(text []byte, word string) bool {
	return bytes.Contains(bytes.ToLower(text), []byte(word))
}
