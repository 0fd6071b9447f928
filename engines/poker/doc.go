// Package poker plays Solitaire Poker, the sequential subject of the KLIC
// programming contest of 1997: arrange a deal of 25 cards on a 5×5 board so
// that its five rows, five columns and two diagonals score most as poker hands.
//
// [Board.Score] applies the rules. There are two players: [Anneal] follows the
// published description of the winning entry, and [Solve] finds the best board
// and proves that there is no better one.
//
// The contest's table of hand scores is lost. Three of its eight values are
// deduced from the other five; [Hand.Inferred] tells which.
package poker
