package pattern_test

import (
	"log"
	"os"
	"slices"

	"github.com/rejudge/rejudge/formats/pattern"
	"github.com/rejudge/rejudge/formats/source"
)

func Example() {
	var strips []pattern.Strip
	_, err := pattern.Read(source.FromString("glider.cells", ".O.\n..O\nOOO\n"), func(strip pattern.Strip) error {
		strips = append(strips, strip)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	if err := pattern.WriteRLE(os.Stdout, pattern.Box{Right: 2, Bottom: 2}, slices.Values(strips)); err != nil {
		log.Fatal(err)
	}
	// Output:
	// #CXRLE Pos=0,0
	// x = 3, y = 3, rule = B3/S23
	// bo$2bo$3o!
}
