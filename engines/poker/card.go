package poker

import (
	"fmt"
	"strings"
)

// Rank is a card's rank. Its number is the value that the card adds to a hand,
// except that the ace adds 1 to the straight A-2-3-4-5.
type Rank uint8

// The thirteen ranks.
const (
	Two Rank = iota + 2
	Three
	Four
	Five
	Six
	Seven
	Eight
	Nine
	Ten
	Jack
	Queen
	King
	Ace
)

// Suit is a card's suit. No suit outranks another.
type Suit uint8

// The four suits.
const (
	Spades Suit = iota
	Hearts
	Diamonds
	Clubs
)

const (
	rankLetters = "23456789TJQKA"
	suitLetters = "SHDC"
)

// String returns the rank's character: 2 to 9, T, J, Q, K or A.
func (r Rank) String() string {
	if r < Two || r > Ace {
		return fmt.Sprintf("Rank(%d)", uint8(r))
	}
	return string(rankLetters[r-Two])
}

// String returns the suit's initial: S, H, D or C.
func (s Suit) String() string {
	if s > Clubs {
		return fmt.Sprintf("Suit(%d)", uint8(s))
	}
	return string(suitLetters[s])
}

// Card is one of the 52 playing cards. The zero Card is not valid.
type Card struct {
	Rank Rank
	Suit Suit
}

// Valid reports whether the card is in the deck.
func (c Card) Valid() bool {
	return Two <= c.Rank && c.Rank <= Ace && c.Suit <= Clubs
}

// String returns the statement's short notation, suit first: ST is the ten of
// spades.
func (c Card) String() string {
	return c.Suit.String() + c.Rank.String()
}

// ParseCard is the inverse of [Card.String].
func ParseCard(name string) (Card, error) {
	if len(name) == 2 {
		suit := strings.IndexByte(suitLetters, name[0])
		rank := strings.IndexByte(rankLetters, name[1])
		if suit >= 0 && rank >= 0 {
			return Card{Rank: Two + Rank(rank), Suit: Suit(suit)}, nil
		}
	}
	return Card{}, fmt.Errorf("%q is not a card; write one of %s, then one of %s", name, suitLetters, rankLetters)
}
