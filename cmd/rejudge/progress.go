package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	// patience is how long work goes on before it is worth a bar.
	patience   = 500 * time.Millisecond
	redrawTime = 100 * time.Millisecond
	barWidth   = 20
)

// progress is standard error, with a bar on its last line if it is a terminal.
// It may be used by several goroutines at once. The libraries for this link
// net/http, which slows every start of a program that is started once a move.
type progress struct {
	file     *os.File
	terminal bool

	mu    sync.Mutex
	since time.Time // when the work began
	drawn time.Time
	width int    // of the bar on the screen; 0 if there is none
	done  uint64 // as last told
}

func newProgress(file *os.File) *progress {
	return &progress{file: file, terminal: term.IsTerminal(int(file.Fd())), since: time.Now()}
}

func (p *progress) show(done, total uint64) {
	if !p.terminal {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if done >= total || done < p.done { // the next piece of work starts here
		p.erase()
		p.since, p.done = now, 0
		return
	}
	if p.done = done; now.Sub(p.since) < patience || p.width > 0 && now.Sub(p.drawn) < redrawTime {
		return
	}
	line := bar(float64(done)/float64(total), now.Sub(p.since))
	fmt.Fprintf(p.file, "\r%-*s", p.width, line)
	p.drawn, p.width = now, max(p.width, len(line))
}

// bar draws a share of the work, and the time left if the pace holds.
func bar(share float64, elapsed time.Duration) string {
	filled := int(share * barWidth)
	line := fmt.Sprintf("[%-*s] %2d%%", barWidth, strings.Repeat("#", filled), int(share*100))
	const tooLongToTell = 1000 * time.Hour
	if left := elapsed.Seconds() * (1 - share) / share; left < tooLongToTell.Seconds() {
		line += fmt.Sprintf(", about %s left", time.Duration(left+1)*time.Second)
	}
	return line
}

// Write puts text above the bar, which the next call of show draws again.
func (p *progress) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
	return p.file.Write(text)
}

func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
}

func (p *progress) erase() {
	if p.width > 0 {
		fmt.Fprintf(p.file, "\r%*s\r", p.width, "")
		p.width = 0
	}
}
