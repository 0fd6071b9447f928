package search

import (
	"math/bits"

	"github.com/rejudge/rejudge/engines/pousse/internal/bitboard"
)

// The margins of the selective search, in score units.
const (
	standMargin   = 100
	standDepth    = 6
	futileBase    = 0
	futileMargin  = 80
	gapPerPly     = 150
	lateScale     = 4
	historyWeight = 16
	passDepth     = 3
	extend        = 1
	lateMoves     = 2
	loose         = 0
	tableDepth    = 2
)

// step is a move about to be searched.
type step struct {
	move       bitboard.Move
	worth      int // its static worth, if known
	depth, ply int // of the position that it is played in
	reduction  int
	first      bool
}

// try plays a move and returns its score for the player who made it. All but a
// position's first move must pass a cheaper test before a full search.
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
		static := -s.worth
		if s.worth == unknownWorth {
			static = p.Evaluate(w.weights)
		}
		n := node{s.move, guess(static), s.ply + 1}
		depth := s.depth - 1
		if !s.first {
			score = -w.search(n, depth-s.reduction, -alpha-1, -alpha)
			if score > alpha && s.reduction > 0 {
				score = -w.search(n, depth, -alpha-1, -alpha)
			}
		}
		if s.first || alpha < score && score < beta {
			score = -w.search(n, depth, -beta, -alpha)
		}
	}
	p.Undo()
	return score
}

// node is an open position whose mover has no win in one.
type node struct {
	previous bitboard.Move
	static   int
	ply      int
}

// search returns the node's score if that lies between alpha and beta, and
// otherwise a bound on it. Its result means nothing once the worker has stopped.
func (w *worker) search(n node, depth, alpha, beta int) int {
	p := w.position
	threatened := p.CanWin(p.Mover().Other())
	if threatened && n.ply < 2*w.iteration+4 {
		if depth < 1 || extend > 0 && depth < extend {
			depth = max(depth, 0) + 1
		}
	}
	if depth <= 0 || n.ply >= maxPly || w.stopped {
		return n.static
	}
	// No win from here can be quicker than one that is already known.
	if quickest := win - n.ply - 2; quickest <= alpha {
		return quickest
	}
	principal := beta-alpha > 1
	quiet := !principal && !threatened && !isLoss(beta) && !isWin(beta)
	if quiet && depth <= standDepth && n.static-standMargin*depth >= beta {
		return n.static - standMargin*depth
	}
	known := entry{move: noMove}
	if depth >= tableDepth {
		known = w.table.load(p)
		known.score = delay(known.score, n.ply)
		if !principal && known.settles(depth, alpha, beta) {
			return known.score
		}
	}
	if quiet && depth >= passDepth && n.static >= beta && n.previous != noMove {
		p.Pass()
		score := -w.search(node{noMove, guess(p.Evaluate(w.weights)), n.ply + 1}, depth-3-depth/4, -beta, 1-beta)
		p.Undo()
		if score >= beta {
			return beta
		}
	}

	found := entry{move: known.move, score: -win, depth: depth, bound: atMost}
	var moves moveList
	var failed [bitboard.MaxMoves]bitboard.Move
	moves.start(known.move, n.previous)
	tried, safe := 0, 0
	floor := -win
	for {
		// Moves are skipped only once one is not known to lose, so that a
		// loss is always a proof.
		if !isLoss(found.score) {
			if !principal && safe >= lateMoves+depth*depth {
				break
			}
			if !moves.ranked {
				moves.rank(w)
			}
			if f := guess(alpha) - futileBase - futileMargin*(depth-1); f > floor {
				floor = f
				moves.dropBelow(floor)
			}
		}
		m, worth, ok := moves.next(w)
		if !ok {
			break
		}
		score := w.try(step{m, worth, depth, n.ply, w.reduction(depth, safe, moves.top-worth, principal), tried == 0}, alpha, beta)
		if w.stopped {
			return 0
		}
		found.score = max(found.score, score)
		if score > alpha {
			alpha, found.move, found.bound = score, m, exactly
		}
		if score >= beta {
			found.bound = atLeast
			bonus := min(depth*depth*16, maxHistory/4)
			w.credit(n.previous, m, bonus)
			for _, other := range failed[:safe] {
				w.credit(n.previous, other, -bonus)
			}
			break
		}
		tried++
		if !isLoss(score) {
			failed[safe] = m
			safe++
		}
	}
	best := found.score
	if depth >= tableDepth {
		found.score = delay(best, -n.ply)
		w.table.store(p, found)
	}
	return best
}

// reduction returns how many plies less a move gets for coming late in the
// order, and for a static worth that is short of the best by gap.
func (w *worker) reduction(depth, earlier, gap int, principal bool) int {
	if depth < 2 || earlier == 0 {
		return 0
	}
	sixteenths := lateScale*bits.Len(uint(earlier))*bits.Len(uint(depth-1)) + 16*gap/gapPerPly
	if principal {
		sixteenths -= 16
	}
	return max(0, min(sixteenths/16, depth-1))
}
