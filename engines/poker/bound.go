package poker

// A slot is a group of open cores of which a family can take only one.
type slot struct {
	top int // the best of them
	// clique holds them, and may hold others that belong to earlier slots. It
	// is nil for a slot that takes all that are left.
	clique coreSet
}

// A cover bounds what the vacant lines of one family can score. The best open
// core opens the first slot, the best core outside that slot opens the second,
// and so on. The lines take their cores from different slots, so they cannot
// beat the tops of the first few.
type cover struct {
	slots [Side]slot
	count int
	sum   int
}

// coverFamily finds the tightest cover that it can for a family of the node.
func (c *catalogue) coverFamily(n *node, f family, best *cover) {
	vacant := n.vacant(f)
	switch {
	case vacant <= 1:
		c.coverLast(n.open[f], vacant, best)
	case f == diagonals:
		c.coverDiagonals(n.open[f], best)
	default:
		c.coverParallel(n.open[f], vacant, &core{}, best)
		var other cover
		for _, crossing := range [...]family{f.transposed(), diagonals} {
			for _, id := range n.of(crossing) {
				// A line with more kickers sorts too few of the cores.
				if anchor := &c.cores[id]; anchor.hand >= Straight {
					if c.coverParallel(n.open[f], vacant, anchor, &other); other.sum <= best.sum {
						*best = other
					}
				}
			}
		}
	}
}

// coverLast covers a family with one vacant line, or none.
func (c *catalogue) coverLast(open coreSet, vacant int, into *cover) {
	into.count, into.sum = 0, 0
	if vacant == 0 {
		return
	}
	if top := open.firstShared(open, 0); top >= 0 {
		into.slots[0], into.count, into.sum = slot{top: top}, 1, c.cores[top].score
	}
}

// coverParallel covers vacant rows or columns. The anchor is a claimed core
// that crosses them all, or one with no cards. Each line passes through a
// different cell of it, which makes each of its cards a natural slot.
func (c *catalogue) coverParallel(open coreSet, vacant int, anchor *core, into *cover) {
	count, sum := 0, 0
scan:
	for w, word := range open {
		if word == 0 {
			continue
		}
		for i := range count {
			word &^= into.slots[i].clique[w]
		}
		for word != 0 {
			top := lowest(w, word)
			core := &c.cores[top]
			clique := core.clique
			if shared := core.cards & anchor.cards; shared != 0 {
				clique = c.holding[shared.first()]
			} else if anchor.kickers == 1 && core.kickers == 0 {
				clique = anchor.kicked
			}
			into.slots[count] = slot{top, clique}
			sum += core.score
			if count++; count == vacant {
				break scan
			}
			word &^= clique[w]
		}
	}
	into.count, into.sum = count, sum
}

// coverDiagonals covers both diagonals. They share a card, so slots would tell
// little; the sum is that of the best two cores that can cross, or of one.
func (c *catalogue) coverDiagonals(open coreSet, into *cover) {
	c.coverLast(open, 1, into)
	for id := range open.all() {
		core := &c.cores[id]
		if 2*core.score <= into.sum {
			return
		}
		if partner := open.firstShared(core.across, id); partner >= 0 {
			into.sum = max(into.sum, core.score+c.cores[partner].score)
		}
	}
}

// recount bounds rows or columns another way. A cover's tops may all use the
// same high cards, but parallel lines cannot; so this adds the tops' base scores
// and the values of that many different cards, the highest that open cores use.
func (c *catalogue) recount(open coreSet, cover *cover) int {
	sum, cards := 0, 0
	for _, slot := range cover.slots[:cover.count] {
		top := &c.cores[slot.top]
		sum += top.hand.Base()
		cards += Side - top.kickers
	}
	for _, card := range c.byRank {
		if cards > 0 && open.firstShared(c.holding[card], cover.slots[0].top) >= 0 {
			sum += int(c.deal[card].Rank)
			cards--
		}
	}
	return sum
}
