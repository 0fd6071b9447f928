package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	rowMask    = 0x0FFFFFF0
	blockShift = 7 // a block is 128 bytes
	siteShift  = 5 // and a site 32
)

// step emits Kernel.Step.
func step(name string, c circuit, blockCells operand.Mem) {
	build.TEXT(name, build.NOSPLIT, "func(blocks, sites, queue, changed *uint32, count, generations int)")
	pointer := func(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
	blocks, sites, queue, changed := pointer("blocks"), pointer("sites"), pointer("queue"), pointer("changed")
	last := build.GP64()
	build.LEAQ(operand.Mem{Base: queue, Index: pointer("count"), Scale: 4, Disp: -4}, last)
	cells := scratch()

	// element emits the address of the element whose index is stored at from.
	element := func(array reg.Register, shift uint8, from operand.Mem) operand.Mem {
		address := build.GP64()
		build.MOVL(from, address.As32())
		build.SHLQ(operand.U8(shift), address)
		build.ADDQ(array, address)
		return operand.Mem{Base: address}
	}
	// ahead emits the address of a later entry of the queue, or else its last.
	ahead := func(entries int) operand.Mem {
		address := build.GP64()
		build.LEAQ(operand.Mem{Base: queue, Disp: 4 * entries}, address)
		build.CMPQ(address, last)
		build.CMOVQHI(last, address)
		return operand.Mem{Base: address}
	}
	prefetchBlock := func(from operand.Mem) {
		block := element(blocks, blockShift, from)
		build.PREFETCHT0(block)
		build.PREFETCHT0(block.Offset(64))
	}

	build.Label("visit")
	build.Comment("Fetch what later visits will need.")
	build.PREFETCHT0(element(sites, siteShift, ahead(8)))
	soon := ahead(4)
	prefetchBlock(soon)
	site := element(sites, siteShift, soon)
	for corner := range 4 {
		prefetchBlock(site.Offset(4 * corner))
	}

	build.Comment("Gather the window.")
	site = element(sites, siteShift, operand.Mem{Base: queue})
	var sources [4]operand.Mem
	for corner := range sources {
		sources[corner] = element(blocks, blockShift, site.Offset(4*corner))
	}
	gather(sources)
	advance(c, cells)

	build.Comment("Store its middle, and note what changed.")
	parts := store(element(blocks, blockShift, operand.Mem{Base: queue}), blockCells)
	build.MOVL(parts, operand.Mem{Base: changed})
	build.ADDQ(operand.U8(4), changed)
	build.ADDQ(operand.U8(4), queue)
	build.CMPQ(queue, last)
	build.JLS(operand.LabelRef("visit"))
	build.VZEROUPPER()
	build.RET()
}

// gather makes the window from the nearest 16×16 cells of four blocks.
func gather(sources [4]operand.Mem) {
	for k, west := range window {
		east := temps[0]
		for side, rows := range []reg.VecPhysical{west, east} {
			build.VMOVDQU(sources[side].Offset(32*k+12), rows.AsX())
			build.VINSERTI128(operand.U8(1), sources[side+2].Offset(32*k+4), rows, rows)
		}
		build.VPOR(shiftRight(west, 12), shiftLeft(east, 12), west)
	}
}

// store writes the middle of the window to a block and returns the changed Parts.
func store(block, blockCells operand.Mem) reg.Register {
	mask := load(blockCells)
	var changes [4]vector
	for k, rows := range window {
		middle := and(mask, rows)
		changes[k] = xor(block.Offset(32*k), middle)
		build.VMOVDQU(middle, block.Offset(32*k))
	}
	all := shiftRight(or(or(changes[0], changes[1]), or(changes[2], changes[3])), 4)
	parts := build.GP32()
	build.VPMOVMSKB(emitAny(build.VPCMPEQB, xor(mask, mask), all), parts)
	build.NOTL(parts)
	return parts
}
