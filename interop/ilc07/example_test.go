package ilc07_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/rejudge/rejudge/engines/continuo"
	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
	"github.com/rejudge/rejudge/interop/ilc07"
)

func ExampleContinuo() {
	transcript := source.FromString("game.lisp", "(play :bgbg) => (0 0 t 0)\n(play :rbgb) => (4 -1 nil 15)")
	findings, err := ilc07.Continuo().Verify(context.Background(), transcript, nil, interop.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(findings.Reports[0])
	// Output:
	// false-claim: game.lisp:2:17: move 2 claims 15, but :rbgb at (4 -1) scores 14 (green 6 + blue 4 + blue 4)
}

// This writes a game again with its true scores.
func ExampleReadGames() {
	games, err := ilc07.ReadGames(source.FromString("game.lisp", "(:bgbg :rbgb) ((0 0 t 0) (4 -1 nil 15))"))
	if err != nil {
		log.Fatal(err)
	}
	var table continuo.Table
	for i, move := range games[0].Moves {
		if _, err := table.Place(games[0].Cards[i].Card, move.Placement); err != nil {
			log.Fatal(err)
		}
	}
	if err := ilc07.WriteMoves(os.Stdout, table.Moves()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ((0 0 T 0) (4 -1 NIL 14))
}
