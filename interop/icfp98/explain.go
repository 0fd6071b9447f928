package icfp98

import (
	"context"
	"fmt"
	"strings"

	"github.com/rejudge/rejudge/engines/pousse"
	"github.com/rejudge/rejudge/interop/internal/english"
)

// review names the first move that threw away a forced win or walked into a
// forced loss.
func review(ctx context.Context, game *pousse.Game) (string, error) {
	blunder, err := pousse.Review(ctx, game)
	switch {
	case err != nil:
		return "", err
	case blunder == nil:
		return "no move throws away a forced win or walks into a forced loss, as far as the search sees", nil
	}
	var faults []string
	if blunder.MissedWin > 0 {
		faults = append(faults, "throws away a forced win within "+english.Count(blunder.MissedWin, "move"))
	}
	if blunder.LosesIn > 0 {
		faults = append(faults, "walks into a forced loss within "+english.Count(blunder.LosesIn, "move"))
	}
	return fmt.Sprintf("move %d, %v's %v, %s; %v was better",
		blunder.Ply, blunder.Colour, blunder.Played, strings.Join(faults, " and "), blunder.Better), nil
}

// drawBoard draws a board with the numbers of its rows and columns.
func drawBoard(board *pousse.Board) string {
	var text strings.Builder
	text.WriteString("   ")
	for column := range board.Size() {
		fmt.Fprintf(&text, "%3d", column+1)
	}
	for row := range board.Size() {
		fmt.Fprintf(&text, "\n%3d", row+1)
		for column := range board.Size() {
			fmt.Fprintf(&text, "%3v", board.At(row+1, column+1))
		}
	}
	return text.String() + "\n"
}
