package pousse

import "math/rand/v2"

// Random returns one of the 4N moves, all equally likely, even one that loses
// at once. The error is [ErrGameOver] if the game has ended.
func Random(g *Game, rng *rand.Rand) (Move, error) {
	if g.Over() {
		return Move{}, ErrGameOver
	}
	return moveAt(rng.IntN(4*g.Size()), g.Size()), nil
}
