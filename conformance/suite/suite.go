// Package suite replays conformance cases: inputs with the bytes or verdicts
// that a statement, an original program or an independent one gave for them.
//
// A case is a folder GROUP/NAME with a case.json, or a line of one of the
// recordings under recorded/. docs/conformance.md describes both.
package suite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/rejudge/rejudge/interop"
)

// Provenance is how an expectation is known.
type Provenance string

// The provenances, from the firmest.
const (
	Stated   Provenance = "stated"   // by the contest's organisers
	Observed Provenance = "observed" // from an original program or log
	Inferred Provenance = "inferred" // deduced, where the original is lost
	Ours     Provenance = "ours"     // chosen, where nothing survives
)

// Provenances lists the provenances, from the firmest.
func Provenances() []Provenance { return []Provenance{Stated, Observed, Inferred, Ours} }

// Case is one expectation.
type Case struct {
	// Name is the case's folder, or its recording and line.
	Name string
	// Group is the game or the syntax.
	Group      string
	Provenance Provenance

	// mismatch says how rejudge fails the case, or is empty.
	mismatch func(ctx context.Context) (string, error)
	folder   *folder // nil for a line of a recording
}

// Load finds the cases in a tree laid out as the built-in suite is.
func Load(tree fs.FS) ([]Case, error) {
	manifests, err := fs.Glob(tree, "*/*/"+manifestName)
	if err != nil {
		return nil, err
	}
	var cases []Case
	for _, manifest := range manifests {
		f, err := loadFolder(tree, path.Dir(manifest))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", manifest, err)
		}
		cases = append(cases, Case{f.dir, path.Dir(f.dir), f.Provenance, f.mismatch, f})
	}
	recorded, err := loadRecordings(tree)
	return slices.Concat(cases, recorded), err
}

// Replay checks rejudge itself against the case.
func (c Case) Replay(ctx context.Context) interop.Report {
	mismatch, err := c.mismatch(ctx)
	if err != nil {
		return interop.Failed(c.Group, c.Name, err)
	}
	report := interop.Report{Game: c.Group, File: c.Name, Verdict: interop.OK}
	if mismatch != "" {
		report.Verdict, report.Reason = interop.Wrong, mismatch
	}
	return report
}

// Portable reports whether the case is an input that any entry to its game
// must be able to answer, as it stands.
func (c Case) Portable() bool { return c.folder != nil && c.folder.portable() }

// Try has a contestant answer a portable case.
func (c Case) Try(ctx context.Context, contestant interop.Contestant) interop.Report {
	if !c.Portable() {
		return interop.Failed(c.Group, c.Name, errors.New("the case is not one for an entry"))
	}
	report, err := c.folder.try(ctx, contestant)
	if err != nil {
		return interop.Failed(c.Group, c.Name, err)
	}
	report.File, report.Line, report.Column = c.Name, 0, 0
	return report
}
