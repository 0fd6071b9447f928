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

// handWeight says how much a try of each hand is preferred, for the same gain.
// The more a claim closes, the less there is to search below it. The figures
// come from trials on random and on long-suited deals.
var handWeight = [...]int{
	OnePair: 3, TwoPairs: 1, ThreeOfAKind: 1, Straight: 3,
	Flush: 6, FullHouse: 6, FourOfAKind: 6, StraightFlush: 6,
}

// chooseBranch picks the branch that gains the most for each core tried. The
// gap is the excess of the node's bound over the best score known.
func (c *catalogue) chooseBranch(n *node, covers *[numFamilies]cover, gap int) branch {
	var best branch
	bestWorth, bestTries := 0, 1
	for f := range numFamilies {
		if f == columns && n.symmetric() {
			continue
		}
		cover := &covers[f]
		for i, slot := range cover.slots[:cover.count] {
			top := &c.cores[slot.top]
			option := branch{family: f, slot: i, end: c.leadersEnd(slot.top, gap)}
			tries, next := c.members(n, cover, option, nil)
			// Lowering the bound by much more than the gap is no further use.
			worth := min(top.score-next, 2*gap) * handWeight[top.hand]
			if f == diagonals {
				worth *= 2 // a diagonal crosses every other line
			}
			if f == rows && n.symmetric() || f == diagonals && cover.sum > top.score+next {
				worth *= 2 // closing these cores lowers a second line too
			}
			if int64(worth)*int64(bestTries) > int64(bestWorth)*int64(tries) {
				best, bestWorth, bestTries = option, worth, tries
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
