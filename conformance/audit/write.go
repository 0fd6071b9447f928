package audit

import (
	"cmp"
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
)

// WriteTable writes the result for people: the faults and notes, what was not
// checked, and then each claimed total beside the recomputed one.
func (r Result) WriteTable(w io.Writer) error {
	var out strings.Builder
	for _, check := range r.Checks {
		check.writeRemarks(&out)
	}
	for _, leftover := range r.Unchecked {
		fmt.Fprintln(&out, leftover)
	}
	if out.Len() > 0 {
		fmt.Fprintln(&out)
	}
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "file\tgame\tentry\tverdict\tclaimed\trecomputed")
	for _, check := range r.Checks {
		report := check.summary()
		recomputed := number(report.Score)
		if best := report.Optimum; best != nil && *best > 0 && report.Score != nil {
			recomputed += fmt.Sprintf(" (%.2f%% of the optimum, %d)", 100*float64(*report.Score)/float64(*best), *best)
		}
		cells := []string{cmp.Or(check.Answer, check.Input, report.File), report.Game, report.Entry, string(report.Verdict), number(report.Claimed), recomputed}
		for i, cell := range cells {
			cells[i] = cmp.Or(source.Printable(cell), "-")
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "%s\n%s\n", &out, interop.Tally(r.Reports()))
	return err
}

// writeRemarks writes the faults and notes. A run's report is about its input,
// which other entries may have had too, so it also names the entry.
func (c Check) writeRemarks(out *strings.Builder) {
	for _, report := range c.Reports {
		if c.Trial != nil {
			report.File = c.Entry + " on " + report.File
		}
		if report.Verdict != interop.OK || len(report.Notes) > 0 {
			fmt.Fprintln(out, report)
		}
		for _, note := range report.Notes {
			fmt.Fprintln(out, "  note:", source.Printable(note))
		}
	}
}

// summary stands for all of a check's reports: the worst verdict of a log.
func (c Check) summary() interop.Report {
	if len(c.Reports) == 1 {
		return c.Reports[0]
	}
	summary := interop.Report{Entry: c.Entry, Verdict: interop.OK}
	for _, report := range c.Reports {
		summary.Game = report.Game
		if report.Verdict.ExitCode() > summary.Verdict.ExitCode() {
			summary.Verdict = report.Verdict
		}
	}
	return summary
}

func (l Leftover) String() string { return source.Printable("unchecked: " + l.Path + ": " + l.Why) }

// WriteCSV writes a header and a row for each report.
func (r Result) WriteCSV(w io.Writer) error {
	rows := [][]string{{"entry", "game", "input", "answer", "verdict", "claimed", "score", "optimum", "winner", "line", "move", "reason", "notes"}}
	for _, check := range r.Checks {
		for _, report := range check.Reports {
			rows = append(rows, []string{
				textCell(report.Entry), report.Game, textCell(check.Input), textCell(check.Answer), string(report.Verdict),
				number(report.Claimed), number(report.Score), number(report.Optimum), textCell(report.Winner),
				ordinal(report.Line), ordinal(report.Move), textCell(report.Reason), textCell(strings.Join(report.Notes, "; ")),
			})
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// textCell keeps a spreadsheet from taking a user's text for a formula.
func textCell(text string) string {
	text = source.Printable(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}

func number(n *int64) string {
	if n == nil {
		return ""
	}
	return strconv.FormatInt(*n, 10)
}

func ordinal(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitOutcome `xml:"failure"`
	Error   *junitOutcome `xml:"error"`
	Skipped *junitOutcome `xml:"skipped"`
}

type junitOutcome struct {
	Type    interop.Verdict `xml:"type,attr,omitempty"`
	Message string          `xml:"message,attr"`
}

// WriteJUnit writes a JUnit test suite, in which a wrong answer is a failure,
// an unjudged one an error, and an unchecked file a skipped test.
func (r Result) WriteJUnit(w io.Writer) error {
	suite := junitSuite{Name: "rejudge audit", Skipped: len(r.Unchecked)}
	for _, check := range r.Checks {
		for i, report := range check.Reports {
			test := junitCase{Class: cmp.Or(report.Game, "unknown"), Name: cmp.Or(check.Answer, check.Input, report.File)}
			if len(check.Reports) > 1 {
				test.Name += fmt.Sprintf(" #%d", i+1)
			}
			if check.Entry != "" {
				test.Name += " by " + check.Entry
			}
			switch outcome := (&junitOutcome{report.Verdict, report.String()}); report.Verdict {
			case interop.OK:
			case interop.Unjudged:
				test.Error = outcome
				suite.Errors++
			default:
				test.Failure = outcome
				suite.Failures++
			}
			suite.Cases = append(suite.Cases, test)
		}
	}
	for _, leftover := range r.Unchecked {
		suite.Cases = append(suite.Cases, junitCase{Class: "unchecked", Name: leftover.Path, Skipped: &junitOutcome{Message: leftover.Why}})
	}
	suite.Tests = len(suite.Cases)
	text, err := xml.MarshalIndent(suite, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}
