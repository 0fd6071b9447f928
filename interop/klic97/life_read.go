package klic97

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/rejudge/rejudge/engines/life"
	"github.com/rejudge/rejudge/formats/kl1"
	"github.com/rejudge/rejudge/formats/pattern"
	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
)

// macrocellDY is how far below the origin a macrocell file has its root's centre.
const macrocellDY = 1

// LifeInput is a pattern, and how long it is to run.
type LifeInput struct {
	Cells *life.Universe
	// Generations is nil for a file that has only cells.
	Generations *uint64
}

// ReadLife reads a Life input: life(Generations,Cells), the statement's query,
// a list of cells alone, or a pattern file. The cells go straight into the
// engine, so memory does not grow with the text.
func ReadLife(ctx context.Context, in *source.File) (LifeInput, error) {
	return readLife(ctx, in, interop.Options{})
}

// readLife is ReadLife within the memory and the threads that the options allow.
func readLife(ctx context.Context, in *source.File, opt interop.Options) (LifeInput, error) {
	if isPatternFile(in) {
		cells, err := readPattern(ctx, in, opt)
		return LifeInput{Cells: cells}, err
	}
	terms := kl1.NewReader(in)
	problem, err := readLifeTerm(ctx, in, terms, opt.Memory)
	if err != nil {
		return LifeInput{}, err
	}
	return problem, checkInputEnd(terms)
}

// ReadCells reads the cells of a Life answer. Whatever [ReadLife] only warns of,
// such as a sign that the file was cut off, is a fault.
func ReadCells(ctx context.Context, in *source.File) (*life.Universe, error) {
	return readCells(ctx, in, interop.Options{})
}

func readCells(ctx context.Context, in *source.File, opt interop.Options) (*life.Universe, error) {
	var doubt error
	wary := source.Options{Strict: in.Strict(), Warn: func(at source.Pos, message string) { doubt = at.Errorf("%s", message) }}
	read, err := readLife(ctx, source.New(in.Name(), in, wary), opt)
	if err = cmp.Or(err, doubt); err != nil {
		return nil, err
	}
	return read.Cells, nil
}

func newUniverse(memory int64) *life.Universe {
	cells := life.New()
	if memory > 0 {
		cells.LimitAdd(memory)
	}
	return cells
}

// overLimit words the engine's refusal of a pattern as a limit.
func overLimit(err error) error {
	if errors.Is(err, life.ErrMemory) {
		err = fmt.Errorf("%w; give run or verify a larger --memory", err)
	}
	return fmt.Errorf("%w: %w", source.ErrLimit, err)
}

func isPatternFile(in *source.File) bool { return pattern.Recognise(in.Head()) != pattern.Unknown }

func readPattern(ctx context.Context, in *source.File, opt interop.Options) (*life.Universe, error) {
	cells := newUniverse(opt.Memory)
	feed := feeder{cells: cells, alone: opt.Threads == 1}
	nodes, err := pattern.Read(in, func(strip pattern.Strip) error {
		if err := feed.add(life.Strip(strip)); err != nil {
			return overLimit(err)
		}
		return ctx.Err()
	})
	if late := feed.finish(); late != nil && err == nil {
		err = fmt.Errorf("%s: %w", in.Name(), overLimit(late))
	}
	if err != nil || len(nodes) == 0 {
		return cells, err
	}
	tree := life.Tree{Nodes: make([]life.Node, len(nodes)), DY: macrocellDY}
	for i, node := range nodes {
		tree.Nodes[i] = life.Node(node)
	}
	if cells, err = life.FromTree(tree); err != nil {
		return nil, fmt.Errorf("%s: %w", in.Name(), overLimit(err))
	}
	return cells, nil
}

