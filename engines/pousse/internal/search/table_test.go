package search

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/rejudge/rejudge/engines/pousse/internal/bitboard"
)

// afterFullRows fills three rows of a 4×4 board, and then plays the moves.
func afterFullRows(moves ...bitboard.Move) *bitboard.Position {
	p := bitboard.New(4)
	for i := range bitboard.Move(12) {
		p.Play(i / 4 * 2)
	}
	for _, m := range moves {
		p.Play(m)
	}
	return p
}

func TestTableKeepsScoresToTheirHistory(t *testing.T) {
	table := newTable(4)
	stored := entry{move: 5, score: -123, depth: 7, bound: atLeast}
	table.store(afterFullRows(0, 2, 4), 3, stored)

	assert.Equal(t, stored, table.load(afterFullRows(0, 2, 4), 3))
	assert.Equal(t, entry{move: 5}, table.load(afterFullRows(4, 2, 0), 3), "the same board by another way")
	assert.Equal(t, entry{move: noMove}, table.load(afterFullRows(0), 1), "another board")
}

func TestTableCountsProofsFromThePosition(t *testing.T) {
	table, p := newTable(4), afterFullRows()
	for _, sign := range []int{1, -1} {
		table.store(p, 4, entry{score: sign * (win - 9), bound: exactly})
		assert.Equal(t, sign*7, Forced(table.load(p, 2).score))
	}
}

func TestTableIgnoresTheScoreOfATornSlot(t *testing.T) {
	table, p := newTable(4), afterFullRows()
	slot := &table.slots[p.Key()>>table.shift]
	table.store(p, 0, entry{move: 1, score: 10, depth: 2, bound: exactly})
	seal := slot.seal.Load()
	table.store(p, 0, entry{move: 2, score: 20, depth: 3, bound: exactly})
	slot.seal.Store(seal)
	assert.Equal(t, entry{move: 2}, table.load(p, 0))
}
