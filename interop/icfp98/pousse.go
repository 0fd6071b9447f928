package icfp98

import (
	"cmp"
	"io"
	"math/rand/v2"
	"time"

	"github.com/rejudge/rejudge/engines/pousse"
	"github.com/rejudge/rejudge/interop"
)

const (
	pousseName = "pousse"
	// moveLimit and defaultSize are those of the contest's first phase.
	moveLimit   = 30 * time.Second
	defaultSize = 6
)

// Pousse describes the task of the 1998 contest: given the moves so far, answer
// with the next.
func Pousse() interop.Game {
	return interop.Game{
		Name:      pousseName,
		Players:   players(),
		Flags:     []string{"player", "time", "seed", "threads", "depth", "size", "explain", "max-plies", "log"},
		Limit:     moveLimit,
		Measure:   interop.ByWins,
		Recognise: recognise,
		Run:       run,
		Verify:    verify,
		Generate:  generate,
		Show:      show,
		Sit:       sit,
		Expects:   expects,
		Enter:     enter,
		Meet:      meet,
		Start:     start,
		LogLine:   logLine,
	}
}

func start(out io.Writer, opt interop.Options) error {
	game, err := pousse.New(cmp.Or(opt.Size, defaultSize))
	if err != nil {
		return err
	}
	return WriteGame(out, game)
}

// generate writes an opening of two or three moves: enough to vary the games
// and the colour to move, and too few to end one.
func generate(out io.Writer, opt interop.Options) error {
	game, err := pousse.New(cmp.Or(opt.Size, defaultSize))
	if err != nil {
		return err
	}
	lots := newLots(opt.Seed)
	for range 2 + lots.below(2) {
		if err := game.Play(lots.move(game.Size())); err != nil {
			return err
		}
	}
	return WriteGame(out, game)
}

// lots draws generated inputs. It uses only PCG's raw output, which no release
// of Go may change.
type lots struct{ *rand.PCG }

func newLots(seed uint64) lots { return lots{rand.NewPCG(seed, 1998)} }

func (l lots) below(n int) int { return int(l.Uint64() % uint64(n)) }

func (l lots) move(size int) pousse.Move {
	return pousse.Move{Side: pousse.Side(l.below(4)), Line: 1 + l.below(size)}
}
