package icfp98_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
	"github.com/rejudge/rejudge/interop/icfp98"
)

func ExampleReadGame() {
	game, err := icfp98.ReadGame(source.FromString("game", "4 L2 T2 L2 B2 R2 T1 L2"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Outcome().Winner, "wins")
	// Output: X wins
}

func ExampleReadLog() {
	const line = `("Sun Aug 30 17:00:00 1998" X: 1 O: 2 winner: X end: "O exceeded time limit" time: 31500 game: (6 L3 ))`
	games, err := icfp98.ReadLog(source.FromString("log", line))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(games[0].Moves, games[0].End, "after", games[0].Time)
	// Output: [L3] O exceeded time limit after 31.5s
}

func ExampleUVa844() {
	input := source.FromString("input", "4\nL2\nT2\nL2\nB2\nR2\nQUIT\n")
	if err := icfp98.UVa844().Run(context.Background(), input, os.Stdout, interop.Options{}); err != nil {
		log.Fatal(err)
	}
	// Output: TIE GAME
}
