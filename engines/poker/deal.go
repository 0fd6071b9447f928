package poker

import "fmt"

const (
	// Side is the number of cards in a line of the board.
	Side = 5
	// Size is the number of cards in a deal, and of cells on the board.
	Size = Side * Side

	deckSize = 52
)

// Deal is the 25 distinct cards to arrange. Board(deal) lays them out in the
// order given.
type Deal [Size]Card

// RandomDeal deals from a shuffled deck. A seed gives the same deal on every
// platform and in every release.
func RandomDeal(seed uint64) Deal {
	var deck [deckSize]Card
	for i := range deck {
		deck[i] = Card{Rank: Two + Rank(i%len(rankLetters)), Suit: Suit(i / len(rankLetters))}
	}
	random := splitmix(seed)
	for i := range Size {
		j := i + random.below(deckSize-i)
		deck[i], deck[j] = deck[j], deck[i]
	}
	return Deal(deck[:Size])
}

// Validate returns a [*CardError] for the first card that is not in the deck
// or that repeats an earlier one.
func (d Deal) Validate() error {
	for i, card := range d {
		if !card.Valid() {
			return &CardError{Index: i, Card: card, Fault: NotInDeck}
		}
		for first, earlier := range d[:i] {
			if earlier == card {
				return &CardError{Index: i, Card: card, Fault: Repeated, First: first}
			}
		}
	}
	return nil
}

// Fault is what is wrong with a card.
type Fault uint8

// The faults that a [CardError] reports.
const (
	NotInDeck Fault = iota // its rank or its suit does not exist
	Repeated               // it came earlier in the list
	NotDealt               // it is on the board but not in the deal
)

// CardError locates a wrong card in a deal or on a board.
type CardError struct {
	Index int // position of the card, from 0
	Card  Card
	Fault Fault
	First int // position of the earlier copy, if the card is Repeated
}

// Error counts positions from 1, as the statement does.
func (e *CardError) Error() string {
	cause := "is not in the deck"
	switch e.Fault {
	case NotInDeck:
	case Repeated:
		cause = fmt.Sprintf("repeats card %d", e.First+1)
	case NotDealt:
		cause = "was not dealt"
	}
	return fmt.Sprintf("card %d, %v, %s", e.Index+1, e.Card, cause)
}
