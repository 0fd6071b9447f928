package continuo

import "fmt"

// Fault is the rule that an illegal move breaks.
type Fault int

// The faults, in the order in which a move is checked for them.
const (
	NotACard      Fault = iota + 1 // the card is the zero Card
	AlreadyPlayed                  // the card is on the table, in either spelling
	BeyondLimit                    // a coordinate is beyond MaxCoordinate
	Overlap                        // the card covers part of another
	NoContact                      // the card shares no edge with another
)

// MoveError reports an illegal move.
type MoveError struct {
	Fault Fault
	Card  Card
	At    Placement
	// Earlier is the number, from 1, of the move that laid the same card or
	// the card overlapped. It is 0 for the other faults.
	Earlier int
}

// Error names the card, the place and the rule.
func (e *MoveError) Error() string {
	move := fmt.Sprintf("%s at (%d %d)", e.Card, e.At.X, e.At.Y)
	switch e.Fault {
	case AlreadyPlayed:
		return fmt.Sprintf("%s was already played, in move %d", e.Card, e.Earlier)
	case BeyondLimit:
		return fmt.Sprintf("%s is beyond the coordinate limit of ±%d", move, MaxCoordinate)
	case Overlap:
		return fmt.Sprintf("%s overlaps the card of move %d", move, e.Earlier)
	case NoContact:
		return move + " shares no edge with a card on the table"
	default:
		return "the zero Card is not in the deck; use ParseCard or Deck"
	}
}
