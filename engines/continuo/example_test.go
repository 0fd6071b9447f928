package continuo_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rejudge/rejudge/engines/continuo"
)

// The example in the contest's statement.
func ExampleTable_Place() {
	var table continuo.Table
	for _, move := range []struct {
		spelling string
		at       continuo.Placement
	}{
		{"bgbg", continuo.Placement{Spin: true}},
		{"rbgb", continuo.Placement{X: 4, Y: -1}},
		{"rbry", continuo.Placement{X: 5, Y: 3}},
		{"bgby", continuo.Placement{X: 1, Y: 4, Spin: true}},
	} {
		card, err := continuo.ParseCard(move.spelling)
		if err != nil {
			log.Fatal(err)
		}
		regions, err := table.Place(card, move.at)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Print(card, " scores ", continuo.Score(regions))
		for _, region := range regions {
			fmt.Print(", ", region.Colour, " ", len(region.Squares))
		}
		fmt.Println()
	}
	// Output:
	// bgbg scores 0
	// rbgb scores 14, green 6, blue 4, blue 4
	// rbry scores 10, blue 6, red 4
	// bgby scores 18, blue 7, blue 7, green 4
}

func ExamplePlayGame() {
	order := continuo.Order(2007)
	greedy, err := continuo.PlayGame(context.Background(), continuo.Greedy(), order)
	if err != nil {
		log.Fatal(err)
	}
	fast, err := continuo.PlayGame(context.Background(), continuo.Fast(), order)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(fast.Len(), fast.Total() > greedy.Total())
	// Output: 42 true
}
