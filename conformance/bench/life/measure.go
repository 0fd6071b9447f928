package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rejudge/rejudge/engines/life"
)

// A command is run only once if it is both this slow and this many times as
// slow as its program's other one, for then it decides nothing.
const (
	shelveAfter = 500 * time.Millisecond
	shelveRatio = 3
)

type bench struct {
	settings
	peers  []command
	folder string
	log    io.Writer
}

// A row is all that was measured on one workload.
type row struct {
	workload
	peers  []*trial
	format string            // that the first peer's better command writes
	auto   map[string]*trial // by format
	single *trial            // auto on one thread; this and the forced engines write format
	tiles  *trial
	hash   *trial
}

func (b *bench) ours(engine life.Engine, threads int, format string) command {
	return command{"rejudge", engine.String(), []string{
		b.Rejudge, "run", "{in}", "--generations", "{generations}", "--to", format, "-o", "{" + format + "}",
		"--engine", engine.String(), "--threads", strconv.Itoa(threads),
	}}
}

func (b *bench) measure(ctx context.Context, w workload) (row, error) {
	r := row{workload: w, format: "rle", auto: map[string]*trial{}}
	input := filepath.Join(b.folder, w.name+".rle")
	if err := w.sow.save(input); err != nil {
		return r, err
	}

	// The first round checks each output, and settles what else is run.
	for _, peer := range b.peers {
		r.peers = append(r.peers, newTrial(peer, input, w.generations))
	}
	if err := b.firstRound(ctx, r.peers, w.checkPopulation); err != nil {
		return r, err
	}
	if len(r.peers) > 0 {
		r.format = b.best(r.peers, r.peers[0].name).format()
	}
	for _, name := range b.peerNames() {
		b.shelveHopeless(named(r.peers, name))
	}
	trial := func(engine life.Engine, threads int, format string) *trial {
		return newTrial(b.ours(engine, threads, format), input, w.generations)
	}
	r.auto["rle"], r.auto["mc"] = trial(life.Auto, b.Threads, "rle"), trial(life.Auto, b.Threads, "mc")
	r.single, r.tiles, r.hash = trial(life.Auto, 1, r.format), trial(life.Tiles, b.Threads, r.format), trial(life.Hash, b.Threads, r.format)
	if err := b.firstRound(ctx, r.ours(), w.checkHash); err != nil {
		return r, err
	}
	b.shelveHopeless(r.engines())
	return r, b.rounds(ctx, b.Repeat-1, slices.Concat(r.peers, r.ours()))
}

func (r row) engines() []*trial { return []*trial{r.tiles, r.hash} }

func (r row) ours() []*trial { return append(r.engines(), r.auto["rle"], r.auto["mc"], r.single) }

// A check looks at an output, which it has the given rejudge read.
type check func(ctx context.Context, rejudge, output string) error

func (b *bench) firstRound(ctx context.Context, trials []*trial, check check) error {
	for _, t := range trials {
		if err := t.run(ctx, b.Cap); err != nil {
			return err
		}
		if t.cutOff {
			fmt.Fprintf(b.log, "  %s is cut off after %v\n", t.label, b.Cap)
		} else if err := check(ctx, b.Rejudge, t.output); err != nil {
			return fmt.Errorf("%s: %w", strings.Join(t.args, " "), err)
		}
	}
	return nil
}

func (b *bench) rounds(ctx context.Context, count int, trials []*trial) error {
	for range count {
		for _, t := range trials {
			if err := t.run(ctx, b.Cap); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) shelveHopeless(rivals []*trial) {
	least := b.fastest(rivals).time(b.Cap)
	for _, t := range rivals {
		t.shelve = t.time(b.Cap) > max(shelveAfter, shelveRatio*least)
	}
}

func (b *bench) fastest(trials []*trial) *trial {
	return slices.MinFunc(trials, func(s, t *trial) int { return cmp.Compare(s.time(b.Cap), t.time(b.Cap)) })
}

// best returns the fastest of a peer's commands.
func (b *bench) best(trials []*trial, name string) *trial { return b.fastest(named(trials, name)) }

func named(trials []*trial, name string) []*trial {
	return slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return t.name != name })
}

func (b *bench) peerNames() (names []string) {
	for _, peer := range b.peers {
		if !slices.Contains(names, peer.name) {
			names = append(names, peer.name)
		}
	}
	return names
}

// checkPopulation is all that a peer is held to, as bgolly's RLE has no position.
func (w workload) checkPopulation(ctx context.Context, rejudge, output string) error {
	text, err := exec.CommandContext(ctx, rejudge, "run", output, "--generations", "0", "--count").Output()
	if err != nil {
		return fmt.Errorf("its output is unreadable: %w", err)
	}
	if population := strings.TrimSpace(string(text)); population != w.population {
		return fmt.Errorf("its output has %s cells, not %s", population, w.population)
	}
	return nil
}

func (w workload) checkHash(ctx context.Context, rejudge, output string) error {
	_, err := w.expectAnswer(exec.CommandContext(ctx, rejudge, "run", output, "--generations", "0"))
	return err
}

// expectAnswer runs a process that should print the true answer.
func (w workload) expectAnswer(process *exec.Cmd) (*os.ProcessState, error) {
	hash := sha256.New()
	process.Stdout = hash
	if err := process.Run(); err != nil {
		return nil, fmt.Errorf("%v: %w", process, err)
	}
	if got := hex.EncodeToString(hash.Sum(nil)); got != w.hash {
		return nil, fmt.Errorf("the answer's hash is %s, not %s", got, w.hash)
	}
	return process.ProcessState, nil
}
