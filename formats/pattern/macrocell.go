package pattern

import (
	"io"
	"math"
	"strconv"
)

// leafLevel is the level of the nodes that hold cells, 8 by 8.
const leafLevel = 3

func readMacrocell(text *scanner) ([]Node, error) {
	var nodes []Node
	for text.nextFilled() {
		var node Node
		var err error
		switch first := text.line[0]; {
		case first == '[' && len(nodes) == 0 && hasPrefixFold(text.line, "[M2]"):
			continue
		case hasPrefixFold(text.line, "#FRAME"):
			return nil, text.errorf("the file is a timeline of several patterns; save just one")
		case first == '#':
			if err := checkComment(text); err != nil {
				return nil, err
			}
			continue
		case len(nodes) == maxNodes:
			return nil, text.at.Limitf("a macrocell holds at most %d nodes", maxNodes)
		case isDigit(first):
			node, err = readBranch(text, nodes)
		default:
			node, err = readLeaf(text)
		}
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, node)
	}
	if text.err != nil {
		return nil, text.err
	}
	warnOfOrphans(text, nodes)
	return nodes, nil
}

// warnOfOrphans looks for the only sign that a macrocell has lost its last
// lines: nodes that are no part of what then seems to be the root.
func warnOfOrphans(text *scanner, nodes []Node) {
	used := make([]bool, len(nodes)+1)
	for _, node := range nodes {
		for _, quad := range node.Quads {
			used[quad] = true
		}
	}
	for number := 1; number < len(nodes); number++ {
		if !used[number] {
			text.file.Warn(text.at, "node "+strconv.Itoa(number)+" is no part of the last one, so the file may have been cut off")
			return
		}
	}
}

// readLeaf reads a line such as "$.*$**$".
func readLeaf(text *scanner) (Node, error) {
	leaf := Node{Level: leafLevel}
	x, y := 0, 0
	for _, c := range text.line {
		switch {
		case c == '$':
			x, y = 0, y+1
			continue
		case c != '.' && c != '*':
			return leaf, text.errorf("expected a leaf made of . * and $, or a level and four nodes")
		case x >= 8 || y >= 8:
			return leaf, text.errorf("a leaf is 8 by 8 cells, but this one is larger")
		case c == '*':
			leaf.Leaf |= 1 << (8*y + x)
		}
		x++
	}
	return leaf, nil
}

// readBranch reads a line such as "4 0 1 0 2".
func readBranch(text *scanner, earlier []Node) (Node, error) {
	level, rest, _ := parseNumber(text.line)
	switch {
	case level <= leafLevel:
		return Node{}, text.errorf("a node of level %d belongs to a rule with more than two states; Life's start at level 4", level)
	case level > math.MaxUint8:
		return Node{}, text.at.Limitf("a macrocell has at most %d levels", math.MaxUint8)
	}
	node := Node{Level: uint8(level)}
	for i := range node.Quads {
		quad, after, ok := parseNumber(rest)
		switch {
		case !ok || quad < 0 || i == len(node.Quads)-1 && len(after) > 0:
			return node, text.errorf("expected a level and four nodes")
		case quad > int64(len(earlier)):
			return node, text.errorf("node %d is not among the %d before this one", quad, len(earlier))
		case quad > 0 && earlier[quad-1].Level != node.Level-1:
			return node, text.errorf("node %d has level %d, so it cannot be a quarter of level %d", quad, earlier[quad-1].Level, level)
		}
		node.Quads[i], rest = uint32(quad), after
	}
	return node, nil
}

// WriteMacrocell writes a pattern in Golly's macrocell format.
func WriteMacrocell(w io.Writer, nodes []Node) error {
	out := newOutput(w)
	out.buf = append(out.buf, "[M2] (rejudge)\n#R B3/S23\n"...)
	for _, node := range nodes {
		if node.Level == leafLevel {
			out.buf = appendLeaf(out.buf, node.Leaf)
		} else {
			out.buf = strconv.AppendUint(out.buf, uint64(node.Level), 10)
			for _, quad := range node.Quads {
				out.buf = strconv.AppendUint(append(out.buf, ' '), uint64(quad), 10)
			}
		}
		if out.buf = append(out.buf, '\n'); !out.spill() {
			break
		}
	}
	return out.flush()
}

func appendLeaf(text []byte, leaf uint64) []byte {
	for {
		for row := uint8(leaf); row != 0; row >>= 1 {
			text = append(text, ".*"[row&1])
		}
		text = append(text, '$')
		if leaf >>= 8; leaf == 0 {
			return text
		}
	}
}
