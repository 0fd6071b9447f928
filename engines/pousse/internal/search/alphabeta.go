package search

import (
	"math/bits"

	"github.com/rejudge/rejudge/engines/pousse/internal/bitboard"
)

// These say how selective the search is. Margins are scores for each ply of depth.
// The tuner plays with this search, so a change here calls for new weights.
const (
	standMargin  = 52  // a static score this far above beta is trusted
	futileMargin = 40  // a move that looks this far below alpha is skipped...
	futileBase   = 15  // ...with this much grace at the last ply
	gapPerPly    = 170 // a move loses a ply for looking this much worse than the best
	threatDepth  = 3   // nearer the leaves than this, answering a threat costs no ply
	passDepth    = 4   // the least depth at which a pass is tried
	tableDepth   = 2   // the least depth that is worth a place in the table
)

// node is an open position whose mover has no win in one.
type node struct {
	previous bitboard.Move // the move that led to it
	static   int
	ply      int // its distance from the root
}

// search returns the node's score if that lies between alpha and beta, and
// otherwise a bound on it. Its result means nothing once the worker has stopped.
func (w *worker) search(n node, depth, alpha, beta int) int {
	p := w.position
	threatened := p.CanWin(p.Mover().Other())
	// Threats can follow each other for ever, hence the bound on the ply.
	if threatened && depth < threatDepth && n.ply < 2*w.iteration+4 {
		depth++
	}
	if depth <= 0 || n.ply >= maxPly || w.stopped {
		return n.static
	}
	if quickest := win - n.ply - 2; quickest <= alpha {
		return quickest
	}
	principal := beta-alpha > 1
	quiet := !principal && !threatened && isGuess(beta)
	if stand := n.static - standMargin*depth; quiet && stand >= beta {
		return stand
	}
	known := entry{move: noMove}
	if depth >= tableDepth {
		known = w.table.load(p, n.ply)
		if !principal && known.settles(depth, alpha, beta) {
			return known.score
		}
	}
	if quiet && depth >= passDepth && n.static >= beta && w.canAffordPass(n, depth, beta) {
		return beta
	}
	found := w.searchMoves(n, known.move, depth, alpha, beta)
	if depth >= tableDepth && !w.stopped {
		w.table.store(p, n.ply, found)
	}
	return found.score
}

// canAffordPass reports whether a shallow search reaches beta even if the
// opponent moves twice running.
func (w *worker) canAffordPass(n node, depth, beta int) bool {
	if n.previous == noMove {
		return false
	}
	p := w.position
	p.Pass()
	passed := node{noMove, guess(p.Evaluate(w.weights)), n.ply + 1}
	score := -w.search(passed, max(0, depth-3-depth/4), -beta, 1-beta)
	p.Undo()
	return score >= beta
}

// searchMoves searches a node's moves, the hint first.
func (w *worker) searchMoves(n node, hint bitboard.Move, depth, alpha, beta int) entry {
	principal := beta-alpha > 1
	found := entry{move: hint, score: -win, depth: depth, bound: atMost}
	moves := moveList{hint: hint, previous: n.previous}
	var playable [bitboard.MaxMoves]bitboard.Move // those tried, less those proved to lose
	count := 0
	for first := true; ; first = false {
		// No move is skipped while all so far lose: that makes a loss a proof.
		maySkip := count > 0
		if maySkip && !principal && count >= 2+3*depth*depth/2 {
			break
		}
		c, ok := moves.next(w)
		if !ok || maySkip && !isWin(alpha) && c.promise < alpha-futileBase-futileMargin*(depth-1) {
			break
		}
		less := reduction(depth, count, moves.topWorth-c.promise, principal)
		score := w.try(step{c, n.ply, depth, less, first}, alpha, beta)
		if w.stopped {
			break
		}
		found.score = max(found.score, score)
		if score > alpha {
			alpha, found.move, found.bound = score, c.move, exactly
		}
		if score >= beta {
			found.bound = atLeast
			w.reward(n.previous, c.move, playable[:count], depth)
			break
		}
		if !isLoss(score) {
			playable[count] = c.move
			count++
		}
	}
	return found
}

// reduction returns how many plies less a move gets for coming after some
// earlier ones, and for looking worse than the best by gap.
func reduction(depth, earlier, gap int, principal bool) int {
	if depth < 2 || earlier == 0 {
		return 0
	}
	eighths := bits.Len(uint(earlier))*bits.Len(uint(depth-1)) + 8*gap/gapPerPly
	if principal {
		eighths -= 8
	}
	return max(0, min(eighths/8, depth-1))
}

// step is a move about to be searched.
type step struct {
	candidate
	ply, depth int // of the position that it is played in
	reduction  int
	first      bool
}

// try plays a move and returns its score for the player who made it.
func (w *worker) try(s step, alpha, beta int) int {
	p := w.position
	p.Play(s.move)
	if w.nodes++; w.nodes%pollInterval == 0 {
		w.poll()
	}
	var score int
	switch result := p.Result(); {
	case result != bitboard.Open:
		score = int(result) * (win - s.ply - 1)
	case p.CanWin(p.Mover()):
		score = -(win - s.ply - 2)
	default:
		score = w.descend(s, alpha, beta)
	}
	p.Undo()
	return score
}

// descend searches the node that a step has led to. All but a position's first
// move must beat alpha in cheaper searches to earn a full one.
func (w *worker) descend(s step, alpha, beta int) int {
	static := -s.worth
	if s.worth == unknownWorth {
		static = w.position.Evaluate(w.weights)
	}
	n, depth := node{s.move, guess(static), s.ply + 1}, s.depth-1
	if !s.first {
		score := -w.search(n, depth-s.reduction, -alpha-1, -alpha)
		if score > alpha && s.reduction > 0 {
			score = -w.search(n, depth, -alpha-1, -alpha)
		}
		if score <= alpha || score >= beta {
			return score
		}
	}
	return -w.search(n, depth, -beta, -alpha)
}
