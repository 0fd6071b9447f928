package life

import (
	"context"
	"errors"
	"math"

	"github.com/rejudge/rejudge/engines/life/internal/kernel"
)

// Costs are counted, not timed, in visits: the work of computing one block.
const (
	futureCost = 3.0  // of a future that HashLife computes
	blockCost  = 4.0  // of moving a block from the plane to a tree
	leafCost   = 12.0 // of moving a leaf from a tree to the plane
	// squareCost, for each different square of a tree, is the least that lets
	// HashLife show its worth.
	squareCost = 96.0
	// firstStake is what a long run may lose on a trial before it has done any work.
	firstStake = 20_000.0
	// settling is how many generations it takes to know what tiles cost.
	settling = 16
)

// runAuto runs the tiles engine, and from time to time stakes a small part of
// its work on a trial of HashLife, which carries on for as long as it pays.
// Either engine hands over to the other if it runs out of memory.
func (r *run) runAuto(ctx context.Context) error {
	var spent, nextTrial float64
	a := account{balance: firstStake}
	for r.left() > 0 {
		if r.plane != nil {
			a = account{}
			before := r.done
			err := r.runTiles(ctx, func(visits int) bool {
				spent += float64(visits)
				a.rate, before = float64(visits)/float64(r.done-before), r.done
				remaining, move := a.rate*float64(r.left()), blockCost*float64(r.plane.Blocks())
				a.balance = min(firstStake+spent/3, remaining/8)
				// A puffer's trail grows as fast as the stake, so a run that has
				// far to go is less fussy about the cost of moving it.
				affordable := 6*move <= a.balance || move <= spent && 64*spent <= remaining
				return r.done < settling || spent < nextTrial || !affordable
			})
			if a.unlimited = errors.Is(err, ErrMemory); err != nil && !a.unlimited || r.left() == 0 {
				return err
			}
		}
		lastResort := a.unlimited
		lost, err := r.tryHash(ctx, &a)
		switch {
		case errors.Is(err, ErrMemory) && !lastResort:
			nextTrial = math.Inf(1)
		case err != nil || r.left() == 0:
			return err
		default:
			nextTrial = 2*spent + 4*lost
		}
		if err := r.toPlane(ctx); errors.Is(err, ErrMemory) && !math.IsInf(nextTrial, 1) {
			a.unlimited = true
		} else if err != nil {
			return err
		}
	}
	return nil
}

// tryHash runs HashLife until it ends the run or has lost its stake, and returns
// about how much it lost.
func (r *run) tryHash(ctx context.Context, a *account) (lost float64, err error) {
	plane, start := r.plane, r.done
	defer func() {
		if plane != nil && r.done == start {
			r.plane, r.tree = plane, nil
		}
	}()
	if plane != nil {
		if a.unlimited {
			err = r.toTree(ctx, math.MaxInt)
		} else if err = r.toTree(ctx, int(min(a.balance/squareCost, math.MaxInt32))); errors.Is(err, ErrMemory) {
			return a.balance / 2, nil
		}
		if err != nil {
			return 0, err
		}
	}
	for {
		lost += a.balance
		if err := r.runHash(ctx, a); err != nil || r.left() == 0 || plane != nil && r.done == start {
			return lost, err
		}
		// Going back is not free. While it costs more than was lost, play on.
		back := leafCost * r.tree.Survey().Leaves
		if a.unlimited = !r.fitsPlane(); !a.unlimited && back <= lost {
			return lost, nil
		}
		a.balance = back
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
