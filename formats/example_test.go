package formats_test

import (
	"fmt"
	"log"
	"os"

	"github.com/rejudge/rejudge/formats"
	"github.com/rejudge/rejudge/formats/source"
)

func ExampleReprint() {
	in := source.FromString("pasted", "life( 4, [ p(1, 0) ] ).  % one cell")
	fmt.Println(formats.Detect(in))
	if err := formats.Reprint(os.Stdout, in, "", ""); err != nil {
		log.Fatal(err)
	}
	// Output:
	// kl1
	// life(4,[p(1,0)]).
}
