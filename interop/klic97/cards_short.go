package klic97

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/rejudge/rejudge/engines/poker"
	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop/internal/english"
)

// The statement draws a board with two letters a card, ST CA DQ …, and with its
// twelve line scores and TOTAL= around it. This file reads the cards, with or
// without the scores.

// A claim is a score that a file states.
type claim struct {
	at    source.Pos
	score int64
	total bool // of the board, and not of a line
}

// A token is a word of short notation.
type token struct {
	text string
	at   source.Pos
}

// tokens yields the words of a text that starts at at.
func tokens(text []byte, at source.Pos) iter.Seq[token] {
	return func(yield func(token) bool) {
		for rest := text; len(rest) > 0; {
			width := separatorLength(rest)
			if at.Column == 1 {
				width = max(width, footnoteLength(rest))
			}
			if width == 0 {
				for width < len(rest) && separatorLength(rest[width:]) == 0 {
					width++
				}
				if !yield(token{string(rest[:width]), at}) {
					return
				}
			}
			at, rest = at.After(rest[:width]), rest[width:]
		}
	}
}

func separatorLength(text []byte) int {
	if text[0] <= ' ' || bytes.ContainsAny(text[:1], ",;.|=[]") {
		return 1
	}
	if ascii, width := source.Fold(text); ascii == ' ' {
		return width
	}
	return commentLength(text)
}

// footnoteLength returns the length of the line that text starts with, if that
// is one that verify --explain prints below its drawing, or else 0.
func footnoteLength(text []byte) int {
	line, _, _ := bytes.Cut(text, []byte("\n"))
	if bytes.HasPrefix(line, []byte("ok: ")) || bytes.HasPrefix(line, []byte("* ")) && bytes.HasSuffix(line, []byte(" is inferred")) {
		return len(line)
	}
	return 0
}

func (t token) card() (poker.Card, bool) {
	card, err := poker.ParseCard(strings.Replace(strings.ToUpper(t.text), "10", "T", 1))
	return card, err == nil
}

// startsCard holds for what is left of a card that is cut short: S, or the S1 of S10.
func (t token) startsCard() bool {
	_, ok := token{text: strings.TrimSuffix(t.text, "1") + "T"}.card()
	return ok
}

func (t token) score() (int64, bool) {
	score, err := strconv.ParseInt(strings.TrimSuffix(t.text, "*"), 10, 64) // the mark of an inferred score
	return score, err == nil
}

func (t token) isLabel() bool {
	return slices.Contains([]string{"columns", "rows", "diagonal", "total"}, strings.ToLower(t.text))
}

// isShortNotation reports whether most words are cards on the first line that
// has any besides scores and their labels.
func isShortNotation(head []byte) bool {
	const enough = 50
	line, lead, seen := 0, 0, 0
	for t := range tokens(head, source.Pos{Line: 1}) {
		if seen++; seen > enough || line != 0 && t.at.Line != line || lead < -1 {
			break
		}
		if _, isScore := t.score(); isScore || t.isLabel() {
			continue
		}
		line = t.at.Line
		if _, isCard := t.card(); isCard {
			lead++
		} else {
			lead--
		}
	}
	return lead > 0
}

// A shortBoard is a board being read.
type shortBoard struct {
	layout
	count int
	label string // the latest word, if it is one
}

func (b *shortBoard) take(t token) error {
	afterTotal := strings.EqualFold(b.label, "total")
	b.label = ""
	if card, ok := t.card(); ok {
		if b.count == 0 {
			b.at = t.at
		}
		if b.count < poker.Size {
			b.board[b.count], b.places[b.count] = card, t.at
		}
		b.count++
	} else if score, ok := t.score(); ok && len(b.claims) <= poker.NumLines {
		b.claims = append(b.claims, claim{t.at, score, afterTotal})
	} else if t.isLabel() {
		b.label = t.text
	} else {
		return t.at.Errorf("%s is not a card; write S, H, D or C, then 2 to 9, T, J, Q, K or A", source.Excerpt(t.text))
	}
	return nil
}

func (b *shortBoard) finish() (layout, error) {
	if err := checkCount(b.at, b.count); err != nil {
		return layout{}, err
	}
	lines := 0
	for _, c := range b.claims {
		if !c.total {
			lines++
		}
	}
	if lines != 0 && lines != poker.NumLines {
		return layout{}, b.claims[0].at.Errorf("found %s among the cards; give the scores of all %d lines, or of none",
			english.Count(lines, "number"), poker.NumLines)
	}
	return b.layout, nil
}

// readShort reads one board or, if the first line holds a whole one, a board a
// line. Of those it returns the last that is not cut off.
func readShort(in *source.File) (candidate, error) {
	if in.Strict() {
		return candidate{}, in.Start().Errorf("the original reader would refuse cards in short notation; write a list of card(Rank,Suit), or leave out --strict")
	}
	text, err := in.ReadAll()
	if err != nil {
		return candidate{}, err
	}
	var last candidate
	board := shortBoard{layout: layout{at: in.Start()}}
	end := in.Start().After(text)
	for t := range tokens(text, in.Start()) {
		_, isCard := t.card()
		isCut := t.at.Line == end.Line && t.at.Column+len(t.text) == end.Column && t.startsCard()
		if (isCard || isCut) && t.at.Line != board.at.Line && board.count == poker.Size && board.places[poker.Size-1].Line == board.at.Line {
			last.count++
			if last.layout, err = board.finish(); err != nil {
				return last, err
			}
			board = shortBoard{}
		}
		if isCut && last.count > 0 {
			break
		}
		if err := board.take(t); err != nil {
			return last, err
		}
	}
	if last.count > 0 && board.count < poker.Size && !bytes.HasSuffix(text, []byte("\n")) {
		last.cutOff = true
		return last, nil
	}
	last.count++
	last.layout, err = board.finish()
	return last, err
}

func readShortDeal(in *source.File) (layout, error) {
	last, err := readShort(in)
	if err == nil && (last.count > 1 || last.cutOff) {
		err = last.at.Errorf("the file has more than %d cards; put each deal in a file of its own", poker.Size)
	}
	return last.layout, err
}
