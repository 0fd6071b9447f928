package trust

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	cellList = regexp.MustCompile(`^\[(p\(-?\d+,-?\d+\)(,p\(-?\d+,-?\d+\))*)?\]\.?\n*$`)
	cellTerm = regexp.MustCompile(`p\(-?\d+,-?\d+\)`)
)

type point struct{ x, y int }

func byRows(a, b point) int { return cmp.Or(a.y-b.y, a.x-b.x) }

func cellsText(cells []point) string {
	var terms []string
	for _, c := range cells {
		terms = append(terms, fmt.Sprintf("p(%d,%d)", c.x, c.y))
	}
	return "[" + strings.Join(terms, ",") + "]"
}

func nextGeneration(cells []point) (next []point) {
	neighbours := map[point]int{}
	for _, c := range cells {
		for _, by := range []point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
			neighbours[point{c.x + by.x, c.y + by.y}]++
		}
	}
	for c, count := range neighbours {
		if count == 3 || count == 2 && slices.Contains(cells, c) {
			next = append(next, c)
		}
	}
	slices.SortFunc(next, byRows)
	return next
}

func lifeTrial(d dice) trial {
	// The soup lies across zero, or across the edge of a 64-cell word.
	corner := point{pick(d, []int{-5, 59, -70}), pick(d, []int{-5, 59})}
	stranger := func() point { return point{corner.x + d.IntN(10), corner.y + d.IntN(10)} }
	start := []point{{200, 0}, {201, 0}, {200, 1}, {201, 1}} // a block, so that some cells survive
	for range 50 {
		start = append(start, stranger())
	}
	slices.SortFunc(start, byRows)
	start = slices.Compact(start)
	generations := 1 + d.IntN(12)
	truth, before := start, start
	for range generations {
		truth, before = nextGeneration(truth), truth
	}

	claim := new(int64(len(truth)))
	write := func(cells []point) answer { return answer{cellsText(cells) + ".\n", claim} }
	// resorted hides a change as an entry with a bug would: in a well-formed list.
	resorted := func(name string, change func(cells []point, i int) []point) damage {
		return damage{name, func() answer {
			cells := change(slices.Clone(truth), d.IntN(len(truth)))
			slices.SortFunc(cells, byRows)
			return answer{cellsText(slices.Compact(cells)) + ".\n", nil}
		}}
	}
	whole := write(truth)
	return trial{
		input:  fmt.Sprintf("life(%d,%s).\n", generations, cellsText(start)),
		answer: whole,
		damages: slices.Concat(listDamages(d, truth, stranger, write), textDamages(d, whole), []damage{
			falseTotal(d, whole),
			resorted("a cell born", func(cells []point, _ int) []point { return append(cells, stranger()) }),
			resorted("a cell dead", func(cells []point, i int) []point { return slices.Delete(cells, i, i+1) }),
			resorted("a cell moved", func(cells []point, i int) []point { cells[i].y += d.nudge(); return cells }),
			resorted("a cell wrapped", func(cells []point, i int) []point {
				cells[i].x += d.nudge() << pick(d, []int{6, 28, 32})
				return cells
			}),
			resorted("a generation out", func(cells []point, i int) []point {
				return slices.Clone([][]point{before, nextGeneration(cells)}[i%2])
			}),
		}),
		isTrue: func(a answer) bool {
			var cells []point
			for _, term := range cellTerm.FindAllString(a.text, -1) {
				x, y, _ := strings.Cut(term[2:len(term)-1], ",")
				cells = append(cells, point{number(x), number(y)})
			}
			return cellList.MatchString(a.text) && slices.Equal(cells, truth) && (a.claim == nil || *a.claim == *claim)
		},
	}
}
