package klic97

import (
	"fmt"
	"strings"

	"github.com/rejudge/rejudge/engines/poker"
)

// drawingOrder lists the lines as their scores come in the statement's drawing:
// along its top, then down its right side.
func drawingOrder() []poker.Line {
	var top, side []poker.Line
	for i := range poker.Line(poker.Side) {
		top, side = append(top, poker.FirstColumn+i), append(side, poker.FirstRow+i)
	}
	return append(append(top, poker.Antidiagonal), append(side, poker.Diagonal)...)
}

// explain draws a board as the statement does, with each line's score at its
// end, and says which of the scores are inferred.
func explain(board poker.Board) string {
	lines := board.Lines()
	var text, notes strings.Builder
	score := func(line poker.Line) string {
		mark := " "
		if hand, inferred := inferredHand(lines[line]); inferred {
			mark = "*"
			fmt.Fprintf(&notes, "* %v: the score for %s is inferred\n", line, hand)
		}
		return fmt.Sprintf("%8d%s", lines[line].Score, mark)
	}
	const cellWidth = 9
	row := func(cells, end string) {
		text.WriteString(strings.TrimRight(fmt.Sprintf("%-*s%s", poker.Side*cellWidth, cells, end), " ") + "\n")
	}

	row(fmt.Sprintf("%*s", 3*cellWidth+1, "columns"), "")
	columns := ""
	for i := range poker.Line(poker.Side) {
		columns += score(poker.FirstColumn + i)
	}
	row(columns, score(poker.Antidiagonal)+" diagonal")
	for i := range poker.Line(poker.Side) {
		cards, label := "", ""
		for _, card := range lines[poker.FirstRow+i].Cards {
			cards += fmt.Sprintf("%8v ", card)
		}
		if i == poker.Side/2 {
			label = " rows"
		}
		row(cards, score(poker.FirstRow+i)+label)
	}
	row("", score(poker.Diagonal)+" diagonal")
	return fmt.Sprintf("%sTOTAL=%d\n%s", &text, board.Score(), &notes)
}
