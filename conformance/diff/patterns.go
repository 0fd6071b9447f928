package diff

import (
	"context"
	"fmt"
	"iter"

	"github.com/rejudge/rejudge/engines/life"
	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop/klic97"
)

// maxCells bounds the time that comparing two patterns takes, since a few lines
// of macrocell can stand for any number of cells.
const maxCells = 30_000_000

// comparePatterns compares the cells of two Life patterns, in any formats.
func comparePatterns(ctx context.Context, want, got *source.File) (*mismatch, error) {
	wantCells, err := readCells(ctx, want)
	if err != nil {
		return nil, err
	}
	gotCells, err := readCells(ctx, got)
	if err != nil {
		return nil, badAnswer{err}
	}
	nextWanted, stop := iter.Pull(wantCells.Cells())
	defer stop()
	place := func(in *source.File, cell life.Cell, exists bool) Place {
		if !exists {
			return Place{source.Pos{File: in.Name()}, "the end of the pattern"}
		}
		return Place{source.Pos{File: in.Name()}, fmt.Sprintf("p(%d,%d)", cell.X, cell.Y)}
	}
	for cell := range gotCells.Cells() {
		if wanted, exists := nextWanted(); !exists || wanted != cell {
			return &mismatch{place(want, wanted, exists), place(got, cell, true)}, nil
		}
	}
	if wanted, exists := nextWanted(); exists {
		return &mismatch{place(want, wanted, true), place(got, life.Cell{}, false)}, nil
	}
	return nil, nil
}

func readCells(ctx context.Context, in *source.File) (*life.Universe, error) {
	cells, err := klic97.ReadCells(ctx, in)
	if err != nil {
		return nil, err
	}
	if population := cells.Population(); !population.IsInt64() || population.Int64() > maxCells {
		return nil, source.Pos{File: in.Name()}.Limitf("the pattern has %s cells, and diff compares at most %d", population, maxCells)
	}
	return cells, nil
}
