package board

import (
	"iter"
	"math/bits"
)

// MaxCards is the most cards that a board holds.
const MaxCards = 42

// Spelling is the colours, from 0 to 3, along a card's top edge.
type Spelling [4]uint8

// Card is an index into a board's deck.
type Card uint8

// CardSet is a set of cards, one bit each.
type CardSet uint64

// Len returns the number of cards in s.
func (s CardSet) Len() int { return bits.OnesCount64(uint64(s)) }

// Has reports whether card is in s.
func (s CardSet) Has(card Card) bool { return s>>card&1 != 0 }

// All yields the cards of s in rising order.
func (s CardSet) All() iter.Seq[Card] {
	return func(yield func(Card) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(Card(bits.TrailingZeros64(uint64(rest)))) {
				return
			}
		}
	}
}

// Move lays a card at a cell.
type Move struct {
	At   Cell
	Card Card
	Spin bool
}

// Spelling returns the top edge of a card as it lies after the given spin.
func (b *Board) Spelling(card Card, spin bool) Spelling {
	s := b.deck[card]
	if spin {
		return Spelling{s[3], s[2], s[1], s[0]}
	}
	return s
}

// Left returns the cards that are yet to be laid.
func (b *Board) Left() CardSet { return b.left }
