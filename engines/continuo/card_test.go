package continuo

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func card(t testing.TB, spelling string) Card {
	t.Helper()
	parsed, err := ParseCard(spelling)
	require.NoError(t, err)
	return parsed
}

func TestParseCardSaysWhatIsWrong(t *testing.T) {
	for spelling, want := range map[string]string{
		"":        "a card has 4 letters, not 0",
		"bgbgb":   "a card has 4 letters, not 5",
		"bgbé":    "'é' is not a colour",
		"bg\x1bg": `'\x1b' is not a colour`,
		"bggb":    "bggb is not in the deck: neighbouring colours must differ",
		"RGBY":    "rgby is not in the deck: a card has at most three colours",
	} {
		_, err := ParseCard(spelling)
		assert.ErrorContains(t, err, want)
	}
}

// The statement counts 6 cards ABAB, 24 ABAC and 12 ABCA.
func TestDeckIsTheStatements(t *testing.T) {
	patterns := map[string]int{}
	spellings := map[Card]bool{}
	for _, c := range Deck() {
		s := c.String()
		switch {
		case s[:2] == s[2:]:
			patterns["ABAB"]++
		case s[0] == s[3]:
			patterns["ABCA"]++
		case s[0] == s[2] || s[1] == s[3]:
			patterns["ABAC"]++
		}
		assert.Equal(t, c, card(t, s))
		assert.Equal(t, c, c.Reverse().Canonical())
		spellings[c], spellings[c.Reverse()] = true, true
	}
	assert.Equal(t, map[string]int{"ABAB": 6, "ABAC": 24, "ABCA": 12}, patterns)
	assert.Len(t, spellings, 2*DeckSize)
}

func TestReverseIsAQuarterTurn(t *testing.T) {
	for _, c := range Deck() {
		turned := c.Reverse().Squares()
		for y, row := range c.Squares() {
			for x, colour := range row {
				require.Equal(t, colour, turned[x][Side-1-y], c)
			}
		}
	}
}

// The expected order is from a separate implementation, in Python.
func TestOrderNeverChanges(t *testing.T) {
	assert.Equal(t, "[grgy grgb ybyb bygb yrbr bybr yrgy yryb rbyr grbr yryr bybg rgbr rygy "+
		"grgr gyrg ygyb rbrb bgrb gryr bgbr byrb gygb gbyg rgyg ryby brgr brbg "+
		"ygby rygr ygbg yryg ybyg ybgb rgry brby ryrb ybry gbgb gbrg gbgr ygyg]", fmt.Sprint(Order(2007)))
}
