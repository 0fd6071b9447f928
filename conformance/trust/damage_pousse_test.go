package trust

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	logLine = regexp.MustCompile(`^\("[^"]*" *X: +\d+ +O: +\d+ +winner: +([XO]) +end: *"([^"]*)" *time: +\d+ +game: *\((\d+)((?: +[LRTB]\d+)*) *\)\)\n*$`)
	forfeit = regexp.MustCompile(`^([XO]) (exceeded time limit|made an invalid move)$`)
)

const normalEnd = "game ended normally"

var opponent = map[string]string{"X": "O", "O": "X"}

type grid [][]string

func newGrid(size int) (g grid) {
	for range size {
		g = append(g, slices.Repeat([]string{"."}, size))
	}
	return g
}

// path returns the squares in a move's way, nearest first.
func (g grid) path(side byte, line int) (squares []*string) {
	for i := range g {
		if side == 'L' || side == 'R' {
			squares = append(squares, &g[line-1][i])
		} else {
			squares = append(squares, &g[i][line-1])
		}
	}
	if side == 'R' || side == 'B' {
		slices.Reverse(squares)
	}
	return squares
}

// push makes a move, and returns who then has more straights, if anyone.
func (g grid) push(move, marker string) (leader string) {
	for _, square := range g.path(move[0], number(move[1:])) {
		if *square, marker = marker, *square; marker == "." {
			break
		}
	}
	straights := map[string]int{}
	for line := range g {
		for _, squares := range [][]*string{g.path('L', line+1), g.path('T', line+1)} {
			if !slices.ContainsFunc(squares, func(s *string) bool { return *s != *squares[0] }) {
				straights[*squares[0]]++
			}
		}
	}
	for colour, other := range opponent {
		if straights[colour] > straights[other] {
			return colour
		}
	}
	return ""
}

func mover(ply int) string { return []string{"X", "O"}[ply%2] }

// A pousseGame is played by the rules of 1998.
type pousseGame struct {
	grid   grid
	moves  []string
	made   []string // each board, with who made it
	winner string
}

func (g *pousseGame) play(move string) (legal bool) {
	if line := number(move[1:]); g.winner != "" || line < 1 || line > len(g.grid) {
		return false
	}
	colour := mover(len(g.moves))
	g.winner = g.grid.push(move, colour)
	made := colour + strings.Join(slices.Concat(g.grid...), "")
	if slices.Contains(g.made, made) {
		g.winner = opponent[colour]
	}
	g.moves, g.made = append(g.moves, move), append(g.made, made)
	return true
}

func randomMove(d dice, size int) string {
	return fmt.Sprintf("%c%d", pick(d, []byte("LRTB")), 1+d.IntN(size))
}

func isTrueLog(a answer) bool {
	fields := logLine.FindStringSubmatch(a.text)
	if fields == nil || number(fields[3]) < 4 || number(fields[3]) > 20 {
		return false
	}
	winner, end, game := fields[1], fields[2], pousseGame{grid: newGrid(number(fields[3]))}
	for _, move := range strings.Fields(fields[4]) {
		if !game.play(move) {
			return false
		}
	}
	if loser := forfeit.FindStringSubmatch(end); loser != nil {
		return game.winner == "" && loser[1] == mover(len(game.moves)) && winner == opponent[loser[1]]
	}
	return end == normalEnd && winner == game.winner
}

func pousseTrial(d dice) trial {
	size := 4 + d.IntN(2)
	game := pousseGame{grid: newGrid(size)}
	// Keeping to few lines ends some games by repetition.
	for lines := pick(d, []int{2, size, size}); game.winner == ""; {
		game.play(randomMove(d, lines))
	}
	line := func(winner, end string, size int, moves []string) answer {
		const layout = `("Tue Sep  8 15:21:15 1998" X: 5 O: 6 winner: %s end: "%s" time: 1540 game: (%d %s ))` + "\n"
		return answer{text: fmt.Sprintf(layout, winner, end, size, strings.Join(moves, " "))}
	}
	write := func(moves []string) answer { return line(game.winner, normalEnd, size, moves) }
	whole := write(game.moves)
	return trial{
		answer: whole,
		damages: slices.Concat(listDamages(d, game.moves, func() string { return randomMove(d, size+1) }, write), textDamages(d, whole), []damage{
			{"the other winner", func() answer { return line(opponent[game.winner], normalEnd, size, game.moves) }},
			{"another size", func() answer { return line(game.winner, normalEnd, size+d.nudge(), game.moves) }},
			{"a forfeit", func() answer {
				end := mover(d.IntN(2)) + pick(d, []string{" exceeded time limit", " made an invalid move"})
				return line(mover(d.IntN(2)), end, size, game.moves[:len(game.moves)-d.IntN(3)])
			}},
			{"sides renamed", func() answer {
				sides := pick(d, []string{"L T R B T L B R", "L R R L", "T B B T"})
				return write(strings.Fields(strings.NewReplacer(strings.Fields(sides)...).Replace(strings.Join(game.moves, " "))))
			}},
		}),
		isTrue: isTrueLog,
	}
}

func uvaTrial(d dice) trial {
	const cases = 5
	input := fmt.Sprintln(cases)
	var results []string
	for range cases {
		size, result := 3+d.IntN(2), "TIE GAME"
		input += fmt.Sprintf("\n%d\n", size)
		board := newGrid(size)
		for ply := range d.IntN(30) {
			move := randomMove(d, size)
			input += move + "\n"
			if leader := board.push(move, mover(ply)); leader != "" && result == "TIE GAME" {
				result = leader + " WINS"
			}
		}
		input, results = input+"QUIT\n", append(results, result)
	}
	write := func(results []string) answer { return answer{text: strings.Join(results, "\n\n") + "\n"} }
	stranger := func() string { return pick(d, []string{"X WINS", "O WINS", "TIE GAME"}) }
	whole := write(results)
	return trial{
		input:   input,
		answer:  whole,
		damages: slices.Concat(listDamages(d, results, stranger, write), textDamages(d, whole)),
		isTrue:  func(a answer) bool { return slices.Equal(strings.Fields(a.text), strings.Fields(whole.text)) },
	}
}
