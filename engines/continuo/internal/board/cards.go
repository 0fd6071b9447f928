package board

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/rejudge/rejudge/engines/continuo/internal/splitmix"
)

// MaxCards is the most cards that a board holds.
const MaxCards = 42

// Spelling is the colours, from 0 to 3, along a card's top edge.
type Spelling [4]uint8

// Reverse returns the top edge after a quarter turn.
func (s Spelling) Reverse() Spelling { return Spelling{s[3], s[2], s[1], s[0]} }

// Deck returns the game's cards in rising order, each in the lesser of its
// spellings: those with at most three colours, and no two neighbours alike.
func Deck() []Spelling {
	deck := make([]Spelling, 0, MaxCards)
	for code := range 256 {
		a, b, c, d := uint8(code>>6), uint8(code>>4&3), uint8(code>>2&3), uint8(code&3)
		if a != b && b != c && c != d && (a == c || a == d || b == d) && (a < d || a == d && b < c) {
			deck = append(deck, Spelling{a, b, c, d})
		}
	}
	return deck
}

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

// Shuffled returns the cards of s in a random order.
func (s CardSet) Shuffled(random *splitmix.Source) []Card {
	order := slices.Collect(s.All())
	splitmix.Shuffle(random, order)
	return order
}

// Move lays a card at a cell.
type Move struct {
	At   Cell
	Card Card
	Spin bool
}

// Spelling returns the top edge of a card as it lies after the given spin.
func (b *Board) Spelling(card Card, spin bool) Spelling {
	if spin {
		return b.deck[card].Reverse()
	}
	return b.deck[card]
}

// Left returns the cards that are yet to be laid.
func (b *Board) Left() CardSet { return b.left }
