package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The loop over generations needs all sixteen registers of AVX2, which is
// tighter than avo can allocate, so its registers are fixed here.
var (
	window = [4]reg.VecPhysical{reg.Y0, reg.Y1, reg.Y2, reg.Y3} // row r is lane r/4 of vector r%4
	sums   = [4]sum{{reg.Y4, reg.Y5}, {reg.Y6, reg.Y7}, {reg.Y8, reg.Y9}, {reg.Y10, reg.Y11}}
	temps  = [4]reg.VecPhysical{reg.Y12, reg.Y13, reg.Y14, reg.Y15} // the circuit's own
)

// A sum counts, for each cell of a row, that cell and the two beside it.
type sum struct{ ones, twos vector }

// A circuit is the rule in one instruction set.
type circuit interface {
	rowSum(row vector, to sum)
	// rotate gives each lane the value of the lane that many after it.
	rotate(lanes uint8, from, to sum)
	// pair prepares the rule for two adjacent rows. Each then needs only the
	// sum of its other neighbour, the third row.
	pair(upper, lower sum) rule
}

// A rule emits the future of a row's cells into next. It may overwrite spare,
// which may be third.
type rule func(cells operand.Mem, third, spare sum, next vector)

// advance emits the loop that runs the window. Its cells wait in memory while
// their registers are put to other use.
func advance(c circuit, cells operand.Mem) {
	left := build.Load(build.Param("generations"), build.GP64())
	build.Label("generation")
	for _, k := range []int{3, 0, 1, 2} {
		build.VMOVDQU(window[k], cells.Offset(32*k))
		c.rowSum(window[k], sums[k])
	}
	spare := sum{window[2], window[3]}
	c.rotate(7, sums[3], spare)
	first := c.pair(sums[0], sums[1])
	first(cells, spare, spare, window[0])
	first(cells.Offset(32), sums[2], spare, window[1])
	c.rotate(1, sums[0], sums[0])
	second := c.pair(sums[2], sums[3])
	second(cells.Offset(96), sums[0], sums[0], window[3])
	second(cells.Offset(64), sums[1], sums[1], window[2])
	build.DECQ(left)
	build.JNZ(operand.LabelRef("generation"))
}

// avx2 is the rule in two-input gates.
type avx2 struct{}

// rowSum uses the fact that one or two of three cells are alive just if some
// cell differs from the next.
func (avx2) rowSum(row vector, to sum) {
	left, unlikeLeft, unlikeRight := temps[0], temps[1], temps[2]
	build.VPADDD(row, row, left)
	build.VPXOR(left, row, unlikeLeft)
	build.VPSRLD(operand.U8(1), unlikeLeft, unlikeRight)
	build.VPXOR(left, unlikeRight, to.ones)
	build.VPOR(unlikeLeft, unlikeRight, to.twos)
	build.VPXOR(to.ones, to.twos, to.twos)
}

// rotate avoids VPERMD, which is slow on AMD's processors.
func (avx2) rotate(lanes uint8, from, to sum) {
	swapped := temps[0]
	for _, move := range [][2]vector{{from.ones, to.ones}, {from.twos, to.twos}} {
		build.VPERM2I128(operand.U8(0x01), move[0], move[0], swapped)
		low, high := move[0], vector(swapped)
		if lanes >= 4 {
			low, high = high, low
		}
		build.VPALIGNR(operand.U8(lanes%4*4), low, high, move[1])
	}
}

// pair is a circuit found by search, with four gates shared and ten for each
// row. It gives a live cell where the nine cells hold three, or four with the
// centre, and relies on the centre being one of the pair's six.
func (avx2) pair(upper, lower sum) rule {
	odd1, odd2, both2, blend := temps[0], temps[1], temps[2], temps[3]
	build.VPXOR(upper.ones, lower.ones, odd1)
	build.VPXOR(upper.twos, lower.twos, odd2)
	build.VPAND(upper.twos, lower.twos, both2)
	build.VPXOR(lower.ones, odd2, blend)
	return func(cells operand.Mem, third, spare sum, next vector) {
		mixed, twos := spare.ones, spare.twos
		build.VPXOR(third.ones, odd1, next)
		build.VPXOR(third.ones, lower.ones, mixed)
		build.VPXOR(third.twos, odd2, twos)
		build.VPOR(cells, next, next)
		build.VPOR(mixed, odd1, mixed)
		build.VPXOR(mixed, twos, mixed)
		build.VPOR(twos, blend, twos)
		build.VPXOR(twos, both2, twos)
		build.VPANDN(next, mixed, next)
		build.VPAND(next, twos, next)
	}
}

// avx512 is the rule in three-input gates. It keeps to 256-bit registers: a
// window in two 512-bit ones would wait on its own results, and some
// processors slow their clock for them.
type avx512 struct{}

// Truth tables: bit 4a+2b+c is the result for a, b and c.
const (
	parity     = 0x96
	majority   = 0xE8
	exactlyOne = 0x16
)

// gate emits a three-input gate. The result may be a, but not b or c.
func gate(table uint8, a, b vector, c operand.Op, result vector) {
	if a != result {
		build.VMOVDQU(a, result)
	}
	build.VPTERNLOGD(operand.U8(table), c, b, result)
}

func (avx512) rowSum(row vector, to sum) {
	left, right := to.twos, temps[0]
	build.VPADDD(row, row, left)
	build.VPSRLD(operand.U8(1), row, right)
	gate(parity, left, right, row, to.ones)
	gate(majority, left, right, row, to.twos)
}

func (avx512) rotate(lanes uint8, from, to sum) {
	build.VALIGND(operand.U8(lanes), from.ones, from.ones, to.ones)
	build.VALIGND(operand.U8(lanes), from.twos, from.twos, to.twos)
}

// pair counts the nine cells as a + 2b + 2c + 4d.
func (avx512) pair(upper, lower sum) rule {
	return func(cells operand.Mem, third, spare sum, next vector) {
		a, b, c, d := next, spare.ones, spare.twos, temps[0]
		gate(parity, third.ones, upper.ones, lower.ones, a)
		gate(majority, third.ones, upper.ones, lower.ones, b)
		gate(majority, third.twos, upper.twos, lower.twos, d)
		gate(parity, third.twos, upper.twos, lower.twos, c)
		gate(exactlyOne, b, a, d, b)
		gate(0x29, c, d, b, c)        // the count is three or four
		gate(0xC8, a, c, cells, next) // and it is odd, or the cell is alive
	}
}
