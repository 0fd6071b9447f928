package games

import (
	"bytes"
	"context"
	"fmt"
	"unicode"

	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
)

// maxTitleLines is how many lines of prose may stand above the data.
const maxTitleLines = 3

// Identify says which game a file belongs to, and what it is to that game. It
// consumes nothing but a title above the data, with a warning. If the table has
// just one game, that is returned even for a [interop.Foreign] file, so that its
// reader can say what is wrong.
func (t Table) Identify(file *source.File) (interop.Game, interop.Kind, error) {
	// The other side of a dialogue sends no more until it has been answered.
	dialogues := t.where(func(game interop.Game) bool { return game.Dialogue })
	head, more := file.Peek()
	for ; more; head, more = file.Peek() {
		if game, kind := dialogues.recognise(head); kind == interop.Input {
			return game, kind, nil
		}
	}
	if game, kind := t.recognise(head); kind != interop.Foreign {
		return game, kind, nil
	}
	if game, kind := t.recogniseBelowTitle(file, head); kind != interop.Foreign {
		return game, kind, nil
	}
	if len(t) == 1 {
		return t[0], interop.Foreign, nil
	}
	if err := file.Err(); err != nil {
		return interop.Game{}, interop.Foreign, err
	}
	line, start, _ := firstLine(head, 0)
	if len(line) == 0 {
		return interop.Game{}, interop.Foreign, file.Start().Errorf("the file is empty; expected a contest's input, answer or log")
	}
	return interop.Game{}, interop.Foreign, file.Start().After(head[:start]).Errorf(
		"%s: cannot tell which game this is for; give --game %s", source.Excerpt(string(line)), t.choice())
}

// Verify identifies the input's game and has it check the answer, which may be
// nil. Either file may have a title.
func (t Table) Verify(ctx context.Context, input, answer *source.File, opt interop.Options) (interop.Findings, error) {
	game, _, err := t.Identify(input)
	if err != nil {
		return interop.Findings{}, err
	}
	if answer != nil {
		SkipTitle(game, answer)
	}
	return game.Verify(ctx, input, answer, opt)
}

// SkipTitle consumes a title above a game's data, with a warning.
func SkipTitle(game interop.Game, file *source.File) {
	if head := file.Head(); game.Recognise(head) == interop.Foreign {
		Table{game}.recogniseBelowTitle(file, head)
	}
}

func (t Table) recognise(head []byte) (interop.Game, interop.Kind) {
	for _, game := range t {
		if kind := game.Recognise(head); kind != interop.Foreign {
			return game, kind
		}
	}
	return interop.Game{}, interop.Foreign
}

func (t Table) recogniseBelowTitle(file *source.File, head []byte) (interop.Game, interop.Kind) {
	if file.Strict() {
		return interop.Game{}, interop.Foreign
	}
	title, top, _ := firstLine(head, 0)
	for next, lines := 0, 0; lines < maxTitleLines; lines++ {
		var line []byte
		if line, _, next = firstLine(head, next); !isProse(line) {
			break
		}
		if game, kind := t.recognise(head[next:]); kind != interop.Foreign {
			file.Warn(file.Start().After(head[:top]), fmt.Sprintf("skipped the title %q", source.Excerpt(string(title))))
			file.Blank(next)
			return game, kind
		}
	}
	return interop.Game{}, interop.Foreign
}

// firstLine finds the first line at or after from that is not blank. It returns
// the line's trimmed text, where that starts, and where the next line does.
func firstLine(text []byte, from int) (line []byte, start, next int) {
	rest := bytes.TrimLeftFunc(text[from:], unicode.IsSpace)
	line, after, _ := bytes.Cut(rest, []byte{'\n'})
	return bytes.TrimSpace(line), len(text) - len(rest), len(text) - len(after)
}

// isProse tells a title from a damaged line of data, which must not be skipped:
// a title has a word in it, and opens no list.
func isProse(line []byte) bool {
	const longest, word = 200, 3
	if len(line) == 0 || len(line) > longest || line[0] == '(' || bytes.ContainsAny(line, "[$") ||
		bytes.Count(line, []byte{'('}) != bytes.Count(line, []byte{')'}) {
		return false
	}
	letters := 0
	for _, b := range line {
		if b < 0x80 && !unicode.IsLetter(rune(b)) {
			letters = 0
		} else if letters++; letters == word {
			return true
		}
	}
	return false
}
