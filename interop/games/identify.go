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
	game, kind, length := t.recogniseBelowTitle(head)
	switch {
	case kind != interop.Foreign && file.Strict():
		title, top, _ := firstLine(head, 0)
		return interop.Game{}, interop.Foreign, file.Start().After(head[:top]).Errorf(
			"the original reader would refuse the title %q; remove it, or leave out --strict", source.Excerpt(string(title)))
	case kind != interop.Foreign:
		skipTitle(file, head[:length])
		return game, kind, nil
	case len(t) == 1:
		return t[0], interop.Foreign, nil
	}
	return interop.Game{}, interop.Foreign, t.whyForeign(file, head)
}

// whyForeign explains a file that no game recognises, and may consume it.
func (t Table) whyForeign(file *source.File, head []byte) error {
	err := file.Err()
	if len(bytes.TrimLeft(head, "\x00 \t\r\n")) == 0 { // only the rest tells an empty file from a gzip bomb
		head, err = file.ReadAll()
	}
	if err != nil {
		return err
	}
	line, start, _ := firstLine(head, 0)
	at := file.Start().After(head[:start])
	switch {
	case len(line) == 0:
		return file.Start().Errorf("the file is empty; expected a contest's input, answer or log")
	case len(line)-len(bytes.TrimLeft(line, "([{")) > source.MaxDepth: // so --game would not help
		return at.Limitf("brackets nest at most %d deep", source.MaxDepth)
	}
	return at.Errorf("%s: cannot tell which game this is for; give --game %s", source.Excerpt(string(line)), t.choice())
}

// Verify identifies the input's game and has it check the answer, which may be
// nil. Either file may have a title.
func (t Table) Verify(ctx context.Context, input, answer *source.File, opt interop.Options) (interop.Findings, error) {
	game, _, err := t.Identify(input)
	if err != nil {
		return interop.Findings{}, err
	}
	if game.Verify == nil {
		return interop.Findings{}, fmt.Errorf("%s has no answers to verify", game.Name)
	}
	if answer != nil {
		SkipTitle(game, answer)
	}
	return game.Verify(ctx, input, answer, opt)
}

// SkipTitle consumes a title above a game's data, with a warning.
func SkipTitle(game interop.Game, file *source.File) {
	table, head := Table{game}, file.Head()
	if _, kind := table.recognise(head); kind != interop.Foreign || file.Strict() {
		return
	}
	if _, kind, length := table.recogniseBelowTitle(head); kind != interop.Foreign {
		skipTitle(file, head[:length])
	}
}

func skipTitle(file *source.File, lines []byte) {
	title, top, _ := firstLine(lines, 0)
	file.Warn(file.Start().After(lines[:top]), fmt.Sprintf("skipped the title %q", source.Excerpt(string(title))))
	file.Blank(len(lines))
}

func (t Table) recognise(head []byte) (interop.Game, interop.Kind) {
	for _, game := range t {
		if game.Recognise == nil {
			continue
		}
		if kind := game.Recognise(head); kind != interop.Foreign {
			return game, kind
		}
	}
	return interop.Game{}, interop.Foreign
}

// recogniseBelowTitle also returns the title's length in bytes.
func (t Table) recogniseBelowTitle(head []byte) (game interop.Game, kind interop.Kind, length int) {
	for lines := 0; lines < maxTitleLines && kind == interop.Foreign; lines++ {
		var line []byte
		if line, _, length = firstLine(head, length); !isProse(line) && (lines == 0 || !isUnderline(line)) {
			break
		}
		game, kind = t.recognise(head[length:])
	}
	return game, kind, length
}

// firstLine finds the first line at or after from that is not blank. It returns
// the line's trimmed text, where that starts, and where the next line does.
func firstLine(text []byte, from int) (line []byte, start, next int) {
	rest := bytes.TrimLeftFunc(text[from:], unicode.IsSpace)
	line, after, _ := bytes.Cut(rest, []byte{'\n'})
	return bytes.TrimSpace(line), len(text) - len(rest), len(text) - len(after)
}

func isUnderline(line []byte) bool { return len(line) >= 3 && len(bytes.Trim(line, "=-_~")) == 0 }

// isProse tells a title from a damaged line of data, which must not be skipped:
// a title has a word in it, opens no list, and states no value or rule.
func isProse(line []byte) bool {
	const longest, word = 200, 3
	if len(line) == 0 || len(line) > longest || line[0] == '(' || bytes.ContainsAny(line, "[$") ||
		bytes.Contains(line, []byte("=>")) || bytes.Contains(line, []byte("rule =")) ||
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