// readLifeTerm reads the next term as an input.
func readLifeTerm(ctx context.Context, in *source.File, terms *kl1.Reader, memory int64) (LifeInput, error) {
	loader := cellLoader{ctx: ctx, in: in, cells: newUniverse(memory)}
	term, err := streamCells(in, terms, loader.take)
	if errors.Is(err, io.EOF) {
		return LifeInput{}, in.Start().Errorf("the file is empty; expected life(Generations,[p(X,Y),…])")
	}
	if err != nil {
		return LifeInput{}, err
	}
	if err := loader.flush(); err != nil {
		return LifeInput{}, err
	}

	problem := LifeInput{Cells: loader.cells}
	if _, value, ok := binding(term); ok {
		return problem, checkList(value, "cells")
	}
	switch term = goal(term, "life"); {
	case term.Kind == kl1.List:
		return problem, checkList(term, "cells")
	case isCall(in, term, "life", 2), isCall(in, term, "compute", 3) && term.Args[2].Kind == kl1.Variable:
		count := term.Args[0]
		if count.Kind != kl1.Integer || count.Int < 0 {
			return problem, count.Pos.Errorf("%s is not a number of generations; give a whole number, 0 or more", count.Excerpt())
		}
		problem.Generations = new(uint64(count.Int))
		return problem, checkList(term.Args[1], "cells")
	}
	return problem, term.Pos.Errorf("expected life(Generations,Cells) or life:compute(Generations,Cells,Result)")
}

// streamCells reads a term, and passes the cells of its lists to take.
func streamCells(in *source.File, terms *kl1.Reader, take func(x, y int64, at source.Pos) error) (kl1.Term, error) {
	return terms.Stream(kl1.Visitor{Functor: "p", Pair: take, Other: func(term kl1.Term) error {
		if isCall(in, term, "p", 2) && term.Args[0].Kind == kl1.Integer && term.Args[1].Kind == kl1.Integer {
			return take(term.Args[0].Int, term.Args[1].Int, term.Pos)
		}
		return term.Pos.Errorf("%s is not a cell; write p(X,Y) with two integers", term.Excerpt())
	}})
}

// cellLoader gathers the cells of an input's list into strips for the engine.
type cellLoader struct {
	ctx   context.Context
	in    *source.File
	cells *life.Universe

	strip    life.Strip // being filled; it has bits from the first cell on
	at       source.Pos // of its first cell
	previous life.Cell

	warnedOfRepeat, warnedOfOrder bool
}

func (l *cellLoader) take(x, y int64, at source.Pos) error {
	cell := life.Cell{X: x, Y: y}
	if l.strip.Bits != 0 && !precedes(l.previous, cell) {
		if err := l.complain(cell, at); err != nil {
			return err
		}
	}
	if x&^63 != l.strip.X || y != l.strip.Y || l.strip.Bits == 0 {
		if err := l.flush(); err != nil {
			return err
		}
		l.strip, l.at = life.Strip{X: x &^ 63, Y: y}, at
	}
	l.strip.Bits |= 1 << (x & 63)
	l.previous = cell
	return nil
}

func (l *cellLoader) flush() error {
	if l.strip.Bits == 0 {
		return nil
	}
	if err := l.cells.Add(l.strip); err != nil {
		return fmt.Errorf("%s: %w", l.at, overLimit(err))
	}
	return l.ctx.Err()
}

// complain deals with a cell that does not come after the one before it.
func (l *cellLoader) complain(cell life.Cell, at source.Pos) error {
	warned, fault := &l.warnedOfOrder, "is out of order, as cells are sorted by Y, then X"
	if cell == l.previous {
		warned, fault = &l.warnedOfRepeat, "is repeated"
	}
	if l.in.Strict() {
		return at.Errorf("%s %s; mend the list, or leave out --strict", cellName(cell), fault)
	}
	if !*warned {
		l.in.Warn(at, fmt.Sprintf("%s %s; the list is read as a set", cellName(cell), fault))
		*warned = true
	}
	return nil
}

// precedes is the statement's order of cells.
func precedes(a, b life.Cell) bool { return a.Y < b.Y || a.Y == b.Y && a.X < b.X }

func cellName(cell life.Cell) string { return fmt.Sprintf("p(%d,%d)", cell.X, cell.Y) }
