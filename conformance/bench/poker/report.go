package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// table starts a titled Markdown table.
func (b *bench) table(title string, columns ...string) {
	fmt.Fprintf(b.out, "\n## %s\n\n| %s |\n|%s\n", title, strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}

func (b *bench) row(format string, args ...any) {
	fmt.Fprintf(b.out, "| "+format+" |\n", args...)
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3f s", d.Seconds()) }

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}

// percentile returns the least of the times that covers the given share of them.
func percentile(times []time.Duration, percent int) time.Duration {
	return slices.Sorted(slices.Values(times))[(len(times)*percent+99)/100-1]
}
