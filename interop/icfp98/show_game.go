package icfp98

import (
	"fmt"
	"strconv"

	"github.com/rejudge/rejudge/engines/pousse"
	"github.com/rejudge/rejudge/interop/picture"
)

// drawMoves draws the empty board and then each move, and starts at the last.
// Squares have the game's own coordinates, so that the margin is at 0.
func drawMoves(size int, moves []pousse.Move) (picture.Drawing, error) {
	game, err := pousse.New(size)
	if err != nil {
		return picture.Drawing{}, err
	}
	drawing := emptyBoard(size)
	before := game.Board()
	for _, move := range moves {
		mover := game.ToMove()
		if err := game.Play(move); err != nil {
			return drawing, err
		}
		after := game.Board()
		drawing.Frames = append(drawing.Frames, drawPush(game.Plies(), mover, move, before, after))
		before = after
	}
	if drawing.Start = len(moves); game.Over() {
		drawEnding(&drawing, game)
	}
	return drawing, nil
}

func emptyBoard(size int) picture.Drawing {
	side := int64(size)
	drawing := picture.Drawing{
		Board:  picture.Box{X: 1, Y: 1, Width: side, Height: side},
		Frames: []picture.Frame{{Caption: "The empty board: X moves first"}},
		// This keeps room for arrows, so that the board stays in one place.
		Labels: []picture.Label{{At: picture.Point{X: side + 1, Y: side + 1}}},
	}
	for line := int64(1); line <= side; line++ {
		number := strconv.FormatInt(line, 10)
		drawing.Labels = append(drawing.Labels, picture.Label{At: picture.Point{X: line}, Text: number}, picture.Label{At: picture.Point{Y: line}, Text: number})
	}
	return drawing
}

// drawPush draws a move from the boards before and after it. The push went as far
// as the square that it filled; if it filled none, a marker fell off.
func drawPush(number int, mover pousse.Colour, move pousse.Move, before, after *pousse.Board) picture.Frame {
	frame := picture.Frame{Caption: fmt.Sprintf("Move %d: %v plays %v", number, mover, move)}
	arrow, step := entrance(move, after.Size())
	pushed := picture.Mark{Accent: picture.Moved, Name: "the push"}
	at, last := arrow.At, pousse.None
	for range after.Size() {
		at = picture.Point{X: at.X + step.X, Y: at.Y + step.Y}
		pushed.Squares = append(pushed.Squares, at)
		last = before.At(int(at.Y), int(at.X))
		if now := after.At(int(at.Y), int(at.X)); now != last {
			frame.Pieces = append(frame.Pieces, marker(at, now))
		}
		if last == pousse.None {
			break
		}
	}
	if last != pousse.None {
		frame.Caption += fmt.Sprintf(", and an %v falls off", last)
	}
	frame.Marks, frame.Labels = []picture.Mark{pushed}, []picture.Label{arrow}
	return frame
}

// entrance returns the arrow that stands where a move comes in, and its direction.
func entrance(move pousse.Move, size int) (arrow picture.Label, step picture.Point) {
	line, far := int64(move.Line), int64(size+1)
	arrow.Accent = picture.Moved
	switch move.Side {
	case pousse.Left:
		arrow.At, arrow.Text, step.X = picture.Point{Y: line}, "→", 1
	case pousse.Right:
		arrow.At, arrow.Text, step.X = picture.Point{X: far, Y: line}, "←", -1
	case pousse.Top:
		arrow.At, arrow.Text, step.Y = picture.Point{X: line}, "↓", 1
	case pousse.Bottom:
		arrow.At, arrow.Text, step.Y = picture.Point{X: line, Y: far}, "↑", -1
	}
	return arrow, step
}

func marker(at picture.Point, colour pousse.Colour) picture.Piece {
	piece := picture.Piece{At: at, Shape: picture.Disc, Colour: picture.Blue, Text: colour.String()}
	if colour == pousse.O {
		piece.Colour = picture.Yellow
	}
	return piece
}

// drawEnding marks what ended a game: its straights, or both times that the
// repeated board was made.
func drawEnding(drawing *picture.Drawing, game *pousse.Game) {
	last := &drawing.Frames[game.Plies()]
	last.Accent = picture.Lit
	last.Caption += ". " + describe(game)
	if outcome := game.Outcome(); outcome.Ending == pousse.Repetition {
		repeated := picture.Mark{Accent: picture.Wrong, Squares: drawing.Board.Squares(), Name: "the repeated board"}
		first := &drawing.Frames[outcome.Repeated]
		first.Accent = picture.Lit
		first.Caption += fmt.Sprintf(". This board comes again at move %d", game.Plies())
		first.Marks, last.Marks = append(first.Marks, repeated), append(last.Marks, repeated)
		return
	}
	for _, straight := range game.Board().Straights() {
		line := drawing.Board
		if straight.Column {
			line.X, line.Width = int64(straight.Line), 1
		} else {
			line.Y, line.Height = int64(straight.Line), 1
		}
		last.Marks = append(last.Marks, picture.Mark{Accent: picture.Lit, Squares: line.Squares(), Name: "a straight"})
	}
}
