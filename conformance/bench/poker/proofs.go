package main

import (
	"context"
	"fmt"
	"time"

	"github.com/rejudge/rejudge/engines/poker"
)

// timed is a run of the exact player.
type timed struct {
	poker.Result
	found time.Duration // when the last candidate came out
	took  time.Duration
}

func (b *bench) solve(ctx context.Context, deal poker.Deal, limit time.Duration) (timed, error) {
	ctx, stop := context.WithTimeout(ctx, limit)
	defer stop()
	var found time.Duration
	start := time.Now()
	result, err := poker.Solve(ctx, deal, poker.Options{Threads: b.Threads}, func(poker.Board, int) error {
		found = time.Since(start)
		return nil
	})
	run := timed{result, found, time.Since(start)}
	if err == nil && (result.Board.Arranges(deal) != nil || result.Board.Score() != result.Score) {
		err = fmt.Errorf("%v is not a board of %v that scores %d", result.Board, deal, result.Score)
	}
	return run, err
}

// prove is solve for the parts that cannot go on without the optimum.
func (b *bench) prove(ctx context.Context, deal poker.Deal) (timed, error) {
	run, err := b.solve(ctx, deal, b.Time)
	if err == nil && !run.Proved {
		err = fmt.Errorf("%v was not proved in %v; raise --time", deal, b.Time)
	}
	return run, err
}

func (b *bench) recorded(ctx context.Context) error {
	records, err := readRecords(b.Optima)
	if err != nil {
		return err
	}
	b.table("Recorded deals", "Deal", "Optimum", "Proof", "Plain search, as recorded")
	var total, plainTotal time.Duration
	for i, record := range records {
		run, err := b.prove(ctx, record.deal)
		if err != nil {
			return err
		}
		if run.Score != record.optimum {
			return fmt.Errorf("deal %d: proved %d, but %d is recorded", i+1, run.Score, record.optimum)
		}
		b.row("%d | %d | %s | %s", i+1, run.Score, seconds(run.took), seconds(record.took))
		total += run.took
		plainTotal += record.took
	}
	b.row("all | | %s | %s", seconds(total), seconds(plainTotal))
	fmt.Fprintf(b.out, "\nThat is 1/%.0f of the plain search's time (target 1/20: %s).\n",
		plainTotal.Seconds()/total.Seconds(), verdict(20*total <= plainTotal))
	return nil
}

func (b *bench) random(ctx context.Context) error {
	var took, found []time.Duration
	proved, early := 0, 0
	for i := range uint64(b.Deals) {
		run, err := b.solve(ctx, poker.RandomDeal(b.Seed+i), b.Time)
		if err != nil {
			return err
		}
		took, found = append(took, run.took), append(found, run.found)
		if run.Proved {
			proved++
			if run.found <= time.Second {
				early++
			}
		}
	}
	median, worst := percentile(took, 50), percentile(took, 100)
	b.table(fmt.Sprintf("%d random deals, from seed %d", b.Deals, b.Seed), "Measure", "Result", "Target")
	b.row("proved | %d | all: %s", proved, verdict(proved == len(took)))
	b.row("median proof | %s | 0.1 s: %s", seconds(median), verdict(median <= 100*time.Millisecond))
	b.row("95th percentile | %s |", seconds(percentile(took, 95)))
	b.row("slowest proof | %s | 20 s: %s", seconds(worst), verdict(proved == len(took) && worst <= 20*time.Second))
	b.row("optimal board out within 1 s | %d | 95%%: %s", early, verdict(100*early >= 95*len(took)))
	b.row("last board out, median | %s |", seconds(percentile(found, 50)))
	b.row("last board out, latest | %s |", seconds(percentile(found, 100)))
	return nil
}

func (b *bench) crafted(ctx context.Context) error {
	b.table("Crafted deals", "Deal", "Score", "Last board out", "Proof")
	for _, crafted := range craftedDeals {
		deal, err := dealOfSuits(crafted.suits)
		if err != nil {
			return err
		}
		run, err := b.solve(ctx, deal, b.Time)
		if err != nil {
			return err
		}
		proof := seconds(run.took)
		if !run.Proved {
			proof = fmt.Sprintf("MISSED: bound %d after %s", run.Bound, proof)
		}
		b.row("%s | %d | %s | %s", crafted.name, run.Score, seconds(run.found), proof)
	}
	return nil
}
