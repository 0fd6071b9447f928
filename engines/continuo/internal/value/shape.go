package value

import "github.com/rejudge/rejudge/engines/continuo/internal/board"

// shape is all that the network sees of one open end of a chain. It is the
// same for ends that differ by a turn, a reflection or their colour.
//
// A card can touch an end in four ways, from four slots. Each has a field of wayBits: the
// outcome of continuing the chain from there, and how a card there would touch
// the chain's other end. The fields above those describe the chain.
type shape uint64

const (
	outcomeBits = 9
	wayBits     = outcomeBits + 2
	elbowShift  = 4 * wayBits    // 1 bit: the end is an elbow, not a corner
	mateShift   = elbowShift + 1 // 5 bits: the other end's room
	sizeShift   = mateShift + 5  // 6 bits
	phaseShift  = sizeShift + 6
	maxSize     = 1<<6 - 1
)

// What becomes of a chain that is continued from a slot. From runsOn upwards,
// four digits in base 4 describe the slots of the card after that: blocked, or
// leading into another colour, into the open, or into the chain's own colour.
const (
	blocked = iota // the slot is not free
	stops          // the chain runs into another colour
	joins          // it runs into a chain of its own colour
	closes         // it runs into its own other end
	runsOn
	outcomes = runsOn + 4*4*4*4
)

// How a card that touches one end of a chain touches the other. The chain
// scores once, however many of its ends match.
const (
	apart         = iota
	sameLetter    // both ends match, or neither
	nextLetter    // at most one matches
	distantLetter // either may match
	kinships
)

func (s shape) outcome(way int) int { return int(s >> (way * wayBits) % (1 << outcomeBits)) }
func (s shape) kinship(way int) int { return int(s >> (way*wayBits + outcomeBits) % kinships) }
func (s shape) elbow() int          { return int(s >> elbowShift & 1) }
func (s shape) mateRoom() int       { return int(s >> mateShift & 31) }
func (s shape) size() int           { return int(s >> sizeShift & maxSize) }
func (s shape) phase() int          { return int(s >> phaseShift) }

const phases = 10

// phase groups the numbers of cards left, more finely towards the end.
func phase(left int) shape { return shape(min(left-1, 2+left/3, 4+left/6, phases-1)) }

// follow returns the outcome for a chain that leaves a card at a cell by exit.
func follow(b *board.Board, end board.End, at board.Cell, exit board.Port, mirror int) shape {
	edge := at.Edge(exit)
	if p := b.PortAt(edge); p != 0 {
		switch {
		case p == end.Mate:
			return closes
		case b.End(p).Colour == end.Colour:
			return joins
		default:
			return stops
		}
	}
	var digits shape
	for slot := range 4 {
		// Branches would be mispredicted here, where a search spends much of its time.
		facing := exit.Facing(slot ^ mirror)
		next := edge.Slot(facing)
		p := b.PortAt(next.Edge(facing.Exit()))
		open, own := bit(p == 0), bit(b.End(p).Colour == end.Colour)
		digits = digits*4 + bit(b.Free(next))*(1+open+2*(own&^open))
	}
	return runsOn + digits
}

func bit(set bool) shape {
	if set {
		return 1
	}
	return 0
}
