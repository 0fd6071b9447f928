package lisp_test

import (
	"fmt"
	"log"
	"os"

	"github.com/rejudge/rejudge/formats/lisp"
	"github.com/rejudge/rejudge/formats/source"
)

func ExampleReader() {
	form, err := lisp.NewReader(source.FromString("game.lisp", "((0 0 t 0)\n (4 -1 () 14))")).Read()
	if err != nil {
		log.Fatal(err)
	}
	for move := range form.Items() {
		fmt.Println(move.Pos(), move)
	}
	// Output:
	// game.lisp:1:2 (0 0 T 0)
	// game.lisp:2:2 (4 -1 NIL 14)
}

func ExampleFormat() {
	err := lisp.Format(os.Stdout, source.FromString("data.lisp", "'(:bgbg #x10) #.(launch)"), lisp.Prin1)
	fmt.Println(err)
	// Output:
	// (QUOTE (:BGBG 16))
	// data.lisp:1:15: #. would evaluate code, which is never done; expected the value itself
}
