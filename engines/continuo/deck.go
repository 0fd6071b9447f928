package continuo

import (
	"github.com/rejudge/rejudge/engines/continuo/internal/board"
	"github.com/rejudge/rejudge/engines/continuo/internal/splitmix"
)

// DeckSize is the number of cards in the deck, and of moves in a game.
const DeckSize = 42

// Deck returns every card in its canonical spelling, in alphabetical order.
func Deck() []Card {
	deck := make([]Card, DeckSize)
	for i, spelling := range board.Deck() {
		for letter, colour := range spelling {
			deck[i].edge[letter] = Colour(colour)
		}
	}
	return deck
}

// Order returns the deck shuffled, each card in either of its spellings.
// A seed gives the same order on every machine and in every release.
func Order(seed uint64) []Card {
	random := splitmix.Source(seed)
	order := Deck()
	splitmix.Shuffle(&random, order)
	for i, card := range order {
		order[i] = card.spun(random.Below(2) == 1)
	}
	return order
}
