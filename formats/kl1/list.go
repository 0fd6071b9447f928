package kl1

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/rejudge/rejudge/formats/source"
)

// A list keeps its flat elements, such as p(1,2), packed as bytes. They take
// about as much room as their text did, and a twentieth of what Terms would.
type list struct {
	chunks []chunk
	length int
	tail   *Term
	end    source.Pos // of the closing bracket
}

// A chunk is a run of elements. On its tape each term is a kind, a place
// relative to the term before, and a value; a compound's arguments follow it.
// The kind byte inOthers stands for the next of others.
type chunk struct {
	file   string
	tape   string
	others []Term
}

const (
	inOthers = 0xff
	// Chunks are small so that a growing list is never copied whole.
	chunkSize = 32 << 10
)

type listBuilder struct {
	list   list
	tape   []byte
	others []Term
	last   source.Pos // of the term packed last
}

// add appends an element. It returns the bytes that this took if the element
// was packed, and otherwise 0.
func (b *listBuilder) add(element Term) (packed int) {
	if element.isFlat() {
		return b.addFlat(&element)
	}
	b.startElement(element.Pos.File)
	b.tape, b.others = append(b.tape, inOthers), append(b.others, element)
	return 0
}

func (b *listBuilder) addFlat(element *Term) (packed int) {
	b.startElement(element.Pos.File)
	before := len(b.tape)
	b.pack(element)
	for i := range element.Args {
		b.pack(&element.Args[i])
	}
	return len(b.tape) - before
}

func (b *listBuilder) startElement(file string) {
	if len(b.tape) >= chunkSize || file != b.last.File {
		b.seal()
		b.last.File = file
	}
	b.list.length++
}

func (b *listBuilder) pack(t *Term) {
	tape := append(b.tape, byte(t.Kind))
	tape = binary.AppendVarint(tape, int64(t.Pos.Line-b.last.Line))
	tape = binary.AppendVarint(tape, int64(t.Pos.Column-b.last.Column))
	b.last.Line, b.last.Column = t.Pos.Line, t.Pos.Column
	switch t.Kind {
	case Integer:
		tape = binary.AppendVarint(tape, t.Int)
	case Float:
		tape = binary.AppendVarint(tape, int64(math.Float64bits(t.Float)))
	default:
		tape = append(binary.AppendVarint(tape, int64(len(t.Name))), t.Name...)
	}
	if t.Kind == Compound {
		tape = binary.AppendVarint(tape, int64(len(t.Args)))
	}
	b.tape = tape
}

func (b *listBuilder) seal() {
	if len(b.tape) > 0 {
		b.list.chunks = append(b.list.chunks, chunk{b.last.File, string(b.tape), b.others})
	}
	b.tape, b.others, b.last = b.tape[:0], nil, source.Pos{File: b.last.File}
}

// endWith makes rest the list's tail, or, if rest is a list, joins the two.
func (b *listBuilder) endWith(rest Term) {
	switch {
	case rest.Kind != List:
		b.list.tail = &rest
	case rest.list != nil:
		b.seal()
		b.list.chunks = append(b.list.chunks, rest.list.chunks...)
		b.list.length += rest.list.length
		b.list.tail = rest.list.tail
	}
}

func (b *listBuilder) finish(start, end source.Pos) Term {
	b.seal()
	done := b.list
	done.end = end
	return Term{Kind: List, Pos: start, list: &done}
}

// A cursor walks a list. Unless told to keep it, it reuses the memory of each
// element's arguments for the next.
type cursor struct {
	term Term

	chunks []chunk
	rest   chunk
	last   source.Pos
	args   []Term
}

func (t *Term) cursor() cursor {
	if t.list == nil {
		return cursor{}
	}
	return cursor{chunks: t.list.chunks}
}

func (c *cursor) keep() { c.args = nil }

func (c *cursor) next() bool {
	if c.rest.tape == "" {
		if len(c.chunks) == 0 {
			return false
		}
		c.rest, c.chunks = c.chunks[0], c.chunks[1:]
		c.last = source.Pos{File: c.rest.file}
	}
	if c.rest.tape[0] == inOthers {
		c.term, c.rest.tape, c.rest.others = c.rest.others[0], c.rest.tape[1:], c.rest.others[1:]
		return true
	}
	c.unpack(&c.term)
	if c.term.Kind == Compound {
		arity := int(c.varint())
		c.args = slices.Grow(c.args[:0], arity)[:arity]
		for i := range c.args {
			c.unpack(&c.args[i])
		}
		c.term.Args = c.args
	}
	return true
}

func (c *cursor) unpack(t *Term) {
	kind := Kind(c.rest.tape[0])
	c.rest.tape = c.rest.tape[1:]
	c.last.Line += int(c.varint())
	c.last.Column += int(c.varint())
	*t = Term{Kind: kind, Pos: c.last}
	switch value := c.varint(); kind {
	case Integer:
		t.Int = value
	case Float:
		t.Float = math.Float64frombits(uint64(value))
	default:
		t.Name, c.rest.tape = c.rest.tape[:value], c.rest.tape[value:]
	}
}

// varint is [binary.Varint] for a string.
func (c *cursor) varint() int64 {
	var zigzag uint64
	for i := 0; ; i++ {
		b := c.rest.tape[i]
		zigzag |= uint64(b&0x7f) << (7 * i & 63)
		if b < 0x80 {
			c.rest.tape = c.rest.tape[i+1:]
			return int64(zigzag>>1) ^ -int64(zigzag&1)
		}
	}
}
