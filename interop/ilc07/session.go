package ilc07

import (
	"bytes"
	"regexp"
	"sync"
)

// sample is how much of a line tells what it is.
const sample = 200

// sessionPatterns match the start of a line of a Lisp session.
type sessionPatterns struct {
	prompt, report, answer, game *regexp.Regexp
}

var patterns = sync.OnceValue(func() sessionPatterns {
	return sessionPatterns{
		// SBCL, CMUCL, Clozure, CLISP, ECL, SLIME, LispWorks and Allegro.
		prompt: regexp.MustCompile(`^(?:[*?](?:[\s\x{a0}]|$)|\d+\]+(?:\s|$)|>+|\[\d+\]>|` +
			`[A-Za-z][\w.-]*(?:[\s\x{a0}]\d+(?: : \d+)?[\s\x{a0}]?|\[\d+\])?>|[A-Za-z][\w-]*\(\d+\):)`),
		// What time prints, and what a Lisp says as it ends.
		report: regexp.MustCompile(`(?i)^(?:evaluation took:|\[ run times consist|timing the evaluation of|calls to %eval|` +
			`during that period|bye\.|[\d.,]+%? (?:seconds|cpu|processor cycles|bytes|(?:minor )?page faults?|forms? interpreted|lambdas? converted)|` +
			`[\d.,]+ (?:milli|micro)seconds|(?:real time|run time|user time|system time|elapsed time|allocation|space|gc|gc count|consed)\s*[:=])`),
		// A value written as a comment.
		answer: regexp.MustCompile(`^;+\s*=>\s*\(`),
		// What must never be passed over as some other form's output.
		game: regexp.MustCompile(`(?i)^(?:=>\s*)?\(+\s*\S+\s+\S+\s+(?:t|nil)\s+\d+\s*\)|play\s+'?:?[rgby]{4}|^['(]*:?[rgby]{4}\b`),
	}
})

// scrub overwrites with spaces what a Lisp session shows besides a game: its
// banner, prompts, timings, and the output of forms that play no card. The rest
// keeps its place, and whatever is not understood is left to be refused.
func scrub(text []byte) {
	blankColours(text)
	s := scrubber{cursor: cursor{text: text}}
	s.aside = s.hasBanner()
	for s.at < len(text) {
		s.line()
		s.at = min(s.at+1, len(text))
	}
	blankCardCommas(text)
}

type scrubber struct {
	cursor
	aside bool // what comes is a banner, or the output of a form that plays no card
}

// sampleOf returns the start of the rest of the line.
func sampleOf(c cursor) []byte {
	rest := c.rest()
	line, _, _ := bytes.Cut(rest[:min(len(rest), sample)], []byte("\n"))
	return line
}

// isPlain holds for a line that can be neither a prompt nor a report.
func isPlain(line []byte) bool {
	return len(line) == 0 || line[0] == '(' || line[0] == ';' || line[0] == ':' || line[0] == '\'' || string(line) == "NIL"
}

// hasBanner reports whether a prompt comes before any line of data.
func (s *scrubber) hasBanner() bool {
	const longest = 100 // lines
	c := s.cursor
	for range longest {
		c.skipBlanks()
		line := sampleOf(c)
		if isPlain(line) {
			return false
		}
		if patterns().prompt.Match(line) {
			return true
		}
		c.at = c.lineEnd()
	}
	return false
}

// line scrubs up to a newline that is outside any form.
func (s *scrubber) line() {
	s.skipSpaces()
	line := sampleOf(s.cursor)
	for !isPlain(line) {
		prompt := patterns().prompt.Find(line)
		if prompt == nil {
			if patterns().report.Match(bytes.Join(bytes.Fields(line), []byte(" "))) {
				s.blankTo(s.lineEnd())
			}
			break
		}
		s.blankTo(s.at + len(prompt))
		s.skipSpaces()
		line = sampleOf(s.cursor)
	}
	for s.skipSpaces(); s.at < len(s.text) && !s.has("\n"); s.skipSpaces() {
		s.item()
	}
}

// item passes a form or a comment, or blanks the rest of a line of output.
func (s *scrubber) item() {
	switch line := sampleOf(s.cursor); {
	case line[0] == ';':
		if bytes.Contains(line, []byte("=>")) && !s.aside && patterns().answer.Match(line) {
			s.blankTo(s.at + bytes.IndexByte(line, '('))
		} else {
			s.at = s.lineEnd()
		}
	case s.has("#|"):
		s.skipComment()
	case s.isCall():
		form := s.form()
		s.aside = !containsFold(form, "play") && !containsFold(form, "list")
	case s.aside && (string(line) == "NIL" || !patterns().game.Match(line)):
		s.blankTo(s.lineEnd())
	default:
		s.form()
		s.aside = false
	}
}

func (s *scrubber) isCall() bool {
	c := s.cursor
	if string(c.next()) != "(" {
		return false
	}
	switch name := c.word(); name {
	case opClear, opPlay, opObserve, opSeats, opForfeit, opTotals:
		return true
	default:
		return name != "" && name[0] != ':' && isCode(name, name)
	}
}

func (s *scrubber) blankTo(end int) {
	for ; s.at < end; s.at++ {
		s.text[s.at] = ' '
	}
}

// blankColours removes the escape sequences with which a terminal's log colours text.
func blankColours(text []byte) {
	for {
		start := bytes.Index(text, []byte("\x1b["))
		if start < 0 {
			return
		}
		rest := bytes.TrimLeft(text[start+2:], "0123456789;")
		if bytes.HasPrefix(rest, []byte("m")) {
			(&scrubber{cursor: cursor{text, start}}).blankTo(len(text) - len(rest) + 1)
		}
		text = rest
	}
}

// blankCardCommas reads "bgbg, rbgb" as two cards. Any other comma stays a fault.
func blankCardCommas(text []byte) {
	const width = len("bgbg")
	for at := 0; ; at++ {
		n := bytes.IndexByte(text[at:], ',')
		if n < 0 {
			return
		}
		at += n
		if word := bytes.TrimSuffix(text[:at], []byte(`"`)); len(word) >= width && isColours(string(word[len(word)-width:])) {
			text[at] = ' '
		}
	}
}
