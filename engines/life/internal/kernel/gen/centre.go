package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// centre emits Kernel.Centre.
func centre(name string, c circuit, leafOrder operand.Mem) {
	build.TEXT(name, build.NOSPLIT, "func(out, nw, ne, sw, se *uint64, generations int)")
	leaf := func(name string) operand.Mem {
		return operand.Mem{Base: build.Load(build.Param(name), build.GP64())}
	}
	// beside joins the rows of two leaves: words 0 and 2, then words 1 and 3.
	beside := func(west, east string) [2]vector {
		left, right := load(leaf(west)), load(leaf(east))
		return [2]vector{emitAny(build.VPUNPCKLWD, right, left), emitAny(build.VPUNPCKHWD, right, left)}
	}
	north, south := beside("nw", "ne"), beside("sw", "se")
	for k := range window {
		halves := [2]operand.U8{0x20, 0x31}[k/2]
		build.VPERM2I128(halves, south[k%2], north[k%2], window[k])
	}
	advance(c, scratch())

	build.Comment("Keep bits 8 to 23 of lanes 2 to 5.")
	middle := func(rows vector) vector { return shiftRight(shiftLeft(rows, 8), 16) }
	out, order := leaf("out"), load(leafOrder)
	for half := range 2 {
		packed := emitAny(build.VPACKUSDW, middle(window[2*half+1]), middle(window[2*half]))
		build.VMOVDQU(emitAny(build.VPERMD, packed, order).AsX(), out.Offset(16*half))
	}
	build.VZEROUPPER()
	build.RET()
}
