package main

import (
	"math"

	"github.com/rejudge/rejudge/engines/pousse/internal/bitboard"
	"github.com/rejudge/rejudge/engines/pousse/internal/search"
)

// The arithmetic here gives the same bits on every processor: it uses only the
// operations that IEEE 754 rounds exactly, and converts each product to float64,
// which forbids the compiler to fuse it with an addition.

// model is the evaluation while it is being learnt. A pattern's weight is a sum
// of parts that it shares with similar patterns, so that a rare pattern starts
// from what its relatives have taught.
type model struct {
	size    int
	partsOf [][partsPerPattern]int32 // by pattern number
	parts   []part
	weights *bitboard.Weights // the sums as of the last publish
}

const partsPerPattern = 4

type part struct {
	value   float64 // in units of search.Unit
	squares float64 // the sum of its squared gradients, which slows its learning
}

func newModel(size int) *model {
	m := &model{size: size, weights: new(bitboard.Weights)}
	type name struct{ kind, a, b, c int }
	indexOf := map[name]int32{}
	for number := range bitboard.Patterns(size) {
		p := bitboard.Describe(size, number)
		names := [partsPerPattern]name{
			{0, p.Own, p.Other, 0},
			{1, p.Own, p.Other, p.Ring},
			{2, p.Contents, 0, 0},
			{3, p.Contents, 0, p.Ring},
		}
		if size > bitboard.MaxExactSize {
			// Contents adds nothing to the counts here.
			names[2], names[3] = name{2, p.Own - p.Other, 0, 0}, name{3, p.Own - p.Other, 0, p.Ring}
		}
		var parts [partsPerPattern]int32
		for i, n := range names {
			if _, ok := indexOf[n]; !ok {
				indexOf[n] = int32(len(m.parts))
				m.parts = append(m.parts, part{squares: 1})
			}
			parts[i] = indexOf[n]
		}
		m.partsOf = append(m.partsOf, parts)
		// Start from squared counts, so that the first games come to an end.
		m.parts[parts[0]].value = float64(p.Own*p.Own-p.Other*p.Other) / float64(size*size)
	}
	m.publish()
	return m
}

func (m *model) weight(number uint16) float64 {
	sum := 0.0
	for _, i := range m.partsOf[number] {
		sum += m.parts[i].value
	}
	return sum
}

// publish lets the search see what has been learnt.
func (m *model) publish() {
	const limit = 16 * search.Unit
	for number := range m.partsOf {
		weight := math.Round(m.weight(uint16(number)) * search.Unit)
		m.weights[number] = int16(max(-limit, min(limit, weight)))
	}
}

// learn takes one AdaGrad step that brings the expectation of a position, given
// by its patterns, closer to the target.
func (m *model) learn(patterns []uint16, target, rate float64) {
	sum := 0.0
	for _, number := range patterns {
		sum += m.weight(number)
	}
	gradient := target - expectation(sum)
	square, step := float64(gradient*gradient), float64(rate*gradient)
	for _, number := range patterns {
		for _, i := range m.partsOf[number] {
			p := &m.parts[i]
			p.squares += square
			p.value += step / math.Sqrt(p.squares)
		}
	}
}

// expectation turns log odds into an expected result from -1 to 1. It is
// tanh(x/2), with the exponential taken as (1 + |x|/256)^256.
func expectation(x float64) float64 {
	odds := 1 + float64(math.Abs(x)/256)
	for range 8 {
		odds = float64(odds * odds)
	}
	return math.Copysign(1-2/(odds+1), x)
}
