package search

import (
	"context"

	"github.com/rejudge/rejudge/engines/continuo/internal/board"
)

// Choose returns the move for a card that promises the highest total.
func (t Team) Choose(ctx context.Context, card board.Card, limit Limit, seed uint64) board.Move {
	return t[0].Rank(card, 48)[0].Move
}
