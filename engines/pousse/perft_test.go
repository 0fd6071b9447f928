package pousse

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/engines/pousse/internal/bitboard"
	"github.com/rejudge/rejudge/engines/pousse/internal/search"
)

// perftCounts tallies the moves of a game tree by what they meant for their maker.
type perftCounts struct{ open, won, lost int }

func (c *perftCounts) add(r bitboard.Result) {
	switch r {
	case bitboard.Won:
		c.won++
	case bitboard.Lost:
		c.lost++
	default:
		c.open++
	}
}

func plainResult(g *Game) bitboard.Result {
	switch g.Outcome().Winner {
	case None:
		return bitboard.Open
	case g.ToMove():
		return bitboard.Lost
	default:
		return bitboard.Won
	}
}

func plainPerft(t *testing.T, g *Game, depth int, counts *perftCounts, endings map[Ending]int) {
	for i := range 4 * g.Size() {
		if err := g.Play(moveAt(i, g.Size())); err != nil {
			t.Fatal(err)
		}
		counts.add(plainResult(g))
		endings[g.Outcome().Ending]++
		if depth > 1 && !g.Over() {
			plainPerft(t, g, depth-1, counts, endings)
		}
		g.Undo()
	}
}

func fastPerft(p *bitboard.Position, depth int, counts *perftCounts) {
	for m := range bitboard.Move(p.Moves()) {
		p.Play(m)
		counts.add(p.Result())
		if depth > 1 && p.Result() == bitboard.Open {
			fastPerft(p, depth-1, counts)
		}
		p.Undo()
	}
}

func TestPerft(t *testing.T) {
	for size := MinSize; size <= MaxSize; size++ {
		depth := 2
		if size <= bitboard.MaxExactSize {
			depth = 3
		}
		// Go on until the trees have held both a win and a repetition.
		endings := map[Ending]int{}
		for seed := 0; seed < 3 || endings[OwnStraight] == 0 || endings[Repetition] == 0; seed++ {
			require.Less(t, seed, 100, "size %d: %v", size, endings)
			g := wander(t, size, min(seed, 1+seed%5)*4*size, seeded(seed))
			var plain, fast perftCounts
			plainPerft(t, g, depth, &plain, endings)
			fastPerft(positionOf(g), depth, &fast)
			require.Equal(t, plain, fast, "size %d after %v", size, g.Moves())
		}
	}
}

// Counts could hide two faults that cancel, so this compares move by move.
func TestBitboardsJudgeEachMoveAsThePlainRulesDo(t *testing.T) {
	threats, levelStraights := 0, 0
	for seed := range 1000 {
		size := 4
		if seed%4 == 0 {
			size += seed / 4 % 17
		}
		g := wander(t, size, 10+seed%7*3*size, seeded(seed))
		p, canWin := positionOf(g), false
		for i := range 4 * size {
			m := moveAt(i, size)
			require.Equal(t, m, publicMove(searchMove(m, size), size))
			require.NoError(t, g.Play(m))
			p.Play(searchMove(m, size))
			require.Equal(t, plainResult(g), p.Result(), "size %d after %v", size, g.moves)
			canWin = canWin || p.Result() == bitboard.Won
			g.Undo()
			p.Undo()
		}
		mover := p.Mover()
		require.Equal(t, canWin, p.CanWin(mover), "size %d after %v", size, g.moves)
		p.Pass()
		require.Equal(t, canWin, p.CanWin(mover), "out of turn, size %d after %v", size, g.moves)
		if canWin {
			threats++
		}
		levelStraights += len(g.board.Straights())
	}
	assert.Positive(t, threats)
	assert.Positive(t, levelStraights)
}

func TestEvaluationIsSymmetric(t *testing.T) {
	for size := MinSize; size <= MaxSize; size++ {
		weights, err := search.TunedWeights(size)
		require.NoError(t, err)
		g := wander(t, size, 5*size, seeded(size))
		for s := range 8 {
			assert.Equal(t, positionOf(g).Evaluate(weights), positionOf(reflectGame(t, g, s)).Evaluate(weights), "size %d", size)
		}
	}
}
