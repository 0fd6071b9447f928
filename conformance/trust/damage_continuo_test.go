package trust

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

var (
	moveForm  = regexp.MustCompile(`\( *(-?\d+) +(-?\d+) +([\w-]+) +(-?\d+) *\)`)
	moveForms = regexp.MustCompile(`^\((?: *` + moveForm.String() + `)*\)\n*$`)

	sides = []point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
)

type placement struct {
	point
	spin  bool
	score int
}

// A cloth has the colour of each small square that is covered.
type cloth map[point]byte

// lay returns a card's score, or false and no change if it may not lie there.
func (c cloth) lay(card string, at placement) (score int, legal bool) {
	fresh, touches := cloth{}, len(c) == 0
	for y, row := range []string{"0123", "1122", "2211", "3210"} {
		for x, letter := range row {
			square, index := point{at.x + x, at.y + y}, letter-'0'
			if at.spin {
				index = 3 - index
			}
			if fresh[square] = card[index]; c[square] != 0 {
				return 0, false
			}
			for _, by := range sides {
				touches = touches || c[point{square.x + by.x, square.y + by.y}] != 0
			}
		}
	}
	if !touches {
		return 0, false
	}
	for square, colour := range fresh {
		c[square] = colour
	}
	var seen []point
	for square := range fresh {
		if !slices.Contains(seen, square) {
			region := c.region(square)
			seen = append(seen, region...)
			if slices.ContainsFunc(region, func(p point) bool { return fresh[p] == 0 }) {
				score += len(region)
			}
		}
	}
	return score, true
}

func (c cloth) region(start point) []point {
	region := []point{start}
	for i := 0; i < len(region); i++ {
		for _, by := range sides {
			if next := (point{region[i].x + by.x, region[i].y + by.y}); c[next] == c[start] && !slices.Contains(region, next) {
				region = append(region, next)
			}
		}
	}
	return region
}

func isTrueGame(cards []string, a answer) bool {
	moves := moveForm.FindAllStringSubmatch(a.text, -1)
	if len(moves) != len(cards) || !moveForms.MatchString(a.text) {
		return false
	}
	table, total := cloth{}, 0
	for i, move := range moves {
		score, legal := table.lay(cards[i], placement{point: point{number(move[1]), number(move[2])}, spin: move[3] != "NIL"})
		if total += score; !legal || score != number(move[4]) {
			return false
		}
	}
	return a.claim == nil || *a.claim == int64(total)
}

// continuoDeck spells each of the 42 cards one way or the other.
func continuoDeck(d dice) (deck []string) {
	for _, n := range d.Perm(256) {
		a, b, c, e := "rgby"[n&3], "rgby"[n>>2&3], "rgby"[n>>4&3], "rgby"[n>>6]
		if a != b && b != c && c != e && (a == c || a == e || b == e) && !slices.Contains(deck, string([]byte{e, c, b, a})) {
			deck = append(deck, string([]byte{a, b, c, e}))
		}
	}
	return deck
}

func continuoTrial(d dice) trial {
	cards := continuoDeck(d)[:pick(d, []int{3, 8, 15, 42})]
	table, total := cloth{}, 0
	var moves []placement
	stranger := func() placement {
		var near point
		if len(moves) > 0 {
			near = pick(d, moves).point
		}
		return placement{point: point{near.x + d.IntN(9) - 4, near.y + d.IntN(9) - 4}, spin: d.IntN(2) == 0}
	}
	for len(moves) < len(cards) {
		move := stranger()
		if score, legal := table.lay(cards[len(moves)], move); legal {
			move.score, total = score, total+score
			moves = append(moves, move)
		}
	}
	write := func(moves []placement) answer {
		var forms []string
		for _, m := range moves {
			forms = append(forms, fmt.Sprintf("(%d %d %s %d)", m.x, m.y, map[bool]string{true: "T", false: "NIL"}[m.spin], m.score))
		}
		return answer{text: "(" + strings.Join(forms, " ") + ")\n"}
	}
	edit := func(name string, change func(moves []placement, i int)) damage {
		return damage{name, func() answer {
			changed := slices.Clone(moves)
			change(changed, d.IntN(len(moves)))
			return write(changed)
		}}
	}
	whole := answer{write(moves).text, new(int64(total))}
	return trial{
		input:  "(:" + strings.Join(cards, " :") + ")\n",
		answer: whole,
		damages: slices.Concat(listDamages(d, moves, stranger, write), textDamages(d, whole), []damage{
			falseTotal(d, whole),
			edit("a card moved", func(m []placement, i int) { m[i].x += d.nudge() }),
			edit("a card far away", func(m []placement, i int) { m[max(i, 1)].y += d.nudge() << pick(d, []int{8, 16, 32, 60}) }),
			edit("a card spun", func(m []placement, i int) { m[i].spin = !m[i].spin }),
			edit("a score changed", func(m []placement, i int) { m[i].score += d.nudge() }),
			edit("a point moved between scores", func(m []placement, i int) { m[i].score++; m[d.IntN(len(m))].score-- }),
			edit("the whole game moved", func(m []placement, _ int) {
				by := d.nudge() << pick(d, []int{0, 14, 30, 58})
				for i := range m {
					m[i].x += by
				}
			}),
		}),
		isTrue: func(a answer) bool { return isTrueGame(cards, a) },
	}
}

func TestContinuoOracleScoresTheExample(t *testing.T) {
	assert.True(t, isTrueGame([]string{"bgbg", "rbgb", "rbry", "bgby"}, answer{text: "((0 0 T 0) (4 -1 NIL 14) (5 3 NIL 10) (1 4 T 18))"}))
}
