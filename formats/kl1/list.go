package kl1

import (
	"encoding/binary"
	"math"

	"github.com/rejudge/rejudge/formats/source"
)

// A list keeps its elements packed as bytes. They take about as much room as their
// text did, and a twentieth of what Terms would.
type list struct {
	chunks []chunk
	length int
	weight int // about how many bytes it takes
	tail   *Term
	end    source.Pos // of the closing bracket
}

// A chunk is a run of elements. On its tape each term is a kind, a place relative
// to the term before, and a value, and then come its arguments. A list within an
// element is packed already, so its kind just stands for the next of lists.
type chunk struct {
	file  string
	tape  string
	lists []*list
}

const (
	// Chunks are small so that a growing list is never copied whole.
	chunkSize = 32 << 10
	// listWeight is what a list takes besides its elements.
	listWeight = 320
)

type listBuilder struct {
	list  list
	tape  []byte
	lists []*list
	last  source.Pos // of the term packed last
}

// add appends an element, and returns the bytes that this took.
func (b *listBuilder) add(element *Term) (weight int) {
	if len(b.tape) >= chunkSize || element.Pos.File != b.last.File {
		b.seal()
		b.last.File = element.Pos.File
	}
	before, packed := b.list.weight, len(b.tape)
	b.pack(element)
	b.list.length++
	b.list.weight += len(b.tape) - packed
	return b.list.weight - before
}

func (b *listBuilder) pack(t *Term) {
	tape := binary.AppendVarint(append(b.tape, byte(t.Kind)), int64(t.Pos.Line-b.last.Line))
	tape = binary.AppendVarint(tape, int64(t.Pos.Column-b.last.Column))
	b.last.Line, b.last.Column = t.Pos.Line, t.Pos.Column
	switch t.Kind {
	case Integer:
		tape = binary.AppendVarint(tape, t.Int)
	case Float:
		tape = binary.AppendVarint(tape, int64(math.Float64bits(t.Float)))
	case List:
		b.lists = append(b.lists, t.list)
		b.list.weight += t.list.weigh()
	default:
		tape = append(binary.AppendVarint(tape, int64(len(t.Name))), t.Name...)
	}
	if t.Kind == Compound || t.Kind == Vector {
		tape = binary.AppendVarint(tape, int64(len(t.Args)))
	}
	b.tape = tape
	for i := range t.Args {
		b.pack(&t.Args[i])
	}
}

func (l *list) weigh() int {
	if l == nil {
		return 8 // for the pointer
	}
	return listWeight + l.weight
}

func (b *listBuilder) seal() {
	if len(b.tape) > 0 {
		b.list.chunks = append(b.list.chunks, chunk{b.last.File, string(b.tape), b.lists})
	}
	b.tape, b.lists, b.last = b.tape[:0], nil, source.Pos{File: b.last.File}
}

// endWith makes rest the list's tail, or, if rest is a list, joins the two.
func (b *listBuilder) endWith(rest Term) {
	switch {
	case rest.Kind != List:
		b.list.tail = &rest
		b.list.weight += rest.weigh()
	case rest.list != nil:
		b.seal()
		b.list.chunks = append(b.list.chunks, rest.list.chunks...)
		b.list.length += rest.list.length
		b.list.weight += rest.list.weight
		b.list.tail = rest.list.tail
	}
}

// weigh returns about how many bytes a term takes unpacked.
func (t *Term) weigh() int {
	weight := termWeight + len(t.Name) + t.list.weigh()
	for i := range t.Args {
		weight += t.Args[i].weigh()
	}
	return weight
}

func (b *listBuilder) finish(start, end source.Pos) Term {
	b.seal()
	done := b.list
	done.end = end
	return Term{Kind: List, Pos: start, list: &done}
}
