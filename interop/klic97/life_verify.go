package klic97

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/rejudge/rejudge/engines/life"
	"github.com/rejudge/rejudge/formats/kl1"
	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
)

func verifyLife(ctx context.Context, input, answer *source.File, opt interop.Options) (interop.Findings, error) {
	if answer == nil {
		return verifyLifeTranscript(ctx, input, opt)
	}
	problem, err := readLife(ctx, input, opt)
	if err != nil {
		return interop.Findings{}, err
	}
	if problem.Generations == nil && opt.Generations == nil && isLifeCall(opening(answer.Head())) {
		return interop.Findings{}, fmt.Errorf("%s is an input, and the input comes first; swap the two files", answer.Name())
	}
	generation, err := solve(ctx, problem, input, opt)
	if err != nil {
		return interop.Findings{}, err
	}
	return checkLife(ctx, problem.Cells, generation, answer, opt)
}

// checkLife judges an answer against truth, the cells of that generation.
func checkLife(ctx context.Context, truth *life.Universe, generation uint64, answer *source.File, opt interop.Options) (interop.Findings, error) {
	tally := newTally(truth, answer.Start())
	return tally.findings(tally.read(ctx, answer, opt.Memory), generation, opt)
}

// read tallies an answer that has a file to itself.
func (t *tally) read(ctx context.Context, answer *source.File, memory int64) error {
	if isPatternFile(answer) {
		return tallyPattern(ctx, answer, t, memory)
	}
	err := tallyList(answer, kl1.NewReader(answer), t)
	if errors.Is(err, io.EOF) {
		err = answer.Start().Errorf("the answer is empty; expected a list of p(X,Y), or [] if no cell is alive")
	}
	return err
}

// verifyLifeTranscript checks a query that its answer follows in the same file.
func verifyLifeTranscript(ctx context.Context, in *source.File, opt interop.Options) (interop.Findings, error) {
	alone := fmt.Errorf("%s: Life needs both an input and its answer; give the two files, in that order", in.Name())
	if recogniseLife(in.Head()) == interop.Answer || isPatternFile(in) {
		return interop.Findings{}, alone
	}
	terms := kl1.NewReader(in)
	problem, err := readLifeTerm(ctx, in, terms, opt.Memory)
	if err != nil {
		return interop.Findings{}, err
	}
	generation, err := solve(ctx, problem, in, opt)
	if err != nil {
		return interop.Findings{}, err
	}
	tally := newTally(problem.Cells, in.Start())
	if err = tallyList(in, terms, tally); errors.Is(err, io.EOF) {
		return interop.Findings{}, alone
	}
	return tally.findings(err, generation, opt)
}

// tallyList reads an answer that is the last term of its file. It returns
// io.EOF if there is no term.
func tallyList(in *source.File, terms *kl1.Reader, tally *tally) error {
	terms.OptionalPeriod = true // An answer is whole at its closing bracket.
	term, err := streamCells(in, terms, tally.take)
	if err != nil {
		return err
	}
	if _, value, ok := binding(term); ok {
		term = value
	}
	if term.Kind != kl1.List {
		return term.Pos.Errorf("expected a list of p(X,Y), or Result = and such a list")
	}
	if err := checkList(term, "cells"); err != nil {
		return err
	}
	const surplus = "more follows the answer; it must be the only list"
	term, err = streamCells(in, terms, func(_, _ int64, at source.Pos) error { return at.Errorf(surplus) })
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case err != nil:
		return err
	}
	return term.Pos.Errorf(surplus)
}

// tallyPattern reads an answer that is a pattern file, and so has no order.
func tallyPattern(ctx context.Context, in *source.File, tally *tally, memory int64) error {
	cells, err := readCells(ctx, in, interop.Options{Memory: memory})
	if err != nil {
		return err
	}
	if err := checkListable(cells); err != nil {
		return fmt.Errorf("%s: %w", in.Name(), err)
	}
	tally.latest = source.Pos{File: in.Name()}
	for cell := range cells.Cells() {
		tally.add(cell, tally.latest)
	}
	return nil
}
