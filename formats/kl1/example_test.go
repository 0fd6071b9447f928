package kl1_test

import (
	"fmt"
	"os"

	"github.com/rejudge/rejudge/formats/kl1"
	"github.com/rejudge/rejudge/formats/source"
)

func ExampleReader_Read() {
	deal, err := kl1.NewReader(source.FromString("deal.kl1", "[card(10, spades),\n card(ace, 'clubs')].")).Read()
	if err != nil {
		fmt.Println(err)
	}
	for card := range deal.Elements() {
		fmt.Println(card.Pos, card.Is("card", 2), card.Args[1].Name)
	}
	// Output:
	// deal.kl1:1:2 true spades
	// deal.kl1:2:2 true clubs
}

func ExampleReader_Stream() {
	r := kl1.NewReader(source.FromString("in.life", "life(4, [p(2,1), p(3,-2), p(x,3)])."))
	shape, err := r.Stream(kl1.Visitor{
		Functor: "p",
		Pair: func(x, y int64, _ source.Pos) error {
			fmt.Println("cell", x, y)
			return nil
		},
		Other: func(element kl1.Term) error {
			fmt.Println(element.Pos, "no cell:", element)
			return nil
		},
	})
	fmt.Println(shape, err)
	// Output:
	// cell 2 1
	// cell 3 -2
	// in.life:1:27 no cell: p(x,3)
	// life(4,[]) <nil>
}

func ExampleFormat() {
	for _, style := range []kl1.Style{kl1.Putt, kl1.Print} {
		if err := kl1.Format(os.Stdout, source.FromString("t.kl1", "'A' = (1 + 2) * 3."), style); err != nil {
			fmt.Println(err)
		}
	}
	// Output:
	// 'A'=(1+2)*3.
	// =(A,*(+(1,2),3)).
}
