package picture

import (
	"html"
	"strings"

	"golang.org/x/text/width"

	"github.com/rejudge/rejudge/formats/source"
)

// escape makes any text safe as the content of an element or an attribute.
func escape(text string) string { return html.EscapeString(source.Printable(text)) }

func runeColumns(r rune) int {
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// columns returns how wide a text is in a terminal.
func columns(text string) (n int) {
	for _, r := range text {
		n += runeColumns(r)
	}
	return n
}

// wrap makes a text printable and breaks it into lines of at most limit columns,
// between words where it can, or else between the parts of a path.
func wrap(text string, limit int) []string {
	var lines []string
	line := ""
	for _, word := range strings.Fields(source.Printable(text)) {
		if line != "" && columns(line)+1+columns(word) <= limit {
			line += " " + word
			continue
		}
		if line != "" {
			lines = append(lines, line)
		}
		line = ""
		for _, r := range word {
			if line != "" && columns(line)+runeColumns(r) > limit {
				end := len(line)
				if slash := strings.LastIndexByte(line, '/'); slash > 0 {
					end = slash + 1
				}
				lines, line = append(lines, line[:end]), line[end:]
			}
			line += string(r)
		}
	}
	if line != "" {
		lines = append(lines, line)
	}
	return lines
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// lines sets a table in columns, figures flush right, and returns its width too.
func (t Table) lines() (lines []string, widest int) {
	rows := [][]string{t.Head}
	for _, row := range t.Rows {
		texts := make([]string, len(row))
		for i, cell := range row {
			texts[i] = cell.Text
		}
		rows = append(rows, texts)
	}
	widths := map[int]int{}
	for _, row := range rows {
		for i, text := range row {
			widths[i] = max(widths[i], columns(source.Printable(text)))
		}
	}
	figures := t.figures()
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, text := range row {
			text = source.Printable(text)
			if padding := spaces(widths[i] - columns(text)); i < len(figures) && figures[i] {
				cells[i] = padding + text
			} else {
				cells[i] = text + padding
			}
		}
		line := strings.TrimRight(strings.Join(cells, "  "), " ")
		lines, widest = append(lines, line), max(widest, columns(line))
	}
	return lines, widest
}

// figures reports for each column whether all its cells start as numbers do.
func (t Table) figures() []bool {
	figures := make([]bool, len(t.Head))
	for i := range figures {
		figures[i] = true
		for _, row := range t.Rows {
			if i < len(row) && row[i].Text != "" && strings.IndexAny(row[i].Text, "+-0123456789") != 0 {
				figures[i] = false
			}
		}
	}
	return figures
}
