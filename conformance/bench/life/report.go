package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"
)

func (b *bench) report(out io.Writer, rows []row) {
	fmt.Fprintf(out, "Milliseconds for the whole process, medians of %d; rejudge has %d threads unless the column says 1. "+
		"A time after > was cut off, and one after ~ is a single run.\n\n", b.Repeat, b.Threads)
	if len(b.peers) > 0 {
		b.reportPeers(out, rows)
	}
	b.reportEngines(out, rows)
}

// reportPeers sets rejudge beside each peer's better command, writing the same format.
func (b *bench) reportPeers(out io.Writer, rows []row) {
	names := b.peerNames()
	heading := []string{"Workload"}
	for _, peer := range b.peers {
		heading = append(heading, peer.label)
	}
	heading = append(heading, "rejudge to RLE", "rejudge to macrocell")
	for _, name := range names {
		heading = append(heading, "Against "+name)
	}
	writeHeading(out, heading)
	for _, r := range rows {
		cells := []string{r.name}
		for _, t := range append(slices.Clone(r.peers), r.auto["rle"], r.auto["mc"]) {
			cells = append(cells, b.cell(t))
		}
		for _, name := range names {
			cells = append(cells, b.ratioCell(b.duel(r, name)))
		}
		writeRow(out, cells)
	}
	fmt.Fprintln(out)
	for _, name := range names {
		b.summarise(out, rows, name)
	}
	fmt.Fprintln(out)
}

func (b *bench) duel(r row, name string) (peer, ours *trial) {
	peer = b.best(r.peers, name)
	return peer, r.auto[peer.format()]
}

func (b *bench) summarise(out io.Writer, rows []row, name string) {
	var heavy []string
	logSum, caveat := 0.0, ""
	lag, laggard := time.Duration(0), ""
	for _, r := range rows {
		peer, ours := b.duel(r, name)
		if r.heavy {
			heavy, logSum = append(heavy, r.name), logSum+math.Log(b.ratio(peer, ours))
			if peer.cutOff || ours.cutOff {
				caveat = ", counting the cap for a run that was cut off"
			}
		}
		if behind := ours.time(b.Cap) - peer.time(b.Cap); behind > lag {
			lag, laggard = behind, r.name
		}
	}
	if len(heavy) > 0 {
		fmt.Fprintf(out, "- Against the better %s, the geometric mean on %s is %.1f×%s.\n",
			name, strings.Join(heavy, ", "), math.Exp(logSum/float64(len(heavy))), caveat)
	}
	if lag > 0 {
		fmt.Fprintf(out, "- rejudge is furthest behind %s on %s, by %s ms.\n", name, laggard, milliseconds(lag))
	} else {
		fmt.Fprintf(out, "- rejudge is behind %s on no workload.\n", name)
	}
}

func (b *bench) reportEngines(out io.Writer, rows []row) {
	writeHeading(out, []string{"Workload", "Output", "auto", "auto, 1 thread", "tiles", "hash", "auto ÷ better engine", "Right hash"})
	for _, r := range rows {
		auto := r.auto[r.format]
		var right []string
		for _, t := range []*trial{auto, r.tiles, r.hash} {
			if len(t.times) > 0 { // a wrong hash has ended the benchmark
				right = append(right, t.label)
			}
		}
		writeRow(out, []string{
			r.name, r.format, b.cell(auto), b.cell(r.single), b.cell(r.tiles), b.cell(r.hash),
			b.ratioCell(auto, b.fastest(r.engines())), strings.Join(right, ", "),
		})
	}
	fmt.Fprintln(out)
}

func (b *bench) cell(t *trial) string {
	text := milliseconds(t.time(b.Cap))
	switch {
	case t.cutOff:
		return ">" + text
	case len(t.times) < b.Repeat:
		return "~" + text
	}
	return text
}

func (b *bench) ratio(s, t *trial) float64 { return float64(s.time(b.Cap)) / float64(t.time(b.Cap)) }

// ratioCell says how many times as long s takes as t.
func (b *bench) ratioCell(s, t *trial) string {
	text := fmt.Sprintf("%.2f×", b.ratio(s, t))
	switch {
	case s.cutOff && t.cutOff:
		return "unknown"
	case s.cutOff:
		return ">" + text
	case t.cutOff:
		return "<" + text
	}
	return text
}

func milliseconds(d time.Duration) string {
	if d >= 100*time.Millisecond {
		return fmt.Sprintf("%.0f", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.1f", d.Seconds()*1000)
}

func writeHeading(out io.Writer, cells []string) {
	writeRow(out, cells)
	fmt.Fprintln(out, "|---|"+strings.Repeat("--:|", len(cells)-1))
}

func writeRow(out io.Writer, cells []string) {
	fmt.Fprintf(out, "| %s |\n", strings.Join(cells, " | "))
}
