package continuo

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Side is the width and the height of a card, in squares.
const Side = 4

// Colour is the colour of one square.
type Colour uint8

// The four colours, in the order of their initials.
const (
	Blue Colour = iota
	Green
	Red
	Yellow
)

// initials spells the colours, in both cases.
const initials = "bgryBGRY"

// String returns the colour's name in lower case.
func (c Colour) String() string {
	if c > Yellow {
		return fmt.Sprintf("Colour(%d)", uint8(c))
	}
	return [...]string{"blue", "green", "red", "yellow"}[c]
}

// Card is one spelling of a card: the colours along its top edge. A spelling
// and its reverse are the same card, a quarter turn apart, so compare the
// results of [Card.Canonical] to tell whether two spellings name one card.
// The zero Card is no card.
type Card struct {
	edge [Side]Colour
}

// ParseCard reads a spelling such as "bgbg", in either case.
func ParseCard(spelling string) (Card, error) {
	if n := utf8.RuneCountInString(spelling); n != Side {
		return Card{}, fmt.Errorf("a card has 4 letters, not %d; write its top edge, as in bgbg", n)
	}
	var card Card
	for i, letter := range []rune(spelling) {
		at := strings.IndexRune(initials, letter)
		if at < 0 {
			return Card{}, fmt.Errorf("%q is not a colour; write r, g, b or y", letter)
		}
		card.edge[i] = Colour(at % 4)
	}
	if fault := card.fault(); fault != "" {
		return Card{}, fmt.Errorf("%s is not in the deck: %s", card, fault)
	}
	return card, nil
}

// fault says why the deck has no such card, or is empty if it has.
func (c Card) fault() string {
	a, b, cc, d := c.edge[0], c.edge[1], c.edge[2], c.edge[3]
	switch {
	case a == b || b == cc || cc == d:
		return "neighbouring colours must differ"
	case a != cc && a != d && b != d:
		return "a card has at most three colours"
	}
	return ""
}

// String returns the spelling in lower case, such as "bgbg".
func (c Card) String() string {
	var letters [Side]byte
	for i, colour := range c.edge {
		letters[i] = initials[colour]
	}
	return string(letters[:])
}

// Reverse returns the card's other spelling: the card after a quarter turn.
func (c Card) Reverse() Card {
	return Card{[Side]Colour{c.edge[3], c.edge[2], c.edge[1], c.edge[0]}}
}

// Canonical returns whichever of the card's two spellings sorts first.
func (c Card) Canonical() Card {
	if reverse := c.Reverse(); slices.Compare(reverse.edge[:], c.edge[:]) < 0 {
		return reverse
	}
	return c
}

// Squares returns the card's face, indexed by row and then by column.
func (c Card) Squares() [Side][Side]Colour {
	a, b, cc, d := c.edge[0], c.edge[1], c.edge[2], c.edge[3]
	return [Side][Side]Colour{
		{a, b, cc, d},
		{b, b, cc, cc},
		{cc, cc, b, b},
		{d, cc, b, a},
	}
}

// spun returns the spelling that faces up after the given spin.
func (c Card) spun(spin bool) Card {
	if spin {
		return c.Reverse()
	}
	return c
}
