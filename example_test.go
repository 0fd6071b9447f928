package rejudge_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rejudge/rejudge/engines/poker"
	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
	"github.com/rejudge/rejudge/interop/games"
	"github.com/rejudge/rejudge/interop/klic97"
)

func Example_scoreABoard() {
	text := "ST CA DQ H9 HA D6 SJ H7 DA D5 H4 CT SQ S9 D9 S2 S8 H8 S7 DK C8 CQ DJ C3 S6"
	deal, err := klic97.ReadDeal(source.FromString("board", text))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(poker.Board(deal).Score())
	// Output: 23082
}

func Example_verifyAnyGame() {
	file := source.FromString("game.lisp", "(play :bgbg) => (0 0 t 0) (play :rbgb) => (4 -1 nil 15)")
	findings, err := games.All().Verify(context.Background(), file, nil, interop.Options{})
	if err != nil {
		log.Fatal(err) // nothing could be judged
	}
	report := findings.Reports[0]
	fmt.Println(report.Verdict, report.Move, *report.Score)
	// Output: false-claim 2 14
}
