package poker

// Result is how a player's run ended.
type Result struct {
	Board Board // the last candidate, which is the best
	Score int   // the score of Board
	// Bound is a score that no board of the deal can pass. It equals Score if
	// Proved is set. [Anneal] proves nothing and leaves it 0.
	Bound  int
	Proved bool // no board of the deal scores more than Score
}

// candidates passes on to a caller the boards that beat all before them.
type candidates struct {
	emit  func(Board, int) error // may be nil
	board Board
	score int
}

func newCandidates(emit func(Board, int) error) *candidates {
	return &candidates{emit: emit, score: -1}
}

func (c *candidates) offer(board Board, score int) error {
	if score <= c.score {
		return nil
	}
	c.board, c.score = board, score
	if c.emit == nil {
		return nil
	}
	return c.emit(board, score)
}

func (c *candidates) result() Result { return Result{Board: c.board, Score: c.score} }
