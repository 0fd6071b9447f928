// Package board is a Continuo position made for search: a move is laid, scored
// and taken back in a time that does not depend on the sizes of the regions.
//
// It rests on one observation. A card is eight pieces, four corners of one
// square and four elbows of three, and each piece meets the card's rim at
// exactly two ports. So a region never branches: it is a chain with two ends,
// or a closed loop, and each end need only know the size and the other end.
package board

import "encoding/binary"

// End describes the chain that ends at a port.
type End struct {
	Mate Port // the chain's other end
	// Size counts the chain's squares. It is 0 once the port is joined to
	// another, and so is an end no longer.
	Size   uint16
	Colour uint8
	// Touched is whether another card lies against the port.
	Touched bool
	// scored is the last move, from 1, whose score counted the chain.
	scored uint8
}

// Board is a position and the moves that led to it.
type Board struct {
	deck []Spelling
	left CardSet

	// cover counts, for each cell, the cards that a card there would overlap.
	cover [Cells]uint8
	// ports holds, for each edge, the first port laid there.
	ports [2 * Cells]Port
	ends  [Ports]End

	bounds Bounds

	laid    int
	turns   [MaxCards + 1]turn // turns[0] is the empty table
	journal []change
}

// turn is a move that can be undone.
type turn struct {
	move    Move
	journal int // the journal's length before the move
}

// change remembers what an End was.
type change struct {
	port Port
	was  End
}

// New returns an empty board for a deck of at most MaxCards.
func New(deck []Spelling) *Board {
	return &Board{deck: deck, left: 1<<len(deck) - 1, bounds: Bounds{-reach, -reach, reach, reach}}
}

// Len returns the number of cards laid.
func (b *Board) Len() int { return b.laid }

// Free reports whether a card at the cell would overlap no other.
func (b *Board) Free(at Cell) bool { return b.cover[at] == 0 }

// PortAt returns a port that lies at the edge, or 0.
func (b *Board) PortAt(e Edge) Port { return b.ports[e] }

// EdgeOf returns the place of a port of a card that is laid.
func (b *Board) EdgeOf(p Port) Edge { return b.turns[p/PortsPerCard].move.At.Edge(p) }

// End describes the chain at a port of a card that is laid.
func (b *Board) End(p Port) End { return b.ends[p] }

// Last returns the latest move.
func (b *Board) Last() Move { return b.turns[b.laid].move }

// Moves returns the game so far.
func (b *Board) Moves() []Move {
	moves := make([]Move, b.laid)
	for i := range moves {
		moves[i] = b.turns[i+1].move
	}
	return moves
}

// Lay makes a move, which must be legal, and returns its score. The first card
// must lie at CellAt(0, 0).
func (b *Board) Lay(move Move) int {
	b.laid++
	b.turns[b.laid] = turn{move, len(b.journal)}
	b.left &^= 1 << move.Card
	b.addCover(move.At, coverRow)

	first := Port(b.laid * PortsPerCard)
	spelling := b.Spelling(move.Card, move.Spin)
	for p := first; p < first+PortsPerCard; p++ {
		b.ends[p] = End{Mate: first + p.Exit(), Size: uint16(p.PieceSize()), Colour: spelling[p.Letter()%4]}
	}
	score := 0
	for p := first; p < first+PortsPerCard; p++ {
		edge := move.At.Edge(p)
		if old := b.ports[edge]; old != 0 {
			score += b.touch(p, old)
		} else {
			b.ports[edge] = p
		}
	}
	return score
}

// Undo takes back the last move.
func (b *Board) Undo() {
	now := &b.turns[b.laid]
	for i := len(b.journal) - 1; i >= now.journal; i-- {
		b.ends[b.journal[i].port] = b.journal[i].was
	}
	b.journal = b.journal[:now.journal]
	first := Port(b.laid * PortsPerCard)
	for p := first; p < first+PortsPerCard; p++ {
		if edge := now.move.At.Edge(p); b.ports[edge] == p {
			b.ports[edge] = 0
		}
	}
	b.addCover(now.move.At, 1<<64-coverRow)
	b.left |= 1 << now.move.Card
	b.laid--
}

// Follow undoes and lays as few cards as it takes for moves to be the game so far.
func (b *Board) Follow(moves []Move) {
	shared := 0
	for shared < min(b.laid, len(moves)) && b.turns[shared+1].move == moves[shared] {
		shared++
	}
	for b.laid > shared {
		b.Undo()
	}
	for _, move := range moves[shared:] {
		b.Lay(move)
	}
}

// coverRow is a one in each of seven bytes: a card is overlapped from the seven
// by seven cells around its own.
const coverRow = 0x01010101010101

func (b *Board) addCover(at Cell, delta uint64) {
	for row := at - 3*stride - 3; row <= at+3*stride; row += stride {
		counts := b.cover[row : row+8]
		binary.LittleEndian.PutUint64(counts, binary.LittleEndian.Uint64(counts)+delta)
	}
}

// touch brings a port of the new card against an old one, joins their chains
// if the colours agree, and returns the squares that this adds to the score.
func (b *Board) touch(fresh, old Port) int {
	near, far := b.ends[fresh], b.ends[old]
	b.journal = append(b.journal, change{old, far})
	b.ends[fresh].Touched, b.ends[old].Touched = true, true
	if near.Colour != far.Colour {
		return 0
	}
	b.ends[fresh].Size, b.ends[old].Size = 0, 0
	if near.Mate == old {
		// A loop closes. The chain held both an old piece and a new one, so
		// this move has counted it already.
		return 0
	}
	size := near.Size + far.Size
	b.link(near.Mate, far.Mate, size)
	b.link(far.Mate, near.Mate, size)
	return b.uncounted(near) + b.uncounted(far)
}

func (b *Board) link(p, mate Port, size uint16) {
	end := &b.ends[p]
	b.journal = append(b.journal, change{p, *end})
	end.Mate, end.Size, end.scored = mate, size, uint8(b.laid)
}

func (b *Board) uncounted(end End) int {
	if int(end.scored) == b.laid {
		return 0
	}
	return int(end.Size)
}
