package tournament_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rejudge/rejudge/interop"
	"github.com/rejudge/rejudge/interop/icfp98"
	"github.com/rejudge/rejudge/interop/tournament"
)

func ExampleRun() {
	results, err := tournament.Run(context.Background(), tournament.Plan{
		Game:    icfp98.Pousse(),
		Entries: []interop.Entry{{Name: "random", Builtin: "random"}, {Name: "isi", Builtin: "isi"}},
		Rounds:  3,
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, standing := range results.Standings() {
		fmt.Println(standing.Rank, standing.Name, standing.Wins, standing.Losses)
	}
	// Output:
	// 1 isi 6 0
	// 2 random 0 6
}
