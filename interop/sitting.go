package interop

import (
	"context"
	"io"

	"github.com/rejudge/rejudge/interop/picture"
)

// A Sitting is a game between a person and a built-in player. The strings that
// it returns are sentences for that person, not wrapped to any width.
type Sitting interface {
	// Welcome says who plays what, and how a move is written.
	Welcome() string
	// Rules gives the rules in a paragraph.
	Rules() string
	// Draw shows the position, the last move, and whatever else is needed to
	// choose the next.
	Draw(out io.Writer, terminal picture.Terminal) error
	// Turn says who is to move.
	Turn() Turn

	// Move makes the person's move, as it was typed. An error says why the text
	// is no legal move, and leaves the game as it was.
	Move(text string) error
	// Reply makes the built-in player's move.
	Reply(ctx context.Context) error
	// Hint suggests a move for the person.
	Hint(ctx context.Context) (string, error)
	// Undo takes back the person's last move and any reply to it, and reports
	// whether there was one.
	Undo() bool

	// Save writes the game as a file that Game.Verify and Game.Sit both read.
	Save(out io.Writer) error
}

// Turn is the state of a [Sitting].
type Turn uint8

// The turns.
const (
	PersonsTurn Turn = iota
	PlayersTurn
	GameOver
)
