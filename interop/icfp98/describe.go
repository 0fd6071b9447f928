package icfp98

import (
	"fmt"
	"strings"

	"github.com/rejudge/rejudge/engines/pousse"
	"github.com/rejudge/rejudge/interop/internal/english"
)

// describe says in a clause how a game ended, or that it has not.
func describe(game *pousse.Game) string {
	outcome, last := game.Outcome(), game.Plies()
	winner, loser := outcome.Winner, outcome.Winner.Opponent()
	switch outcome.Ending {
	case pousse.OwnStraight:
		return fmt.Sprintf("%v wins at move %d with %s", winner, last, straights(game.Board(), winner))
	case pousse.OpponentStraight:
		return fmt.Sprintf("%v wins at move %d, where %v's push leaves it ahead with %s", winner, last, loser, straights(game.Board(), winner))
	case pousse.Repetition:
		return fmt.Sprintf("%v wins at move %d, where %v repeats the board of move %d", winner, last, loser, outcome.Repeated)
	}
	return fmt.Sprintf("the game is unfinished after %s, with %v to move", english.Count(last, "move"), game.ToMove())
}

func straights(board *pousse.Board, colour pousse.Colour) string {
	var names []string
	for _, straight := range board.Straights() {
		if straight.Colour == colour {
			names = append(names, straight.String())
		}
	}
	return strings.Join(names, " and ")
}

// winnerName is a colour as reports give it.
func winnerName(colour pousse.Colour) string {
	if colour == pousse.None {
		return ""
	}
	return colour.String()
}
