package pousse

import (
	"context"
	"time"

	"github.com/rejudge/rejudge/engines/pousse/internal/bitboard"
	"github.com/rejudge/rejudge/engines/pousse/internal/search"
)

// Blunder is a move that threw away a forced win, walked into a forced loss, or both.
type Blunder struct {
	Ply    int // the move's number, counted from 1
	Colour Colour
	Played Move
	Better Move
	// MissedWin, unless zero, is the number of plies within which Better
	// forces a win, itself included. The search found none after Played.
	MissedWin int
	// LosesIn, unless zero, is the number of plies within which Played loses
	// by force, itself included. The search found no loss after Better.
	LosesIn int
}

// Review's budgets count nodes rather than time, so that it repeats exactly.
const (
	glanceNodes     = 5_000   // for every move
	studyNodes      = 150_000 // for a move whose result is known
	confirmNodes    = 600_000 // before it says that a win has gone
	reviewTableBits = 16
)

// Review returns the first blunder of a game, finished or not, or nil if it sees
// none. The wins and losses that it reports are proved, but it looks only so far
// ahead: a game may have been decided sooner than it says. The same game always
// gets the same answer. The error is the context's if that ends first.
func Review(ctx context.Context, g *Game) (*Blunder, error) {
	r, err := newReviewer(g)
	if err != nil {
		return nil, err
	}

	// Going backwards carries each proof to the move before. Throughout,
	// played is the proof for the move under review, from its maker's side.
	var first *Blunder
	played := r.lastMove(ctx)
	for ply := g.Plies(); ply > 0; ply-- {
		r.position.Undo()
		blunder, overall := r.review(ctx, searchMove(g.moves[ply-1], g.Size()), played)
		if err := contextErr(ctx); err != nil {
			return nil, err
		}
		if blunder != nil {
			blunder.Ply, blunder.Colour, blunder.Played = ply, X+Colour(r.position.Mover()), g.moves[ply-1]
			first = blunder
		}
		played = overall.previous()
	}
	return first, nil
}

// contextErr is ctx.Err, but does not wait for a passed deadline's timer to
// fire. The search does not either.
func contextErr(ctx context.Context) error {
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) <= 0 {
		return context.DeadlineExceeded
	}
	return ctx.Err()
}

// proof is n for a forced win within n plies, -n for a loss, and 0 for neither.
type proof int

// previous turns a position's proof into that of the move that led to it.
func (p proof) previous() proof {
	switch {
	case p > 0:
		return -p - 1
	case p < 0:
		return -p + 1
	default:
		return 0
	}
}

// or returns what a player can prove who has the choice of two moves.
func (p proof) or(q proof) proof {
	if p > 0 && q > 0 || p < 0 && q < 0 {
		return min(p, q) // the quicker win, or the slower loss
	}
	return max(p, q)
}

type reviewer struct {
	searcher *search.Searcher
	position *bitboard.Position
}

func newReviewer(g *Game) (reviewer, error) {
	weights, err := search.TunedWeights(g.Size())
	if err != nil {
		return reviewer{}, err
	}
	return reviewer{search.New(weights, 1, reviewTableBits), positionOf(g)}, nil
}

// lastMove returns the proof for the move that led to the position.
func (r reviewer) lastMove(ctx context.Context) proof {
	if result := r.position.Result(); result != bitboard.Open {
		return proof(result)
	}
	_, p := r.search(ctx, confirmNodes)
	return p.previous()
}

func (r reviewer) search(ctx context.Context, nodes int64, without ...bitboard.Move) (bitboard.Move, proof) {
	found := r.searcher.Search(ctx, r.position, search.Limits{Nodes: nodes, Without: without})
	return found.Move, proof(search.Forced(found.Score))
}

// review compares a move with the best of the others. It returns the blunder, if
// the move was one, and the proof for the position.
func (r reviewer) review(ctx context.Context, m bitboard.Move, played proof) (*Blunder, proof) {
	if played > 0 {
		return nil, played
	}
	nodes := int64(glanceNodes)
	if played < 0 {
		nodes = studyNodes
	}
	better, other := r.search(ctx, nodes, m)
	if other > 0 && played == 0 {
		r.position.Play(m)
		played = r.lastMove(ctx)
		r.position.Undo()
	}
	if other > 0 && played <= 0 || other == 0 && played < 0 {
		return &Blunder{Better: publicMove(better, r.position.Size()), MissedWin: int(other), LosesIn: int(-played)}, other
	}
	return nil, played.or(other)
}
