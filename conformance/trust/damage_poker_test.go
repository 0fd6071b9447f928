package trust

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

var (
	ranks = strings.Fields("2 3 4 5 6 7 8 9 10 jack queen king ace")
	suits = strings.Fields("spades hearts diamonds clubs")

	wholeBoard = regexp.MustCompile(`^\[card\(\w+,\w+\)(,card\(\w+,\w+\))*\]\.?$`)
	cardTerm   = regexp.MustCompile(`card\(0*(\w+),(\w+)\)`)
)

type card struct{ rank, suit string }

func (c card) value() int { return slices.Index(ranks, c.rank) + 2 }

func boardText(cards []card) string {
	var terms []string
	for _, c := range cards {
		terms = append(terms, "card("+c.rank+","+c.suit+")")
	}
	return "[" + strings.Join(terms, ",") + "].\n"
}

func cardsIn(text string) (cards []card) {
	for _, match := range cardTerm.FindAllStringSubmatch(text, -1) {
		cards = append(cards, card{match[1], match[2]})
	}
	return cards
}

func pokerTrial(d dice) trial {
	var deck []card
	for _, suit := range suits {
		for _, rank := range ranks {
			deck = append(deck, card{rank, suit})
		}
	}
	// Little shuffling leaves straights and flushes; much leaves pairs.
	for range pick(d, []int{3, 10, 200}) {
		i, j := d.IntN(len(deck)), d.IntN(len(deck))
		deck[i], deck[j] = deck[j], deck[i]
	}
	board := deck[:25]
	shuffled := func() string {
		cards := slices.Clone(board)
		d.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
		return boardText(cards)
	}
	whole := answer{boardText(board), new(boardScore(board))}
	write := func(cards []card) answer { return answer{boardText(cards), whole.claim} }
	return trial{
		input:  shuffled(),
		answer: whole,
		damages: slices.Concat(listDamages(d, board, func() card { return pick(d, deck) }, write), textDamages(d, whole), []damage{
			falseTotal(d, whole),
			{"an earlier candidate", func() answer { return answer{shuffled() + whole.text, whole.claim} }},
			{"a later candidate", func() answer { return answer{whole.text + shuffled(), whole.claim} }},
			{"half a later candidate", func() answer { return answer{whole.text + shuffled()[:d.IntN(len(whole.text))], whole.claim} }},
		}),
		isTrue: func(a answer) bool {
			lines := strings.Fields(a.text)
			if len(lines) > 1 && !strings.Contains(lines[len(lines)-1], "]") {
				lines = lines[:len(lines)-1]
			}
			if len(lines) == 0 || !wholeBoard.MatchString(lines[len(lines)-1]) {
				return false
			}
			cards := cardsIn(lines[len(lines)-1])
			lost := slices.ContainsFunc(board, func(c card) bool { return !slices.Contains(cards, c) })
			return len(cards) == 25 && !lost && boardScore(cards) == *a.claim
		},
	}
}

func boardScore(board []card) int64 {
	line := func(first, step int) int {
		return handScore([]card{board[first], board[first+step], board[first+2*step], board[first+3*step], board[first+4*step]})
	}
	total := line(0, 6) + line(4, 4)
	for i := range 5 {
		total += line(5*i, 1) + line(i, 5)
	}
	return int64(total)
}

func handScore(hand []card) int {
	var values []int
	sum, flush := 0, true
	matched, pairs := 0, 0 // the values of cards that share a rank, and in how many pairs
	for _, c := range hand {
		values, sum, flush = append(values, c.value()), sum+c.value(), flush && c.suit == hand[0].suit
		alike := len(slices.DeleteFunc(slices.Clone(hand), func(other card) bool { return other.rank != c.rank }))
		if pairs += alike - 1; alike > 1 {
			matched += c.value()
		}
	}
	if pairs > 0 {
		return map[int]int{1: 100, 2: 888, 3: 2000, 4: 29333, 6: 176000}[pairs/2] + matched
	}
	slices.Sort(values)
	straight := values[4]-values[0] == 4
	if slices.Equal(values, []int{2, 3, 4, 5, 14}) {
		straight, sum = true, 15
	}
	switch {
	case straight && flush:
		return 2745600 + sum
	case flush:
		return 21500 + sum
	case straight:
		return 10767 + sum
	}
	return 0
}

func TestPokerOracleScoresTheWorkedBoard(t *testing.T) {
	assert.EqualValues(t, 23082, boardScore(cardsIn(workedBoard)))
}
