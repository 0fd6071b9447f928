package poker

import (
	"context"
	"slices"
)

// A core is the part of a hand that scores: the two cards of a pair, the five
// of a flush. The other cards of its line, the kickers, are left open, so one
// core stands for up to 1,771 hands.
type core struct {
	cards   smallSet
	score   int
	hand    Hand
	kickers int

	beside coreSet // the cores that share no card with it, and so can lie parallel
	across coreSet // the cores that can lie in a line that crosses its own
	// kicked holds the five-card cores that share no card with it. Such a core
	// can cross it only by supplying one of its kickers.
	kicked coreSet
	// clique holds this core and later ones, of which any two share a card.
	clique coreSet
}

// catalogue holds every core of a deal, and how they fit together. It does not
// change once built.
type catalogue struct {
	deal      Deal
	byRank    [Size]int              // the cards, highest first
	cores     []core                 // by falling score
	handEnd   [StraightFlush + 1]int // the place after each hand's last core
	holding   [Size]coreSet          // the cores that use each card
	byKickers [Side - 1]coreSet      // the cores with each number of kickers
}

// newCatalogue always returns a sound catalogue, but if ctx ends it hurries,
// and bounds will be looser.
func newCatalogue(ctx context.Context, deal Deal) *catalogue {
	c := &catalogue{deal: deal}
	c.collect(make([]Card, 0, Side), 0, 0)
	slices.SortStableFunc(c.cores, func(a, b core) int { return b.score - a.score })

	for card := range c.holding {
		c.holding[card], c.byRank[card] = c.newSet(), card
	}
	slices.SortStableFunc(c.byRank[:], func(a, b int) int { return int(deal[b].Rank) - int(deal[a].Rank) })
	for kickers := range c.byKickers {
		c.byKickers[kickers] = c.newSet()
	}
	for id := range c.cores {
		core := &c.cores[id]
		c.handEnd[core.hand] = id + 1
		c.byKickers[core.kickers].add(id)
		for card := range core.cards.all() {
			c.holding[card].add(id)
		}
	}
	for id := range c.cores {
		c.relate(&c.cores[id])
	}
	for id := range c.cores {
		core := &c.cores[id]
		if ctx.Err() == nil {
			core.clique = c.growClique(id)
		} else {
			core.clique = c.holding[core.cards.first()]
		}
	}
	return c
}

func (c *catalogue) newSet() coreSet {
	return make(coreSet, (len(c.cores)+wordBits-1)/wordBits)
}

// collect finds the cores that extend the chosen cards with cards of the deal
// from next on.
func (c *catalogue) collect(chosen []Card, places smallSet, next int) {
	for place := next; place < Size; place++ {
		cards, set := append(chosen, c.deal[place]), places|1<<place //nolint:gocritic // siblings reuse the spare capacity
		if hand, score := evaluate(cards); handTable[hand].size == len(cards) {
			c.cores = append(c.cores, core{cards: set, score: score, hand: hand, kickers: Side - len(cards)})
		}
		if len(cards) < Side {
			c.collect(cards, set, place+1)
		}
	}
}

// relate works out which cores can share a board with this one. Parallel lines
// have no cell in common, and any other two lines have exactly one.
func (c *catalogue) relate(core *core) {
	core.beside, core.across, core.kicked = c.newSet(), c.newSet(), c.newSet()
	for w, whole := range c.byKickers[0] {
		var once, twice uint64
		for card := range core.cards.all() {
			twice |= once & c.holding[card][w]
			once |= c.holding[card][w]
		}
		core.beside[w], core.across[w], core.kicked[w] = ^once, ^twice, whole&^once
	}
	if core.kickers == 0 {
		core.across.subtract(core.kicked)
	}
}

// growClique gathers greedily, best first, cores that all overlap each other.
func (c *catalogue) growClique(first int) coreSet {
	clique := c.newSet()
	for id := first; id < len(c.cores); id++ {
		clique.add(id)
	}
	for w := range clique {
		for waiting := clique[w]; waiting != 0; waiting &= (waiting - 1) & clique[w] {
			clique[w:].subtract(c.cores[lowest(w, waiting)].beside[w:])
		}
	}
	return clique
}
