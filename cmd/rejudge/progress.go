package main

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	// patience is how long work goes on before it is worth a bar.
	patience = 500 * time.Millisecond
	// barSteps scales every total, since generations can pass what the bar counts.
	barSteps = 10_000
)

// progress is standard error, with a bar on its last line if it is a terminal.
// It may be used by several goroutines at once.
type progress struct {
	file     *os.File
	terminal bool
	since    time.Time

	mu  sync.Mutex
	bar *progressbar.ProgressBar
}

func newProgress(file *os.File) *progress {
	return &progress{file: file, terminal: term.IsTerminal(int(file.Fd())), since: time.Now()}
}

func (p *progress) show(done, total uint64) {
	if !p.terminal || total == 0 || time.Since(p.since) < patience {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if done >= total {
		p.erase()
		p.bar = nil
		return
	}
	step := int(float64(done) / float64(total) * (barSteps - 1))
	if p.bar == nil {
		p.bar = progressbar.NewOptions(barSteps,
			progressbar.OptionSetWriter(p.file),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetPredictTime(true),
		)
	}
	_ = p.bar.Set(step) // a bar that cannot be drawn harms nothing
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
	if p.bar != nil {
		_ = p.bar.Clear() // as in show
	}
}
