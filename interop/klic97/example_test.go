package klic97_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/rejudge/rejudge/engines/life"
	"github.com/rejudge/rejudge/engines/poker"
	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
	"github.com/rejudge/rejudge/interop/klic97"
)

func ExampleReadDeal() {
	deal, err := klic97.ReadDeal(source.FromString("board.txt", `
		ST CA DQ H9 HA
		D6 SJ H7 DA D5
		H4 CT SQ S9 D9
		S2 S8 H8 S7 DK
		C8 CQ DJ C3 S6`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(poker.Board(deal).Score())
	// Output: 23082
}

func ExampleReadLife() {
	ctx := context.Background()
	input, err := klic97.ReadLife(ctx, source.FromString("glider.life", "life(4,[p(2,1),p(3,2),p(1,3),p(2,3),p(3,3)])."))
	if err != nil {
		log.Fatal(err)
	}
	if err := input.Cells.Advance(ctx, *input.Generations, life.Options{}); err != nil {
		log.Fatal(err)
	}
	if err := klic97.WriteCells(os.Stdout, input.Cells); err != nil {
		log.Fatal(err)
	}
	// Output: [p(3,2),p(4,3),p(2,4),p(3,4),p(4,4)].
}

func ExampleConvert() {
	blinker := source.FromString("blinker.rle", "x = 3, y = 1\n3o!")
	if err := klic97.Convert(context.Background(), blinker, os.Stdout, interop.Options{Generations: new(uint64(2))}); err != nil {
		log.Fatal(err)
	}
	// Output: life(2,[p(0,0),p(1,0),p(2,0)]).
}
