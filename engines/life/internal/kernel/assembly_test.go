package kernel

import (
	"encoding/binary"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The committed assembly is interpreted here, so that every kernel is tested on
// every machine. The AVX2 text, which real processors pass the same checks
// with, vouches for the interpreter on all but two instructions.
func TestAssemblyFollowsTheRule(t *testing.T) {
	for _, set := range []string{"AVX2", "AVX512"} {
		t.Run(set, func(t *testing.T) { checkAgainstPlain(t, interpreted{t, parseAssembly(t), set}, 96) })
	}
}

// Best tests for AVX2, and for AVX-512 F and VL. Some instructions would need
// more than that with other registers, so only the first sixteen are allowed.
func TestAssemblyNeedsOnlyTheFeaturesTestedFor(t *testing.T) {
	a := parseAssembly(t)
	baseline, extra := []string{"AVX", "AVX2", "CMOV", "MMX+"}, []string{"AVX512F", "AVX512VL"}
	require.Len(t, a.functions, 4)
	for name, f := range a.functions {
		require.NotEmpty(t, f.features)
		if strings.HasSuffix(name, "AVX512") {
			assert.Subset(t, append(extra, baseline...), f.features, name)
		} else {
			assert.Subset(t, baseline, f.features, name)
		}
		for _, in := range f.code {
			assert.NotRegexp(t, `\b([XY](1[6-9]|[23]\d)|[ZK]\d+)\b`, strings.Join(in.operands, " "), name)
		}
	}
}

type assembly struct {
	functions map[string]*function
	constants map[string][]byte
}

type function struct {
	features []string
	frame    int
	code     []instruction
	labels   map[string]int
}

type instruction struct {
	name     string
	operands []string
}

func parseAssembly(t *testing.T) assembly {
	t.Helper()
	text, err := os.ReadFile("kernel_amd64.s")
	require.NoError(t, err)
	a := assembly{map[string]*function{}, map[string][]byte{}}
	data, header := regexp.MustCompile(`^DATA (\w+)<>.*\$(\w+)$`), regexp.MustCompile(`^TEXT ·(\w+).*\$(\d+)-`)
	var f *function
	for line := range strings.Lines(string(text)) {
		line = strings.TrimRight(line, "\r\n")
		words := strings.Fields(strings.ReplaceAll(line, ",", ""))
		if m := data.FindStringSubmatch(line); m != nil {
			a.constants[m[1]] = binary.LittleEndian.AppendUint32(a.constants[m[1]], uint32(number(m[2])))
		} else if m := header.FindStringSubmatch(line); m != nil {
			a.functions[m[1]], f.frame = f, int(number(m[2]))
		}
		switch {
		case strings.HasPrefix(line, "// Requires:"):
			f = &function{features: words[2:], labels: map[string]int{}}
		case strings.HasPrefix(line, "\t") && words[0] != "//":
			f.code = append(f.code, instruction{words[0], words[1:]})
		case len(words) == 1 && strings.HasSuffix(line, ":"):
			f.labels[strings.TrimSuffix(line, ":")] = len(f.code)
		}
	}
	return a
}

func number(text string) uint64 {
	n, err := strconv.ParseInt(text, 0, 64)
	if err != nil && text != "" {
		panic(err)
	}
	return uint64(n)
}

// interpreted runs the functions of one instruction set as a Kernel would.
type interpreted struct {
	t *testing.T
	assembly
	set string
}

// call passes numbers as they are, and anything else by the address of a copy.
// It copies the outputs back.
func (k interpreted) call(name string, outputs []int, arguments ...any) {
	m := machine{registers: map[string]uint64{}}
	for name, bytes := range k.constants {
		m.registers[name] = m.allocate(bytes)
	}
	var frame []byte
	for _, argument := range arguments {
		value, isNumber := argument.(int)
		if !isNumber {
			bytes, err := binary.Append(nil, binary.LittleEndian, argument)
			require.NoError(k.t, err)
			value = int(m.allocate(bytes))
		}
		frame = binary.LittleEndian.AppendUint64(frame, uint64(value))
	}
	f := k.functions[name+k.set]
	// The stack is as badly aligned as it can be.
	m.registers["FP"], m.registers["SP"] = m.allocate(frame), m.allocate(make([]byte, 8+f.frame))+8
	m.run(f)
	for _, i := range outputs {
		_, err := binary.Decode(m.memory(binary.LittleEndian.Uint64(frame[8*i:])), binary.LittleEndian, arguments[i])
		require.NoError(k.t, err)
	}
}

func (k interpreted) Step(blocks []Block, sites []Site, queue []uint32, changed []Parts, generations int) {
	k.call("step", []int{0, 3}, blocks, sites, queue, changed, len(queue), generations)
}

func (k interpreted) Centre(out, nw, ne, sw, se *Leaf, generations int) {
	k.call("centre", []int{0}, out, nw, ne, sw, se, generations)
}
