// Command gen writes the vector kernels. Both instruction sets share one
// description of how windows are gathered, advanced and stored; they differ
// only in the circuit for the rule.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type vector = reg.Register

func main() {
	build.ConstraintExpr("!purego")
	blockCells := lanes("blockCells", 0, rowMask, rowMask, rowMask, rowMask, rowMask, rowMask, 0)
	leafOrder := lanes("leafOrder", 1, 4, 3, 6, 0, 0, 0, 0)
	step("stepAVX2", avx2{}, blockCells)
	centre("centreAVX2", avx2{}, leafOrder)
	step("stepAVX512", avx512{}, blockCells)
	centre("centreAVX512", avx512{}, leafOrder)
	build.Generate()
}

// lanes declares a constant vector.
func lanes(name string, values ...uint32) operand.Mem {
	address := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i, value := range values {
		build.DATA(4*i, operand.U32(value))
	}
	return address
}

// emit sends the result of a three-operand instruction to a new vector.
func emit(instruction func(a, b, result operand.Op), a, b operand.Op) vector {
	result := build.YMM()
	instruction(a, b, result)
	return result
}

// emitAny is emit for the instructions that could also take a mask.
func emitAny(instruction func(...operand.Op), operands ...operand.Op) reg.VecVirtual {
	result := build.YMM()
	instruction(append(operands, result)...)
	return result
}

func and(a, b operand.Op) vector { return emit(build.VPAND, a, b) }
func or(a, b operand.Op) vector  { return emit(build.VPOR, a, b) }
func xor(a, b operand.Op) vector { return emit(build.VPXOR, a, b) }

func shiftLeft(v vector, n uint8) vector  { return emitAny(build.VPSLLD, operand.U8(n), v) }
func shiftRight(v vector, n uint8) vector { return emitAny(build.VPSRLD, operand.U8(n), v) }

// load emits a copy into a new vector.
func load(from operand.Op) vector {
	result := build.YMM()
	build.VMOVDQU(from, result)
	return result
}

// scratch reserves aligned room for a window on the stack.
func scratch() operand.Mem {
	base := build.GP64()
	build.LEAQ(build.AllocLocal(5*32).Offset(31), base)
	build.ANDQ(operand.I8(-32), base)
	return operand.Mem{Base: base}
}
