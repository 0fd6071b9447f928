package bitboard

import "math/bits"

// MaxSize is the longest side that a Position can have.
const MaxSize = 20

// Player is 0 for X and 1 for O.
type Player uint8

// Other returns the opponent.
func (p Player) Other() Player { return p ^ 1 }

// Move is twice the index of a line (rows from 0, then columns), plus one if
// the marker enters at the far end: the right or the bottom.
type Move uint8

// MaxMoves is the number of moves on the largest board.
const MaxMoves = 4 * MaxSize

func (m Move) line() int { return int(m >> 1) }

// line is a row or a column with two bits to a square, the left or top square
// lowest. The low bit of a pair is an X, and the high bit an O.
type line uint64

// lowBits has the low bit of every pair.
const lowBits line = 0x5555555555555555

// at returns the pair that starts at the given bit.
func (l line) at(shift uint) line { return l >> (shift & 63) & 3 }

// first returns the bit at which the lowest pair that is not zero starts.
func (l line) first() uint { return uint(bits.TrailingZeros64(uint64(l))) &^ 1 }

// occupied has the low bit of each pair that is not zero.
func (l line) occupied() line { return (l | l>>1) & lowBits }

// shape holds the masks that depend on the board's size.
type shape struct {
	squares line // the low bit of every square
	last    line // the low bit of the last square
}

func newShape(size int) shape {
	return shape{squares: lowBits & (1<<(2*size) - 1), last: 1 << (2*size - 2)}
}

// pushNear slides a marker in at the left or top.
func (s shape) pushNear(l line, p Player) line {
	stops := s.squares&^l.occupied() | s.last
	moved := (stops&-stops)<<2 - 1
	return l&^moved | (l<<2|line(p)+1)&moved
}

// pushFar slides a marker in at the right or bottom.
func (s shape) pushFar(l line, p Player) line {
	stops := s.squares&^l.occupied() | 1
	kept := line(1)<<((bits.Len64(uint64(stops))-1)&63) - 1
	return l&kept | (l>>2|s.last*(line(p)+1))&^kept
}

// gaps has the low bit of each square that does not hold a marker of p.
func (s shape) gaps(l line, p Player) line { return s.squares &^ (l >> (p & 1)) }

// nearlyStraight returns 1 if p lacks at most one square of the line, else 0.
func (s shape) nearlyStraight(l line, p Player) uint64 {
	if gaps := s.gaps(l, p); gaps&(gaps-1) == 0 {
		return 1
	}
	return 0
}
