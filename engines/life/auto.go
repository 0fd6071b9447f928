package life

import (
	"context"
	"errors"

	"github.com/rejudge/rejudge/engines/life/internal/kernel"
)

// Costs are counted, not timed, in visits: the work of computing one block.
const (
	futureCost = 3.0  // of a future that HashLife computes
	blockCost  = 4.0  // of moving a block from the plane to a tree
	leafCost   = 12.0 // of moving a leaf from a tree to the plane
	// trialCost, for each block, is the least that lets HashLife show its worth.
	trialCost = 24.0
	// firstStake is what a long run may lose on its first trial.
	firstStake = 20_000.0
)

// runAuto runs the tiles engine, and from time to time stakes a small part of
// its work on a trial of HashLife, which carries on for as long as it pays.
func (r *run) runAuto(ctx context.Context) error {
	var spent, lastTrial float64
	hashFull := false
	if r.tree != nil {
		if err := r.tryHash(ctx, &account{balance: firstStake}); errors.Is(err, ErrMemory) {
			hashFull = true
		} else if err != nil {
			return err
		}
	}
	for r.left() > 0 {
		if err := r.toPlane(ctx); err != nil {
			return err
		}
		var a account
		before := r.done
		err := r.runTiles(ctx, func(visits int) bool {
			spent += float64(visits)
			a.rate, before = float64(visits)/float64(r.done-before), r.done
			a.balance = min(firstStake+spent/4, a.rate*float64(r.left())/16)
			return hashFull || r.done < 16 || spent < 2*lastTrial || a.balance < trialCost*float64(r.plane.Blocks()) ||
				lastTrial > 0 && spent < 2*firstStake
		})
		a.unlimited = errors.Is(err, ErrMemory) && !hashFull
		if err != nil && !a.unlimited || r.left() == 0 {
			return err
		}
		lastTrial = spent
		if err := r.tryHash(ctx, &a); errors.Is(err, ErrMemory) && !a.unlimited {
			hashFull = true
		} else if err != nil {
			return err
		}
	}
	return nil
}

// tryHash runs HashLife until it ends the run or has lost its stake.
func (r *run) tryHash(ctx context.Context, a *account) error {
	plane, start, stake := r.plane, r.done, a.balance
	if plane != nil {
		a.balance -= blockCost * float64(plane.Blocks())
	}
	r.toTree()
	for {
		err := r.runHash(ctx, a)
		if r.done == start && plane != nil {
			r.plane, r.tree = plane, nil
			return err
		}
		plane = nil
		if err != nil || r.left() == 0 {
			return err
		}
		// Going back is not free. While it costs more than was lost, play on.
		switch back := leafCost * r.tree.Survey().Leaves; {
		case !r.fitsPlane():
			a.unlimited = true
		case back > stake:
			a.balance, stake = back, stake+2*back
		default:
			return nil
		}
	}
}

// An account weighs what HashLife costs against what tiles would have.
type account struct {
	unlimited bool
	balance   float64
	rate      float64 // what a generation cost the tiles engine

	gain, cost float64 // of the span in hand
	trusted    bool    // the last span paid for itself
}

// firstSpan is as long a span as the balance is likely to cover.
func (a *account) firstSpan() uint64 {
	span := uint64(2 * kernel.LeafGenerations)
	for a.rate > 0 && span < 1<<20 && 16*a.rate*float64(span) < a.balance {
		span *= 2
	}
	return span
}

// open starts a span.
func (a *account) open(span uint64) { a.gain, a.cost = a.rate*float64(span), 0 }

// charge reports whether the span may go on. It may borrow against its own gain
// only if the last one paid.
func (a *account) charge(futures int) bool {
	a.cost += futureCost * float64(futures)
	return a.unlimited || a.cost <= a.balance || a.trusted && a.cost <= a.balance+a.gain
}

// close settles a span that ran to its end.
func (a *account) close() {
	a.balance += a.gain - a.cost
	a.trusted = a.gain >= a.cost
}
