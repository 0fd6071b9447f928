package poker

import (
	"math/bits"
	"sort"
)

// A branch is the leading cores of one slot: those before end. The search
// tries each in turn and then closes it, which lowers the slot's top. The
// choice of branch decides how long a proof takes, never what it proves.
type branch struct {
	family family
	slot   int
	end    int
}

// chooseBranch picks the branch that removes the most of the gap, the excess
// of the node's bound over the best score known, for each core tried.
func (c *catalogue) chooseBranch(n *node, covers *[numFamilies]cover, gap int) branch {
	var best branch
	bestMerit := -1.0
	for f := range numFamilies {
		if f == columns && n.symmetric() {
			continue
		}
		for i := range covers[f].count {
			top := covers[f].slots[i].top
			option := branch{family: f, slot: i, end: c.leadersEnd(top, gap)}
			tries, next := c.members(n, &covers[f], option, nil)
			score := c.cores[top].score
			gain := min(score-next, 2*gap)
			if f != diagonals && n.symmetric() || f == diagonals && covers[f].sum > score+next {
				gain *= 2 // closing these cores lowers a second slot too
			}
			// A higher hand is worth more per try, as it leaves less to search.
			if merit := float64(gain) * float64(score) / float64(tries); merit > bestMerit {
				best, bestMerit = option, merit
			}
		}
	}
	return best
}

// leadersEnd returns the place after the cores that are the same hand as top
// and fall short of it by less than the gap.
func (c *catalogue) leadersEnd(top, gap int) int {
	end, least := c.handEnd[c.cores[top].hand], c.cores[top].score-gap
	if c.cores[end-1].score > least {
		return end
	}
	return top + sort.Search(end-top, func(i int) bool { return c.cores[top+i].score <= least })
}

// members counts a branch's cores and adds them to into, unless that is nil.
// It also returns the best score in the rest of the slot.
func (c *catalogue) members(n *node, cover *cover, b branch, into coreSet) (count, next int) {
	open, slot := n.open[b.family], &cover.slots[b.slot]
	for w := slot.top / wordBits; w < len(open); w++ {
		word := open[w]
		if slot.clique != nil {
			word &= slot.clique[w]
		}
		for i := range b.slot {
			word &^= cover.slots[i].clique[w]
		}
		leaders := word & (1<<max(b.end-w*wordBits, 0) - 1)
		count += bits.OnesCount64(leaders)
		if into != nil {
			into[w] |= leaders
		}
		if word != leaders {
			return count, c.cores[lowest(w, word&^leaders)].score
		}
	}
	return count, 0
}
