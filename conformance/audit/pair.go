package audit

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rejudge/rejudge/interop"
	"github.com/rejudge/rejudge/interop/games"
)

// plan is the work that an archive calls for.
type plan struct {
	checks    []Check
	runs      []run
	unchecked []Leftover

	opt     Options
	used    map[string]bool // paths that some check or run has
	claimed []string        // paths of the entries that claims would run
}

// run is an entry to be tried on an input.
type run struct {
	Check
	path string
}

// pair matches answers to inputs: first as the claims say, then by their names.
func pair(found *archive, opt Options) *plan {
	p := &plan{opt: opt, used: map[string]bool{}, unchecked: found.unreadable}
	for _, path := range found.claims {
		p.addClaims(path)
	}
	p.addByName(found.files)
	p.addEntries(found)
	for _, f := range found.files {
		switch {
		case p.used[f.path]:
		case f.kind == interop.Record:
			p.checks = append(p.checks, Check{Input: f.path, game: f.game})
		case f.kind == interop.Answer || isAnswerName(f.path):
			p.unchecked = append(p.unchecked, Leftover{f.path, "an answer with no input"})
		case f.kind == interop.Input || isInputName(f.path):
			p.unchecked = append(p.unchecked, Leftover{f.path, "an input with no answer"})
		}
	}
	slices.SortStableFunc(p.checks, func(a, b Check) int {
		return cmp.Or(strings.Compare(a.Input, b.Input), strings.Compare(a.Answer, b.Answer))
	})
	slices.SortFunc(p.unchecked, func(a, b Leftover) int { return strings.Compare(a.Path, b.Path) })
	return p
}

func (p *plan) addClaims(path string) {
	var files opener
	defer files.close()
	text, err := files.open(path)
	if err != nil {
		p.refuse(path, "", err)
		return
	}
	for row, err := range readClaims(text) {
		if err != nil {
			p.refuse(path, row.entry, err)
			continue
		}
		dir := filepath.Dir(path)
		check := Check{Input: resolve(dir, row.input), Answer: resolve(dir, row.answer), Entry: row.entry, claim: row.total, game: p.opt.Games}
		if check.Input == "" {
			check.Input, check.Answer = check.Answer, ""
		}
		p.used[check.Input], p.used[check.Answer] = true, true

		// A claim with no answer is about what the entry does, if it is there to be run.
		program := resolve(dir, row.entry)
		if _, err := os.Stat(program); err != nil || row.answer != "" || program == check.Input || p.standsAlone(check.Input) {
			if err != nil && row.answer == "" {
				check.cure = "give the row an answer or, as its entry, the path of a program"
			}
			p.checks = append(p.checks, check)
			continue
		}
		p.used[program], p.claimed = true, append(p.claimed, program)
		if !p.opt.RunEntries {
			check.settle([]interop.Report{interop.Failed("", check.Input, errors.New("the claim has no answer; give --run-entries to run the entry"))}, nil)
			p.checks = append(p.checks, check)
			continue
		}
		p.runs = append(p.runs, run{check, program})
	}
}

func (p *plan) standsAlone(path string) bool {
	f := file{path: path, game: p.opt.Games}
	f.recognise()
	return f.kind == interop.Record
}

// refuse records a claims file, or a row of one, that cannot be read.
func (p *plan) refuse(path, entry string, err error) {
	check := Check{Input: path, Entry: entry}
	check.settle([]interop.Report{interop.Failed("", path, err)}, nil)
	p.checks = append(p.checks, check)
}

// resolve finds a claims file's path, which may have been written on Windows.
func resolve(dir, path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, strings.ReplaceAll(path, `\`, "/"))
}

// addByName pairs NAME.out or outputs/NAME.out with the input called NAME.
func (p *plan) addByName(files []file) {
	inputs := map[string][]file{}
	for _, f := range files {
		if isInputName(f.path) || f.kind == interop.Input && !isAnswerName(f.path) {
			stem, _ := splitName(f.path)
			inputs[stem] = append(inputs[stem], f)
		}
	}
	for _, answer := range files {
		if !isAnswerName(answer.path) || p.used[answer.path] {
			continue
		}
		stem, _ := splitName(answer.path)
		matches := inputs[stem]
		if dir := filepath.Dir(stem); matches == nil && strings.EqualFold(filepath.Base(dir), "outputs") {
			matches = inputs[filepath.Join(filepath.Dir(dir), filepath.Base(stem))]
		}
		// NAME.life is the input, even if NAME.rle lies beside it.
		if named := slices.DeleteFunc(slices.Clone(matches), func(f file) bool { return !isInputName(f.path) }); len(named) > 0 {
			matches = named
		}
		for _, input := range matches {
			p.checks = append(p.checks, Check{Input: input.path, Answer: answer.path, game: input.game})
			p.used[input.path], p.used[answer.path] = true, true
		}
	}
}

// addEntries has each entry that no claim names try the archive's inputs for
// its game, or a seeded input if there are none.
func (p *plan) addEntries(found *archive) {
	for _, e := range found.entries {
		if p.used[e.path] || slices.ContainsFunc(p.claimed, func(program string) bool { return holds(e.path, program) }) {
			continue
		}
		if !p.opt.RunEntries {
			p.unchecked = append(p.unchecked, Leftover{e.path, "a " + e.game.Name + " entry; give --run-entries to run it"})
			continue
		}
		var inputs []string
		for _, f := range found.files {
			if f.kind == interop.Input && f.game[0].Name == e.game.Name && !isAnswerName(f.path) {
				inputs = append(inputs, f.path)
			}
		}
		if inputs == nil {
			inputs = []string{""}
		}
		for _, input := range inputs {
			p.runs = append(p.runs, run{Check{Input: input, Entry: e.path, game: games.Table{e.game}}, e.path})
			p.used[input] = true
		}
	}
}
