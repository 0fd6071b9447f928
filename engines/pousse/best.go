package pousse

import (
	"context"
	"fmt"
	"math/bits"
	"runtime"
	"time"

	"github.com/rejudge/rejudge/engines/pousse/internal/bitboard"
	"github.com/rejudge/rejudge/engines/pousse/internal/search"
)

// Options adjust [Best]. The zero value searches on every processor until the
// context ends.
type Options struct {
	// Threads is the most threads to search with. Zero, or more than the
	// process may run at once, means as many as it may.
	Threads int
	// Depth, unless zero, stops the search after that many plies, or 100 at
	// most. Such a search runs on one thread, so its choice is the same on
	// every run and machine, provided that the context lets it finish.
	Depth int
}

// Choice is a move, and what the search that chose it knows.
type Choice struct {
	Move Move
	// Score rates the position for the player to move: 0 is level, and the
	// odds of winning grow about e-fold with every 256. A forced result
	// scores beyond 20,000 either way.
	Score int
	// Forced is n if the player can force a win within n plies, this move
	// included, and -n if the opponent can. It is 0 if neither was proved.
	Forced int
	Depth  int   // the deepest search that was finished, in plies
	Nodes  int64 // the positions visited by all threads
}

// Best searches for the strongest move. It returns when the context ends (which
// is no error), when it reaches opts.Depth, or when it has proved who wins; so
// give it a deadline or a depth. Its memory grows with either, up to 128 MiB.
// The longer it has had to wait for a core, the sooner before a deadline it stops.
//
// However little time it has, it takes a win in one. Unless it has no choice, it
// makes no move that loses at once or that lets the opponent win at once.
//
// The error is [ErrGameOver] if the game has ended.
func Best(ctx context.Context, g *Game, opts Options) (Choice, error) {
	if opts.Threads < 0 || opts.Depth < 0 {
		return Choice{}, fmt.Errorf("threads (%d) and depth (%d) cannot be negative; use 0 for no limit", opts.Threads, opts.Depth)
	}
	if g.Over() {
		return Choice{}, ErrGameOver
	}
	weights, err := search.TunedWeights(g.Size())
	if err != nil {
		return Choice{}, err
	}
	threads, tableBits := resources(ctx, opts)
	r := search.New(weights, threads, tableBits).Search(ctx, positionOf(g), search.Limits{Depth: opts.Depth})
	return Choice{publicMove(r.Move, g.Size()), r.Score, search.Forced(r.Score), r.Depth, r.Nodes}, nil
}

// The table has between 2^minTableBits and 2^maxTableBits slots. Between those it
// gets about one for each timePerSlot of search: a table too big for the time
// would spend it on page faults.
const (
	minTableBits = 10
	maxTableBits = 23
	timePerSlot  = 2 * time.Microsecond
)

// Each thread but the first needs timePerThread of search. In less it adds
// little, and on a loaded machine the wait for it to stop could lose on time.
const timePerThread = 25 * time.Millisecond

func resources(ctx context.Context, opts Options) (threads, tableBits int) {
	if opts.Depth > 0 {
		return 1, minTableBits + min(opts.Depth/2, maxTableBits-minTableBits)
	}
	threads = runtime.GOMAXPROCS(0)
	if opts.Threads > 0 {
		threads = min(threads, opts.Threads)
	}
	deadline, ok := ctx.Deadline()
	if !ok {
		return threads, maxTableBits
	}
	left := max(0, time.Until(deadline))
	threads = int(min(int64(threads), 1+int64(left/timePerThread)))
	slots := uint64(left/timePerSlot) * uint64(threads)
	return threads, max(minTableBits, min(maxTableBits, bits.Len64(slots)))
}

func positionOf(g *Game) *bitboard.Position {
	p := bitboard.New(g.Size())
	for _, m := range g.moves {
		p.Play(searchMove(m, g.Size()))
	}
	return p
}

func searchMove(m Move, size int) bitboard.Move {
	line := int(m.Side/2)*size + m.Line - 1
	return bitboard.Move(2*line + int(m.Side%2))
}

func publicMove(m bitboard.Move, size int) Move {
	line := int(m / 2)
	return Move{Side(line/size*2) + Side(m%2), line%size + 1}
}
