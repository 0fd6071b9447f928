package kernel

import (
	"encoding/binary"
	"slices"
	"strings"
)

// A machine interprets the few amd64 instructions that the kernels use, with
// operands in Go's order. It panics on any other, and on a stray address.
type machine struct {
	registers   map[string]uint64 // with FP, and the addresses of constants
	vectors     [16]vector
	regions     [][]byte // an address is a region's number, then 32 bits of offset
	zero, above bool
}

type vector [32]byte

func (v *vector) lane(i int) uint32       { return binary.LittleEndian.Uint32(v[4*i:]) }
func (v *vector) setLane(i int, n uint32) { binary.LittleEndian.PutUint32(v[4*i:], n) }

func (m *machine) allocate(bytes []byte) uint64 {
	m.regions = append(m.regions, slices.Clip(bytes))
	return uint64(len(m.regions)) << 32
}

func (m *machine) memory(address uint64) []byte { return m.regions[address>>32-1][uint32(address):] }

// address understands 8(AX), 8(AX)(BX*4), name+8(FP) and name<>+8(SB).
func (m *machine) address(operand string) uint64 {
	parts := strings.Split(strings.ReplaceAll(operand, ")", ""), "(")
	offset, base := parts[0], parts[1]
	if name, rest, ok := strings.Cut(offset, "+"); ok {
		if offset = rest; base == "SB" {
			base = strings.TrimSuffix(name, "<>")
		}
	}
	address := m.registers[base] + number(offset)
	if len(parts) == 3 {
		index, scale, _ := strings.Cut(parts[2], "*")
		address += m.registers[index] * number(scale)
	}
	return address
}

func inMemory(operand string) bool { return strings.HasSuffix(operand, ")") }

func (m *machine) integer(operand string, size int) uint64 {
	if operand[0] == '$' {
		return number(operand[1:])
	}
	if !inMemory(operand) {
		return m.registers[operand] << (64 - 8*size) >> (64 - 8*size)
	}
	var bytes [8]byte
	copy(bytes[:], m.memory(m.address(operand))[:size])
	return binary.LittleEndian.Uint64(bytes[:])
}

func (m *machine) vector(operand string, size int) (v vector) {
	if inMemory(operand) {
		copy(v[:], m.memory(m.address(operand))[:size])
	} else {
		copy(v[:], m.vectors[number(operand[1:])][:size])
	}
	return v
}

func (m *machine) run(f *function) {
	for next := 0; f.code[next].name != "RET"; {
		in := f.code[next]
		next++
		switch {
		case in.name == "JNZ" && !m.zero, in.name == "JLS" && !m.above:
			next = f.labels[in.operands[0]]
		case in.name == "JNZ", in.name == "JLS", in.name == "PREFETCHT0", in.name == "VZEROUPPER":
		case in.name[0] == 'V':
			m.runVector(in.name, in.operands)
		default:
			m.runScalar(in.name, in.operands[0], in.operands[len(in.operands)-1])
		}
	}
}

func (m *machine) runScalar(name, from, to string) {
	switch name {
	case "MOVQ":
		m.registers[to] = m.integer(from, 8)
	case "MOVL":
		if inMemory(to) {
			binary.LittleEndian.PutUint32(m.memory(m.address(to)), uint32(m.integer(from, 4)))
		} else {
			m.registers[to] = m.integer(from, 4)
		}
	case "LEAQ":
		m.registers[to] = m.address(from)
	case "ADDQ":
		m.registers[to] += m.integer(from, 8)
	case "ANDQ":
		m.registers[to] &= m.integer(from, 8)
	case "SHLQ":
		m.registers[to] <<= m.integer(from, 8)
	case "NOTL":
		m.registers[to] = uint64(^uint32(m.registers[to]))
	case "DECQ":
		m.registers[to]--
		m.zero = m.registers[to] == 0
	case "CMPQ":
		m.above = m.integer(from, 8) > m.integer(to, 8)
	case "CMOVQHI":
		if m.above {
			m.registers[to] = m.registers[from]
		}
	default:
		panic("unknown instruction " + name)
	}
}

func (m *machine) runVector(name string, operands []string) {
	var immediate int
	if operands[0][0] == '$' {
		immediate, operands = int(number(operands[0][1:])), operands[1:]
	}
	size, to := 32, operands[len(operands)-1]
	if name == "VINSERTI128" || name == "VMOVDQU" && (operands[0][0] == 'X' || to[0] == 'X') {
		size = 16
	}
	// Intel's manual calls these the second source and the first.
	second := m.vector(operands[0], size)
	switch {
	case name == "VPMOVMSKB":
		m.registers[to] = 0
		for i, b := range second {
			m.registers[to] |= uint64(b>>7) << i
		}
	case name == "VMOVDQU" && inMemory(to):
		copy(m.memory(m.address(to))[:size], second[:])
	default:
		m.vectors[number(to[1:])] = combine(name, immediate, m.vector(to, 32), m.vector(operands[1], 32), second)
	}
}

// combine returns the result of a vector instruction.
func combine(name string, immediate int, old, first, second vector) (result vector) {
	both := slices.Concat(first[:], second[:])
	switch name {
	case "VMOVDQU":
		return second
	case "VINSERTI128":
		copy(first[16*immediate:], second[:16])
		return first
	case "VPERM2I128":
		return vector(slices.Concat(both[immediate&15*16:][:16], both[immediate>>4*16:][:16]))
	case "VALIGND":
		return vector(slices.Concat(second[:], first[:])[4*immediate:])
	case "VPALIGNR":
		low, high := slices.Concat(second[:16], first[:16]), slices.Concat(second[16:], first[16:])
		return vector(slices.Concat(low[immediate:][:16], high[immediate:][:16]))
	case "VPCMPEQB":
		for i := range result {
			if first[i] == second[i] {
				result[i] = 0xFF
			}
		}
	case "VPUNPCKLWD", "VPUNPCKHWD":
		start := map[string]int{"VPUNPCKLWD": 0, "VPUNPCKHWD": 8}[name]
		for word := range 16 {
			copy(result[2*word:], both[word%2*32+word/8*16+start+word%8/2*2:][:2])
		}
	case "VPACKUSDW":
		for word := range 16 {
			n := int32(binary.LittleEndian.Uint32(both[word/4%2*32+word/8*16+word%4*4:]))
			binary.LittleEndian.PutUint16(result[2*word:], uint16(min(max(n, 0), 0xFFFF)))
		}
	case "VPERMD":
		for i := range 8 {
			result.setLane(i, second.lane(int(first.lane(i)%8)))
		}
	default:
		for i := range 8 {
			result.setLane(i, combineLane(name, immediate, old.lane(i), first.lane(i), second.lane(i)))
		}
	}
	return result
}

func combineLane(name string, immediate int, old, first, second uint32) (result uint32) {
	switch name {
	case "VPAND":
		return first & second
	case "VPANDN":
		return ^first & second
	case "VPOR":
		return first | second
	case "VPXOR":
		return first ^ second
	case "VPADDD":
		return first + second
	case "VPSLLD":
		return second << immediate
	case "VPSRLD":
		return second >> immediate
	case "VPTERNLOGD":
		for bit := range 32 {
			index := old>>bit&1<<2 | first>>bit&1<<1 | second>>bit&1
			result |= uint32(immediate) >> index & 1 << bit
		}
		return result
	}
	panic("unknown instruction " + name)
}
