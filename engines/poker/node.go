package poker

import "slices"

// A family is a kind of line. The search gives a core to "some row", never to
// a particular one, so it does not try the same hands again in another order.
type family int

const (
	rows family = iota
	columns
	diagonals
	numFamilies
)

func (f family) size() int {
	if f == diagonals {
		return 2
	}
	return Side
}

// transposed turns rows into columns and back.
func (f family) transposed() family { return rows + columns - f }

// claims are the cores given to lines so far.
type claims struct {
	ids   [numFamilies][Side]int
	count [numFamilies]int
	score int
}

func (c *claims) of(f family) []int { return c.ids[f][:c.count[f]] }

// vacant returns how many lines of a family have no core yet.
func (c *claims) vacant(f family) int { return f.size() - c.count[f] }

// symmetric reports whether nothing tells rows from columns yet.
func (c *claims) symmetric() bool { return c.count[rows]+c.count[columns] == 0 }

// A node stands for all the boards that hold the claimed cores, and on each
// other line either no hand or a core that is open to its family.
type node struct {
	claims
	open [numFamilies]coreSet
	// ceiling is at least what each family's vacant lines score together.
	ceiling [numFamilies]int
}

// bound is at least the score of any of the node's boards.
func (n *node) bound() int {
	return n.score + n.ceiling[rows] + n.ceiling[columns] + n.ceiling[diagonals]
}

func (n *node) clone() *node {
	clone := *n
	for f, open := range n.open {
		clone.open[f] = slices.Clone(open)
	}
	return &clone
}

// exclude closes a core to a family. While rows and columns are alike, a board
// with it in a column is the transpose of one with it in a row, so both go.
func (n *node) exclude(f family, id int) {
	n.open[f].remove(id)
	if f == rows && n.symmetric() {
		n.open[columns].remove(id)
	}
}

// root returns the node of all boards.
func (c *catalogue) root() *node {
	n := new(node)
	for f := range numFamilies {
		n.open[f] = c.newSet()
		for id := range c.cores {
			n.open[f].add(id)
		}
		var best cover
		c.coverFamily(n, f, &best)
		n.ceiling[f] = best.sum
	}
	return n
}

// claim makes child the parent with one more line claimed, and closes the
// cores that no longer fit. The ceilings are the parent's.
func (c *catalogue) claim(child, parent *node, f family, id int) {
	core := &c.cores[id]
	child.claims, child.ceiling = parent.claims, parent.ceiling
	child.ids[f][child.count[f]] = id
	child.count[f]++
	child.score += core.score

	for other := range numFamilies {
		fits := core.across
		if other == f && f != diagonals {
			fits = core.beside
		}
		child.open[other].intersect(parent.open[other], fits)
	}
	switch {
	case core.kickers > 0:
		for _, crossing := range [...]family{rows, columns} {
			if crossing != f {
				c.rationKickers(child, core, crossing)
			}
		}
	case f != diagonals:
		c.closeStrays(child, f)
		for _, crossing := range [...]family{f.transposed(), diagonals} {
			for _, id := range child.of(crossing) {
				if crossed := &c.cores[id]; crossed.kickers > 0 {
					c.rationKickers(child, crossed, f)
				}
			}
		}
	}
}

// rationKickers minds a claimed core that crosses the rows or columns f. Each
// five-card core there that misses it takes up one of its kickers; when none
// is left, no more may miss it.
func (c *catalogue) rationKickers(n *node, crossed *core, f family) {
	left := crossed.kickers
	for _, id := range n.of(f) {
		if line := &c.cores[id]; line.kickers == 0 && line.cards&crossed.cards == 0 {
			left--
		}
	}
	if left <= 0 {
		n.open[f].subtract(crossed.kicked)
	}
}

// closeStrays applies the same count to the open cores that would cross the
// rows or columns f: it closes those that miss more five-card cores there than
// they have kickers.
func (c *catalogue) closeStrays(n *node, f family) {
	if n.count[f] < 2 {
		return
	}
	crossing, diagonal := n.open[f.transposed()], n.open[diagonals]
	for w, whole := range c.byKickers[0] {
		if (crossing[w]|diagonal[w])&^whole == 0 {
			continue
		}
		var once, twice, thrice, fourTimes uint64
		for _, id := range n.of(f) {
			if line := &c.cores[id]; line.kickers == 0 {
				missed := line.beside[w]
				fourTimes |= thrice & missed
				thrice |= twice & missed
				twice |= once & missed
				once |= missed
			}
		}
		strays := twice&c.byKickers[1][w] | thrice&c.byKickers[2][w] | fourTimes&c.byKickers[3][w]
		crossing[w] &^= strays
		diagonal[w] &^= strays
	}
}
