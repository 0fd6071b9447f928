package main

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/rejudge/rejudge/engines/pousse/internal/bitboard"
	"github.com/rejudge/rejudge/engines/pousse/internal/search"
)

const (
	// lambda is the share of a position's target that comes from later in the
	// game; the rest is the score of the search made there.
	lambda = 0.85
	// One move in explorationOdds is random, to show the model bad positions too.
	explorationOdds = 20
	// publishEvery is the number of positions between updates of the search's weights.
	publishEvery = 2000
	tableBits    = 10
)

// stage is a stretch of self-play.
type stage struct {
	positions int     // to learn from
	depth     int     // of the search at each
	rate      float64 // of learning, which falls to a twentieth during the stage
}

// schedule returns the training for a size. It spends most on the sizes of the
// contest, 6 and 7, and little on 4, which has few patterns.
func schedule(size int) []stage {
	switch size {
	case 4:
		return []stage{{10_000, 1, 0.1}, {40_000, 2, 0.1}}
	case 5:
		return []stage{{100_000, 1, 0.1}, {400_000, 2, 0.1}}
	case 6, 7:
		return []stage{{200_000, 1, 0.1}, {1_500_000, 2, 0.1}, {600_000, 3, 0.1}}
	case 8:
		return []stage{{300_000, 1, 0.1}, {1_200_000, 2, 0.1}}
	default:
		return []stage{{100_000, 1, 0.05}, {100_000, 2, 0.05}}
	}
}

// sample is a position from self-play.
type sample struct {
	patterns []uint16
	expected float64 // by the search, for the player to move
	explored bool    // the move played was not the search's
}

// train learns the weights for one size by temporal differences.
func train(size int, seed uint64, stages []stage) *model {
	m := newModel(size)
	rng := rand.New(rand.NewPCG(seed, uint64(size)))
	for _, st := range stages {
		for seen := 0; seen < st.positions; {
			searcher := search.New(m.weights, 1, tableBits)
			var batch []sample
			for len(batch) < publishEvery {
				batch = append(batch, withTargets(playGame(searcher, size, st.depth, rng))...)
			}
			rng.Shuffle(len(batch), func(i, j int) { batch[i], batch[j] = batch[j], batch[i] })
			for _, s := range batch {
				m.learn(s.patterns, s.expected, st.rate*(1.05-float64(seen)/float64(st.positions)))
			}
			m.publish()
			seen += len(batch)
		}
	}
	return m
}

// playGame plays from a random opening until the end, or until the game has gone on too long.
func playGame(searcher *search.Searcher, size, depth int, rng *rand.Rand) []sample {
	p := bitboard.New(size)
	opening := rng.IntN(2 * size)
	var samples []sample
	for ply := 0; ply < 3*size*size && p.Result() == bitboard.Open && !p.CanWin(p.Mover()); ply++ {
		r := searcher.Search(context.Background(), p, search.Limits{Depth: depth})
		s := sample{p.AppendPatterns(make([]uint16, 0, 2*size)), expectation(float64(r.Score) / search.Unit), false}
		if ply < opening || rng.IntN(explorationOdds) == 0 {
			r.Move, s.explored = bitboard.Move(rng.IntN(p.Moves())), true
		}
		samples = append(samples, s)
		p.Play(r.Move)
	}
	return samples
}

// withTargets blends each sample's expectation with those that followed from it.
func withTargets(game []sample) []sample {
	for i, s := range slices.Backward(game) {
		if i+1 < len(game) && !s.explored {
			game[i].expected = float64((1-lambda)*s.expected) - float64(lambda*game[i+1].expected)
		}
	}
	return game
}
