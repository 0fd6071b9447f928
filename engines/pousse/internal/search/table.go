package search

import (
	"sync/atomic"

	"github.com/rejudge/rejudge/engines/pousse/internal/bitboard"
)

// bound says how a stored score relates to the true one.
type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exactly = atLeast | atMost
)

// entry is what a search learnt about a position. With no bound, only its move counts.
type entry struct {
	move  bitboard.Move
	score int
	depth int
	bound bound
}

// table is the transposition table, shared by all workers without locks.
//
// Under the repetition rule a score belongs to a board and to the earlier boards
// that could come again, so it is returned only when both match. The move is
// mere advice, and needs only the board.
type table struct {
	slots []slot
	shift uint // from a key to its slot
}

// slot keeps seal = data xor both keys, so that a slot whose two words come from
// different writers matches no position.
type slot struct{ data, seal atomic.Uint64 }

// The fields of slot.data, by their lowest bit. The low bits of the board's key
// fill the rest.
const (
	depthShift = 8
	scoreShift = 16
	boundShift = 32
	boardShift = 34
)

func newTable(bits int) *table {
	return &table{make([]slot, 1<<bits), uint(64 - bits)}
}

// load returns what is known of a position that is ply plies from the root. The
// table counts the length of a proof from the position; the search, from the root.
func (t *table) load(p *bitboard.Position, ply int) entry {
	s := &t.slots[p.Key()>>t.shift]
	data := s.data.Load()
	if data == 0 || (data^p.Key()<<boardShift)>>boardShift != 0 {
		return entry{move: noMove}
	}
	e := entry{move: bitboard.Move(data)}
	if s.seal.Load() == data^p.Key()^p.HistoryKey() {
		e.depth = int(uint8(data >> depthShift))
		e.score = delay(int(int16(data>>scoreShift)), ply)
		e.bound = bound(data>>boundShift) & exactly
	}
	return e
}

func (t *table) store(p *bitboard.Position, ply int, e entry) {
	e.score = delay(e.score, -ply)
	data := uint64(e.move) | uint64(e.depth)<<depthShift | uint64(uint16(e.score))<<scoreShift |
		uint64(e.bound)<<boundShift | p.Key()<<boardShift
	s := &t.slots[p.Key()>>t.shift]
	s.data.Store(data)
	s.seal.Store(data ^ p.Key() ^ p.HistoryKey())
}

// settles reports whether the entry makes a search of this depth and window
// needless. A proof holds at every depth.
func (e entry) settles(depth, alpha, beta int) bool {
	return e.bound&atLeast != 0 && e.score >= beta && (e.depth >= depth || isWin(e.score)) ||
		e.bound&atMost != 0 && e.score <= alpha && (e.depth >= depth || isLoss(e.score))
}
