package main

import (
	"io"

	"github.com/rejudge/rejudge/formats"
)

type fmtCommand struct {
	File   string `arg:"" optional:"" help:"KL1 terms or Lisp forms (default: standard input)."`
	Syntax string `placeholder:"NAME" help:"kl1 or lisp, if that is not to be recognised."`
	Style  string `placeholder:"NAME" help:"KL1: putt (the default) or print. Lisp: prin1 (the default), print, or wrapped as by sbcl, ecl or clisp."`
	Output string `short:"o" placeholder:"FILE" help:"Write to this file."`
	strictFlag
}

func (fmtCommand) Help() string {
	return examples(
		`echo "[ card(10, spades), 'a b' - 1 ]." | rejudge fmt`,
		"rejudge gen continuo --seed 1 | rejudge run --player greedy | rejudge fmt --style clisp",
	)
}

func (cmd *fmtCommand) Run(c *console) error {
	input, err := c.open(cmd.File, cmd.Strict)
	if err != nil {
		return err
	}
	return c.write(cmd.Output, func(out io.Writer) error {
		return formats.Reprint(out, input, formats.Syntax(cmd.Syntax), cmd.Style)
	})
}
