package pousse

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// isiDecisive weighs a straight or a repetition.
	isiDecisive = 100_000_000
	// isiCertain is the size of score that the entry took for a finished
	// game. On 20×20 a merely positional score can pass it, here as there.
	isiCertain = 1_000_000
)

// Isi plays as the entry of Iverson Software, written in J, which won the
// judges' prize in 1998: it draws uniformly from [IsiTies]. The error is
// [ErrGameOver] if the game has ended.
func Isi(g *Game, rng *rand.Rand) (Move, error) {
	if g.Over() {
		return Move{}, ErrGameOver
	}
	ties := IsiTies(g)
	return ties[rng.IntN(len(ties))], nil
}

// IsiTies returns the moves that [Isi] rates highest, in the order L1…LN, R, T,
// B. Like the original, it answers even when the game has ended.
func IsiTies(g *Game) []Move {
	_, scores := isiScores(g)
	top := slices.Max(scores)
	var ties []Move
	for i, score := range scores {
		if score == top {
			ties = append(ties, moveAt(i, g.Size()))
		}
	}
	return ties
}

// isiScores rates every move by the board that it makes, and then by the
// opponent's best reply.
func isiScores(g *Game) (onePly, final []int) {
	n, mover := g.Size(), g.ToMove()
	onePly, final = make([]int, 4*n), make([]int, 4*n)
	after, replied := g.Board(), g.Board()
	for i := range onePly {
		copy(after.squares, g.board.squares)
		after.push(moveAt(i, n), mover)
		onePly[i] = isiEvaluate(g, after, mover).total()
		if abs(onePly[i]) >= isiCertain {
			final[i] = onePly[i]
			continue
		}
		bestReply := math.MinInt
		for j := range 4 * n {
			copy(replied.squares, after.squares)
			replied.push(moveAt(j, n), mover.Opponent())
			bestReply = max(bestReply, isiEvaluate(g, replied, mover.Opponent()).total())
		}
		final[i] = -bestReply
	}
	if slices.Max(final) < -isiCertain {
		return onePly, onePly
	}
	return onePly, final
}

// isiTerms are the entry's evline, evcount, evstraight and evrepeat.
type isiTerms struct{ line, count, straight, repeat int }

func (t isiTerms) total() int { return t.line + t.count + isiDecisive*(t.straight+t.repeat) }

// isiEvaluate rates a board for colour c, against the history of g.
func isiEvaluate(g *Game, b *Board, c Colour) isiTerms {
	var terms isiTerms
	var sign [3]int
	sign[c], sign[c.Opponent()] = 1, -1

	n := b.size
	var sums [2 * MaxSize]int // rows, then columns
	for row := range n {
		for column, marker := range b.squares[row*n : (row+1)*n] {
			sums[row] += sign[marker]
			sums[n+column] += sign[marker]
			terms.count += sign[marker] * (1 + min(row, n-1-row) + min(column, n-1-column))
		}
	}
	for _, sum := range sums[:2*n] {
		switch {
		case sum > 0:
			terms.line += 1 << sum
		case sum < 0:
			terms.line -= 1 << -sum
		}
		terms.straight += sum / n
	}
	if _, repeated := g.firstAt[madeBy(c, b)]; repeated {
		terms.repeat = -1
	}
	return terms
}

func abs(n int) int { return max(n, -n) }
