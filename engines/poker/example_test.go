package poker_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/rejudge/rejudge/engines/poker"
)

// statementDeal returns the cards of the contest statement's worked example.
func statementDeal() poker.Deal {
	var deal poker.Deal
	for i, name := range strings.Fields("ST CA DQ H9 HA D6 SJ H7 DA D5 H4 CT SQ S9 D9 S2 S8 H8 S7 DK C8 CQ DJ C3 S6") {
		card, err := poker.ParseCard(name)
		if err != nil {
			log.Fatal(err)
		}
		deal[i] = card
	}
	return deal
}

func ExampleBoard_Lines() {
	board := poker.Board(statementDeal())
	line := board.Lines()[poker.Diagonal]
	fmt.Println(line.Cards, line.Hand, line.Score)
	fmt.Println("total", board.Score())
	// Output:
	// [ST SJ SQ S7 S6] flush 21546
	// total 23082
}

func ExampleSolve() {
	result, err := poker.Solve(context.Background(), statementDeal(), poker.Options{}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Score, result.Proved)
	// Output: 2922218 true
}

func ExampleAnneal() {
	// Anneal never finishes by itself: stop at a good board, or after a minute.
	ctx, stop := context.WithTimeout(context.Background(), time.Minute)
	defer stop()
	result, err := poker.Anneal(ctx, statementDeal(), 1, func(_ poker.Board, score int) error {
		if score > 100_000 {
			stop()
		}
		return nil
	})
	fmt.Println(result.Score > 100_000, result.Proved, err)
	// Output: true false <nil>
}
