package games_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
	"github.com/rejudge/rejudge/interop/games"
)

func ExampleTable_Verify() {
	input := source.FromString("blinker.life", "life(1,[p(0,1),p(1,1),p(2,1)]).")
	answer := source.FromString("blinker.out", "[p(1,0),p(1,1),p(1,2)].")
	findings, err := games.All().Verify(context.Background(), input, answer, interop.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(findings.Reports[0])
	// Output: ok: blinker.out: generation 1 has 3 cells
}
