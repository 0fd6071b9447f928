package picture_test

import (
	"log"
	"os"

	"github.com/rejudge/rejudge/interop/picture"
)

func ExampleDrawing_WriteText() {
	cross := func(x, y int64) picture.Piece {
		return picture.Piece{At: picture.Point{X: x, Y: y}, Shape: picture.Disc, Colour: picture.Blue, Text: "X"}
	}
	top := picture.Box{Width: 3, Height: 1}
	drawing := picture.Drawing{
		Board: picture.Box{Width: 3, Height: 2},
		Frames: []picture.Frame{
			{Caption: "Two in a row", Pieces: []picture.Piece{cross(0, 0), cross(1, 0)}},
			{
				Caption: "Three in a row",
				Pieces:  []picture.Piece{cross(2, 0)},
				Marks:   []picture.Mark{{Accent: picture.Lit, Squares: top.Squares(), Name: "the winning line"}},
			},
		},
		Start: 1,
	}
	if err := drawing.WriteText(os.Stdout, picture.Terminal{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	//  X* X* X*
	//  ·  ·  ·
	//
	// * the winning line
	// Three in a row
}
