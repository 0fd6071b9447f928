// Command poker benchmarks the Solitaire Poker players and checks their results
// against each other. Run it from the top of the checkout, on a quiet machine:
//
//	go run ./conformance/bench/poker
//
// It prints Markdown. It exits 1 if a result is wrong; a missed speed target is
// only marked.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"github.com/alecthomas/kong"
)

type bench struct {
	Parts   []string      `default:"recorded,random,crafted,bounds,players" enum:"recorded,random,crafted,bounds,players" help:"Parts to run (${enum})."`
	Deals   uint          `default:"200" help:"Random deals in the parts random and bounds."`
	Seed    uint64        `default:"1" help:"Seed of the first random deal; the others follow it."`
	Threads int           `help:"Threads of the exact player (default: all cores)."`
	Time    time.Duration `default:"20s" help:"Time limit of a proof."`
	Anneal  time.Duration `default:"100ms" help:"Annealing of each deal in the part bounds."`
	Matches []match       `default:"100ms:100,1s:40,20s:5" placeholder:"TIME:DEALS" help:"Time limits of the part players, each with its number of deals."`
	Optima  string        `default:"testdata/recorded/poker/optima.tsv" help:"Table of recorded optima."`

	out io.Writer
}

func main() {
	b := bench{out: os.Stdout}
	parsed := kong.Parse(&b, kong.Name("poker"), kong.Description("Benchmark the Solitaire Poker players."))
	parsed.FatalIfErrorf(b.run(context.Background()))
}

func (b *bench) run(ctx context.Context) error {
	if b.Deals == 0 {
		return fmt.Errorf("--deals is %d; give at least 1", b.Deals)
	}
	if b.Threads <= 0 {
		b.Threads = runtime.GOMAXPROCS(0)
	}
	parts := map[string]func(context.Context) error{
		"recorded": b.recorded, "random": b.random, "crafted": b.crafted, "bounds": b.bounds, "players": b.players,
	}
	fmt.Fprintf(b.out, "%s on %s/%s, threads: %d\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, b.Threads)
	for _, name := range b.Parts {
		if err := parts[name](ctx); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}
