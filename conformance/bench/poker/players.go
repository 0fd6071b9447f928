package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/rejudge/rejudge/engines/poker"
)

// A match sets the players side by side on some deals, at one time limit.
type match struct {
	limit time.Duration
	deals uint64
}

// UnmarshalText reads TIME:DEALS.
func (m *match) UnmarshalText(text []byte) error {
	limitText, dealsText, _ := strings.Cut(string(text), ":")
	limit, limitErr := time.ParseDuration(limitText)
	deals, dealsErr := strconv.ParseUint(dealsText, 10, 32)
	if limitErr != nil || dealsErr != nil || deals == 0 {
		return fmt.Errorf("%q is not a time and a number of deals; write it as 1s:40", text)
	}
	*m = match{limit, deals}
	return nil
}

// shares tallies a player's scores as shares of the optimum.
type shares struct {
	sum, worstLoss float64
	optimal, deals int
}

func (s *shares) add(score, optimum int) {
	share := float64(score) / float64(optimum)
	s.sum += share
	s.worstLoss = max(s.worstLoss, 1-share)
	s.deals++
	if score == optimum {
		s.optimal++
	}
}

func (s *shares) String() string {
	return fmt.Sprintf("%.3f%% | %.3f%% | %d of %d", 100*s.sum/float64(s.deals), 100*(1-s.worstLoss), s.optimal, s.deals)
}

func (b *bench) players(ctx context.Context) error {
	b.table("Players, as shares of the optimum", "Time", "Player", "Mean", "Worst", "Optimal")
	for _, match := range b.Matches {
		var best, annealed shares
		for i := range match.deals {
			deal := poker.RandomDeal(b.Seed + i)
			optimum, err := b.prove(ctx, deal)
			if err != nil {
				return err
			}
			limited, err := b.solve(ctx, deal, match.limit)
			if err != nil {
				return err
			}
			score, err := anneal(ctx, deal, b.Seed+i, match.limit, optimum.Score)
			if err != nil {
				return err
			}
			best.add(limited.Score, optimum.Score)
			annealed.add(score, optimum.Score)
		}
		b.row("%v | best | %v", match.limit, &best)
		b.row("%v | anneal97 | %v", match.limit, &annealed)
	}
	return nil
}

// anneal returns the annealer's score, or an error if it refutes the proof.
func anneal(ctx context.Context, deal poker.Deal, seed uint64, limit time.Duration, optimum int) (int, error) {
	ctx, stop := context.WithTimeout(ctx, limit)
	defer stop()
	result, err := poker.Anneal(ctx, deal, seed, nil)
	if err == nil && result.Score > optimum {
		err = fmt.Errorf("annealing found %v, which scores %d and beats the optimum %d", result.Board, result.Score, optimum)
	}
	return result.Score, err
}

// bounds cuts proofs short, and checks that annealing never passes the optimum
// and that the optimum never passes a reported bound.
func (b *bench) bounds(ctx context.Context) error {
	unfinished := 0
	for i := range uint64(b.Deals) {
		deal := poker.RandomDeal(b.Seed + i)
		optimum, err := b.prove(ctx, deal)
		if err != nil {
			return err
		}
		if _, err := anneal(ctx, deal, b.Seed+i, b.Anneal, optimum.Score); err != nil {
			return err
		}
		for _, percent := range [...]time.Duration{0, 50, 75, 90} {
			cut, err := b.solve(ctx, deal, optimum.took*percent/100)
			if err != nil {
				return err
			}
			if cut.Score > optimum.Score || cut.Bound < optimum.Score {
				return fmt.Errorf("%v: the optimum %d is not between %d and the bound %d", deal, optimum.Score, cut.Score, cut.Bound)
			}
			if !cut.Proved {
				unfinished++
			}
		}
	}
	fmt.Fprintf(b.out, "\n## Bounds\n\nAnnealing for %v passed none of %d optima, and no optimum passed the bound of any of %d unfinished proofs.\n",
		b.Anneal, b.Deals, unfinished)
	return nil
}
