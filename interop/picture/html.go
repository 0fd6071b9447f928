package picture

import (
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rejudge/rejudge/formats/source"
)

//go:embed web/page.html web/page.css web/*.js
var web embed.FS

const (
	// chunkSize is how much a browser must unpack to open one replay.
	chunkSize = 1 << 20
	// pageSize is how many packed bytes of drawings a page takes.
	pageSize = 24 << 20
)

// packedIndex is all of a page but its drawings. Its strings are text.
type packedIndex struct {
	Title   string         `json:"title"`
	Summary string         `json:"summary"`
	Single  bool           `json:"single"`
	Tables  []packedTable  `json:"tables,omitempty"`
	Columns []string       `json:"columns,omitempty"`
	Replays []packedReplay `json:"replays,omitempty"`
}

type packedTable struct {
	Title   string         `json:"title"`
	Head    []string       `json:"head"`
	Figures []bool         `json:"figures"`
	Rows    [][]packedCell `json:"rows,omitempty"`
	Matrix  bool           `json:"matrix"`
}

type packedCell struct {
	Text    string `json:"text"`
	Accent  string `json:"accent,omitempty"`
	Replays []int  `json:"replays,omitempty"`
	Name    string `json:"name,omitempty"`
}

type packedReplay struct {
	Title   string            `json:"title"`
	Verdict string            `json:"verdict"`
	Reason  string            `json:"reason"`
	Notes   []string          `json:"notes,omitempty"`
	Facts   map[string]string `json:"facts,omitempty"`
	// Drawing is a chunk and a place in it. Without one, Absent says why.
	Drawing *[2]int `json:"drawing,omitempty"`
	Absent  string  `json:"absent,omitempty"`
}

// WriteHTML writes a page that steps through each replay, and that loads nothing.
// A replay that cannot be drawn says why. So do those for which a very large page
// has no room; it draws the faulty ones first.
func (p Page) WriteHTML(ctx context.Context, w io.Writer) error {
	index := p.index()
	chunks, err := p.drawAll(ctx, index.Replays, pageSize)
	if err != nil {
		return err
	}
	first, err := pack(&index)
	if err != nil {
		return err
	}
	var packs strings.Builder
	for _, data := range append([][]byte{first}, chunks...) {
		fmt.Fprintf(&packs, "<script type=\"application/gzip\">%s</script>\n", base64.StdEncoding.EncodeToString(data))
	}
	script := asset("common.js") + asset("tree.js") + asset("plane.js") + asset("replay.js") + asset("index.js") + asset("main.js")
	digest := sha256.Sum256([]byte(script))
	_, err = strings.NewReplacer(
		"{{title}}", escape(p.Title),
		"{{style}}", drawingStyle+asset("page.css"),
		"{{packs}}", packs.String(),
		"{{digest}}", base64.StdEncoding.EncodeToString(digest[:]),
		"{{script}}", script,
	).WriteString(w, asset("page.html"))
	return err
}

// asset returns an embedded file as a browser will read it, which a checkout with
// CRLF would otherwise not match the digest of.
func asset(name string) string {
	data, err := web.ReadFile("web/" + name)
	if err != nil {
		panic(err) // it is compiled in
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func printables(texts []string) []string {
	safe := make([]string, len(texts))
	for i, text := range texts {
		safe[i] = source.Printable(text)
	}
	return safe
}

func (p Page) index() packedIndex {
	index := packedIndex{Title: source.Printable(p.Title), Summary: source.Printable(p.Summary), Single: p.single()}
	for _, table := range p.Tables {
		packed := packedTable{Title: source.Printable(table.Title), Head: printables(table.Head), Figures: table.figures(), Matrix: table.Matrix}
		for _, row := range table.Rows {
			cells := make([]packedCell, len(row))
			for i, cell := range row {
				cells[i] = packedCell{source.Printable(cell.Text), cell.Accent.optionalClass(), cell.Replays, source.Printable(cell.Name)}
			}
			packed.Rows = append(packed.Rows, cells)
		}
		index.Tables = append(index.Tables, packed)
	}
	for _, r := range p.Replays {
		packed := packedReplay{
			Title: source.Printable(r.Title), Verdict: source.Printable(r.Verdict), Reason: source.Printable(r.Reason),
			Notes: printables(r.Notes), Facts: map[string]string{},
		}
		next := 0 // A new column goes after that of the fact before it.
		for _, fact := range r.Facts {
			name := source.Printable(fact.Name)
			if !slices.Contains(index.Columns, name) {
				index.Columns = slices.Insert(index.Columns, next, name)
			}
			packed.Facts[name], next = source.Printable(fact.Value), slices.Index(index.Columns, name)+1
		}
		index.Replays = append(index.Replays, packed)
	}
	return index
}

// drawAll packs drawings until they fill room bytes, and tells each entry of the
// index where its own is.
func (p Page) drawAll(ctx context.Context, entries []packedReplay, room int) (chunks [][]byte, err error) {
	open := new(chunk)
	seal := func() error {
		data, err := pack(open)
		chunks, room, open = append(chunks, data), room-len(data), new(chunk)
		return err
	}
	for _, faulty := range []bool{true, false} {
		for i, replay := range p.Replays {
			if replay.faulty() != faulty {
				continue
			}
			if room <= 0 {
				entries[i].Absent = "this page is full; draw it on its own with rejudge show"
			} else if drawing, err := replay.draw(); err != nil {
				entries[i].Absent = source.Printable(err.Error())
			} else {
				entries[i].Drawing = &[2]int{len(chunks), open.add(drawing)}
			}
			if err = ctx.Err(); err == nil && open.size >= chunkSize {
				err = seal()
			}
			if err != nil {
				return nil, err
			}
		}
	}
	err = seal()
	return chunks, err
}
