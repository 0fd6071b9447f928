package pousse

import (
	"fmt"
	"strconv"
)

// Colour is a player, or what a square holds.
type Colour uint8

// The colours. X moves first.
const (
	None Colour = iota // an empty square, or no winner
	X
	O
)

// Opponent returns the other player. None has no opponent but None.
func (c Colour) Opponent() Colour {
	switch c {
	case X:
		return O
	case O:
		return X
	default:
		return None
	}
}

// String returns "X", "O", or "." for None.
func (c Colour) String() string {
	switch c {
	case X:
		return "X"
	case O:
		return "O"
	default:
		return "."
	}
}

// Side is the edge of the board at which a marker enters.
type Side uint8

// The sides, in the order in which moves are listed.
const (
	Left Side = iota
	Right
	Top
	Bottom
)

// String returns "L", "R", "T" or "B".
func (s Side) String() string {
	if s > Bottom {
		return "?"
	}
	return "LRTB"[s : s+1]
}

// Move slides a marker in from a side.
type Move struct {
	Side Side
	// Line is the row (for Left and Right) or the column (for Top and
	// Bottom), counted from 1 at the top left.
	Line int
}

// String returns the move as the contest wrote it, such as "L3".
func (m Move) String() string { return m.Side.String() + strconv.Itoa(m.Line) }

// check says why m cannot be played on a board of the given size.
func (m Move) check(size int) error {
	if m.Side > Bottom {
		return fmt.Errorf("%v is %w: the sides are L, R, T and B", m, ErrOffBoard)
	}
	if m.Line < 1 || m.Line > size {
		return fmt.Errorf("%v is %w: on %d×%[3]d the lines are 1 to %[3]d", m, ErrOffBoard, size)
	}
	return nil
}

// moveAt returns move i of the list L1…LN, R1…RN, T1…TN, B1…BN.
func moveAt(i, size int) Move { return Move{Side(i / size), i%size + 1} }
