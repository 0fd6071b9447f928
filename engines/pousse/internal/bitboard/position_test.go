package bitboard_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/engines/pousse/internal/bitboard"
)

func play(size int, moves ...bitboard.Move) *bitboard.Position {
	p := bitboard.New(size)
	for _, m := range moves {
		p.Play(m)
	}
	return p
}

func TestEvaluateMovesAgreesWithPlayingThem(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for size := 4; size <= bitboard.MaxSize; size++ {
		weights := new(bitboard.Weights)
		for i := range bitboard.Patterns(size) {
			weights[i] = int16(rng.IntN(2001) - 1000)
		}
		p := bitboard.New(size)
		for range 30 {
			var got, want [bitboard.MaxMoves]int32
			p.EvaluateMoves(weights, &got)
			for m := range bitboard.Move(p.Moves()) {
				p.Play(m)
				want[m] = int32(-p.Evaluate(weights))
				p.Undo()
			}
			require.Equal(t, want, got, "size %d", size)
			for range size {
				p.Play(bitboard.Move(rng.IntN(p.Moves())))
			}
		}
	}
}

func TestPatternsDescribeLinesForTheMover(t *testing.T) {
	for _, size := range []int{6, 12} {
		// X, O and X enter the second row; then it is O's turn.
		near := play(size, 2, 2, 2).AppendPatterns(nil)
		far := play(size, 3, 3, 3).AppendPatterns(nil)
		row := bitboard.Describe(size, int(near[1]))
		assert.Equal(t, []int{1, 1, 2}, []int{row.Ring, row.Own, row.Other})
		assert.Equal(t, row, bitboard.Describe(size, int(far[1])), "mirror images")
		column := bitboard.Describe(size, int(near[size]))
		assert.Equal(t, []int{0, 0, 1}, []int{column.Ring, column.Own, column.Other})
	}
}

func TestKeys(t *testing.T) {
	const l1, l2, l3, r4, t1 = 0, 2, 4, 7, 8
	assert.Equal(t, play(4, l1).Key(), play(4, t1).Key(), "one corner, by row and by column")

	a, b := play(4, l1, l2, l3), play(4, l3, l2, l1)
	assert.Equal(t, a.Key(), b.Key())
	assert.Equal(t, a.HistoryKey(), b.HistoryKey(), "growing boards have no past that matters")
	b.Pass()
	assert.NotEqual(t, a.Key(), b.Key())
	b.Undo()
	assert.Equal(t, a.Key(), b.Key())

	full := []bitboard.Move{l1, l1, l1, l1, l2, l2, l2, l2, l3, l3, l3, l3}
	a, b = play(4, append(full, l1, l2, l3)...), play(4, append(full, l3, l2, l1)...)
	assert.Equal(t, a.Key(), b.Key())
	assert.NotEqual(t, a.HistoryKey(), b.HistoryKey(), "the boards on the way differ, and could come again")
	a.Play(r4)
	b.Play(r4)
	assert.Equal(t, a.HistoryKey(), b.HistoryKey(), "until a marker is added")
}
