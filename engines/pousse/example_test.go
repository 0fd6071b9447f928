package pousse_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rejudge/rejudge/engines/pousse"
)

// nearlyWon returns a game on 4×4 in which X can complete row 2.
func nearlyWon() *pousse.Game {
	game, err := pousse.New(4)
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range []pousse.Move{
		{Side: pousse.Left, Line: 2}, {Side: pousse.Top, Line: 2},
		{Side: pousse.Left, Line: 2}, {Side: pousse.Bottom, Line: 2},
		{Side: pousse.Right, Line: 2}, {Side: pousse.Top, Line: 1},
	} {
		if err := game.Play(m); err != nil {
			log.Fatal(err)
		}
	}
	return game
}

func ExampleGame() {
	game := nearlyWon()
	if err := game.Play(pousse.Move{Side: pousse.Left, Line: 2}); err != nil {
		log.Fatal(err)
	}
	fmt.Print(game.Board())
	fmt.Println(game.Outcome().Winner, "wins with", game.Board().Straights())
	// Output:
	// OO..
	// XXXX
	// ....
	// .O..
	// X wins with [row 2]
}

func ExampleBest() {
	choice, err := pousse.Best(context.Background(), nearlyWon(), pousse.Options{Depth: 4})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("a win in", choice.Forced, "on line", choice.Move.Line)
	// Output: a win in 1 on line 2
}

func ExampleIsiTies() {
	game, err := pousse.New(4)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pousse.IsiTies(game))
	// Output: [L2 L3 R2 R3 T2 T3 B2 B3]
}

func ExampleReview() {
	game, err := pousse.New(6)
	if err != nil {
		log.Fatal(err)
	}
	for !game.Over() {
		if err := game.Play(pousse.Move{Side: pousse.Left, Line: 1}); err != nil {
			log.Fatal(err)
		}
	}
	blunder, err := pousse.Review(context.Background(), game)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("move %d, %v by %v, loses in %d\n", blunder.Ply, blunder.Played, blunder.Colour, blunder.LosesIn)
	// Output: move 8, L1 by O, loses in 1
}
