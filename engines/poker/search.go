package poker

// placer returns a board that holds the claimed cores, if there is one.
type placer func(*claims) (Board, bool)

// outcome is what came of searching a node for a while.
type outcome struct {
	board Board   // the best board found, if it beat the score given
	score int     // its score, or else the score given
	rest  []*node // what is left to search, deepest first
}

// A searcher is one goroutine's depth-first branch and bound.
type searcher struct {
	*catalogue
	place  placer
	stack  [NumLines + 1]frame
	budget int // how many more nodes may be visited
	outcome
}

// frame is the working storage of one level of the search.
type frame struct {
	node
	covers [numFamilies]cover
	tries  coreSet
}

func newSearcher(c *catalogue, place placer) *searcher {
	s := &searcher{catalogue: c, place: place}
	for i := range s.stack {
		frame := &s.stack[i]
		frame.tries = c.newSet()
		for f := range frame.open {
			frame.open[f] = c.newSet()
		}
	}
	return s
}

// explore looks among the node's boards for ones that beat a score, visiting
// at most budget nodes. The outcome depends on the arguments alone.
func (s *searcher) explore(n *node, toBeat, budget int) outcome {
	s.outcome, s.budget = outcome{score: toBeat}, budget
	start := &s.stack[0]
	start.claims, start.ceiling = n.claims, n.ceiling
	for f, open := range n.open {
		copy(start.open[f], open)
	}
	s.visit(0)
	return s.outcome
}

func (s *searcher) visit(depth int) {
	here := &s.stack[depth]
	if s.budget == 0 {
		s.postpone(&here.node)
		return
	}
	s.budget--
	if !s.promising(here) {
		return
	}
	board, ok := s.place(&here.claims)
	if !ok {
		return
	}
	if here.score > s.score {
		// Kickers may happen to add to what was claimed.
		s.board, s.score = board, board.Score()
	}

	for !s.hopeless(&here.node) {
		b := s.chooseBranch(&here.node, &here.covers, here.bound()-s.score)
		if !s.tryEach(depth, b) {
			s.postpone(&here.node)
			return
		}
		s.tighten(here, b.family)
		if b.family == rows && here.symmetric() {
			s.tighten(here, columns)
		}
	}
}

// tryEach searches the boards that hold a core of the branch, and leaves the
// node with those that do not. It returns false if the budget ran out.
func (s *searcher) tryEach(depth int, b branch) bool {
	here, child := &s.stack[depth], &s.stack[depth+1]
	cover := &here.covers[b.family]
	clear(here.tries)
	s.members(&here.node, cover, b, here.tries)
	for id := range here.tries.all() {
		s.claim(&child.node, &here.node, b.family, id)
		// What the new line scores has moved from the ceiling to the claims.
		child.ceiling[b.family] -= s.cores[id].score
		s.visit(depth + 1)
		here.exclude(b.family, id)
		if s.budget == 0 || s.hopeless(&here.node) {
			break
		}
	}
	return s.budget > 0
}

// promising lowers a new node's ceilings, for as long as it might still hold a
// better board, and reports whether it does to the end.
func (s *searcher) promising(here *frame) bool {
	for f := range numFamilies {
		if s.tighten(here, f); s.hopeless(&here.node) {
			return false
		}
	}
	for _, f := range [...]family{rows, columns} {
		// A recount saves only card values, so it cannot close a wide gap.
		if here.bound()-s.score < OnePair.Base() && here.covers[f].count > 1 {
			here.ceiling[f] = min(here.ceiling[f], s.recount(here.open[f], &here.covers[f]))
		}
	}
	return !s.hopeless(&here.node)
}

// tighten brings a family's cover and ceiling up to date.
func (s *searcher) tighten(here *frame, f family) {
	s.coverFamily(&here.node, f, &here.covers[f])
	here.ceiling[f] = min(here.ceiling[f], here.covers[f].sum)
}

func (s *searcher) hopeless(n *node) bool { return n.bound() <= s.score }

func (s *searcher) postpone(n *node) {
	if !s.hopeless(n) {
		s.rest = append(s.rest, n.clone())
	}
}
