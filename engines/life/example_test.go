package life_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/rejudge/rejudge/engines/life"
)

func Example() {
	glider := life.New()
	for y, row := range []uint64{0b010, 0b100, 0b111} {
		if err := glider.Add(life.Strip{Y: int64(y), Bits: row}); err != nil {
			log.Fatal(err)
		}
	}
	if err := glider.Advance(context.Background(), 4_000_000, life.Options{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(slices.Collect(glider.Cells()))
	// Output: [{1000001 1000000} {1000002 1000001} {1000000 1000002} {1000001 1000002} {1000002 1000002}]
}

// A tree holds more cells than could ever be listed: here, 4^40 blinkers.
func ExampleFromTree() {
	nodes := []life.Node{{Level: 3, Leaf: 0b111 << 26}}
	for n := uint32(1); n <= 40; n++ {
		nodes = append(nodes, life.Node{Level: 3 + uint8(n), Quads: [4]uint32{n, n, n, n}})
	}
	field, err := life.FromTree(life.Tree{Nodes: nodes})
	if err != nil {
		log.Fatal(err)
	}
	if err := field.Advance(context.Background(), 1e15, life.Options{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(field.Population())
	// Output: 3626777458843887524118528
}
