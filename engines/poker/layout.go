package poker

import (
	"slices"
	"sync"
)

// Claims become a board by way of a grid, in which the claimed rows and columns
// come first, in the order of claiming. Shuffling a grid's rows and columns
// keeps their hands, and can bring any transversal (five cells, one in each row
// and column) onto the diagonal. That leaves 15 choices for the antidiagonal.

const (
	topRow     smallSet = 0b11111
	leftColumn smallSet = 0b00001_00001_00001_00001_00001
)

// permutation is an order of the five rows or columns.
type permutation [Side]int

// A transversal is a choice of grid cells for the diagonal.
type transversal struct {
	cells   smallSet
	column  permutation // its column in each row
	crosses []cross
}

// A cross is a choice of grid cells for the antidiagonal as well.
type cross struct {
	cells smallSet
	rows  permutation // the grid's rows in the order of the board
}

// transversals lists those worth trying for each number of claimed rows and
// claimed columns. Unclaimed ones are interchangeable, so it is enough that a
// transversal takes them in order.
var transversals = sync.OnceValue(func() *[Side + 1][Side + 1][]transversal {
	var table [Side + 1][Side + 1][]transversal
	orders := permutations(permutation{0, 1, 2, 3, 4}, 0)
	for _, column := range orders {
		var row permutation
		for r, c := range column {
			row[c] = r
		}
		t := newTransversal(column, orders)
		for claimedRows := range table {
			for claimedColumns, list := range table[claimedRows] {
				if slices.IsSorted(column[claimedRows:]) && slices.IsSorted(row[claimedColumns:]) {
					table[claimedRows][claimedColumns] = append(list, t)
				}
			}
		}
	}
	return &table
})

func newTransversal(column permutation, orders []permutation) transversal {
	t := transversal{column: column}
	for r, c := range column {
		t.cells |= 1 << (Side*r + c)
	}
	for _, order := range orders {
		// All that matters is which row is in the middle and which face each
		// other across it.
		if order[0] < order[1] && order[1] < order[3] && order[0] < order[4] {
			x := cross{rows: order}
			for i, r := range order {
				x.cells |= 1 << (Side*r + column[order[Side-1-i]])
			}
			t.crosses = append(t.crosses, x)
		}
	}
	return t
}

// permutations returns the rearrangements of p that keep its first few items.
func permutations(p permutation, keep int) []permutation {
	if keep == Side {
		return []permutation{p}
	}
	var all []permutation
	for i := keep; i < Side; i++ {
		p[keep], p[i] = p[i], p[keep]
		all = append(all, permutations(p, keep+1)...)
	}
	return all
}

// place is the exact test of claims: it returns a board that holds them all,
// and fails only if there is none.
func (c *catalogue) place(claimed *claims) (Board, bool) {
	grid := newSeating()
	for i, id := range claimed.of(rows) {
		grid.confine(c.cores[id].cards, topRow<<(Side*i))
	}
	for i, id := range claimed.of(columns) {
		grid.confine(c.cores[id].cards, leftColumn<<i)
	}
	if !grid.settle() {
		return Board{}, false
	}

	var first, second smallSet
	for _, id := range claimed.of(diagonals) {
		first, second = c.cores[id].cards, first
	}
	if first.len() < second.len() {
		first, second = second, first // the more cards, the sooner a choice fails
	}
	choices := transversals()[claimed.count[rows]][claimed.count[columns]]
	for i := range choices {
		t := &choices[i]
		var slanted, crossed seating
		if !slanted.derive(&grid, first, t.cells) {
			continue
		}
		for j := range t.crosses {
			if x := &t.crosses[j]; crossed.derive(&slanted, second, x.cells) {
				return c.shuffle(&crossed, t, x), true
			}
		}
	}
	return Board{}, false
}

// shuffle turns a grid into the board that has t and x as its diagonals.
func (c *catalogue) shuffle(grid *seating, t *transversal, x *cross) Board {
	var board Board
	for i, row := range x.rows {
		for j, diagonalRow := range x.rows {
			board[Side*i+j] = c.deal[grid.sitter[Side*row+t.column[diagonalRow]]]
		}
	}
	return board
}
