package continuo

import (
	"context"

	"github.com/rejudge/rejudge/engines/continuo/internal/board"
	"github.com/rejudge/rejudge/engines/continuo/internal/splitmix"
)

// Greedy returns a player that takes the highest score on offer. Among equals
// it takes the topmost, then the leftmost, then the one without spin. It lays a
// first card at (0, 0).
func Greedy() Player {
	return newSimple(func(b *board.Board, moves []board.Move) board.Move {
		best, most := moves[0], -1
		for _, move := range moves {
			if score := b.Lay(move); score > most {
				best, most = move, score
			}
			b.Undo()
		}
		return best
	})
}

// Random returns a player that takes any legal placement with equal chance,
// except that it lays a first card at (0, 0).
func Random(seed uint64) Player {
	random := splitmix.Source(seed)
	return newSimple(func(_ *board.Board, moves []board.Move) board.Move {
		return moves[random.Below(len(moves))]
	})
}

// simple is a player that chooses from a list of all the legal moves.
type simple struct {
	view   view
	board  *board.Board
	choose func(*board.Board, []board.Move) board.Move
}

func newSimple(choose func(*board.Board, []board.Move) board.Move) *simple {
	return &simple{newView(), newBoard(), choose}
}

func (s *simple) Play(ctx context.Context, table *Table, card Card) (Placement, error) {
	if err := s.view.look(ctx, table, card); err != nil {
		return Placement{}, err
	}
	s.view.show(s.board)
	slots := s.board.Slots()
	asSpelt := board.Move{Card: s.view.index(card), Spin: card != card.Canonical()}
	moves := make([]board.Move, 0, 2*len(slots))
	for _, at := range slots {
		moves = append(moves,
			board.Move{At: at, Card: asSpelt.Card, Spin: asSpelt.Spin},
			board.Move{At: at, Card: asSpelt.Card, Spin: !asSpelt.Spin})
	}
	return s.view.placement(s.choose(s.board, moves), card), nil
}
