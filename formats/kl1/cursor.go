package kl1

import (
	"math"
	"slices"

	"github.com/rejudge/rejudge/formats/source"
)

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
	c.args = c.args[:0]
	c.unpack(&c.term)
	return true
}

func (c *cursor) unpack(t *Term) {
	kind := Kind(c.rest.tape[0])
	c.rest.tape = c.rest.tape[1:]
	c.last.Line += int(c.varint())
	c.last.Column += int(c.varint())
	*t = Term{Kind: kind, Pos: c.last}
	switch kind {
	case Integer:
		t.Int = c.varint()
	case Float:
		t.Float = math.Float64frombits(uint64(c.varint()))
	case List:
		t.list, c.rest.lists = c.rest.lists[0], c.rest.lists[1:]
	default:
		length := c.varint()
		t.Name, c.rest.tape = c.rest.tape[:length], c.rest.tape[length:]
	}
	if kind == Compound || kind == Vector {
		t.Args = c.allot(int(c.varint()))
		for i := range t.Args {
			c.unpack(&t.Args[i])
		}
	}
}

// allot returns room for n arguments.
func (c *cursor) allot(n int) []Term {
	if len(c.args)+n > cap(c.args) {
		c.args = make([]Term, 0, 2*cap(c.args)+n)
	}
	start := len(c.args)
	c.args = c.args[:start+n]
	return slices.Clip(c.args[start:])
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
