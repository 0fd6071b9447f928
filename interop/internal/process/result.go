package process

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
)

// End is why a run ended.
type End uint8

// The ends of a run.
const (
	Exited      End = iota // by itself, with an exit code or a signal
	Stopped                // by Process.Stop
	TimedOut               // past Limits.Time
	OutOfMemory            // past Limits.Memory
	Flooded                // past Limits.Output
)

// Result is what a program did.
type Result struct {
	End End
	// Code and Signal say how the program exited, if it did so by itself.
	Code, Signal int
	// Leftovers is set if it exited and left a live process behind.
	Leftovers bool
	// Elapsed leaves out the time taken to copy its files and clean up after it.
	Elapsed time.Duration
	// Output is its standard output, up to the limit.
	Output []byte
	// Stderr is the last 4 KiB of its standard error, with paths in its scratch
	// folder made relative, since the user has never heard of that.
	Stderr string

	limits   Limits
	arrivals arrivals
}

// Line is a whole line of output.
type Line struct {
	Text string        // without its LF or CRLF
	At   time.Duration // from the program's start until the line was whole
}

// At returns how long after the start the first n bytes of output had arrived.
func (r Result) At(n int) time.Duration {
	return min(r.arrivals.at(n), r.Elapsed)
}

// Verdict is ok for a program that exited with code 0 or was stopped. Otherwise
// it is timeout, crash or, for endless output, malformed, with a clause such as
// "raised signal 11 (segmentation fault)" that quotes a crash's last words. It is
// unjudged if a shell or the loader could not find or run what the program needs.
func (r Result) Verdict() (verdict interop.Verdict, reason string) {
	switch {
	case r.End == TimedOut:
		return interop.Timeout, fmt.Sprintf("exceeded the time limit of %v", r.limits.Time)
	case r.End == OutOfMemory:
		return interop.Crash, "exceeded the memory limit of " + size(r.limits.Memory)
	case r.End == Flooded:
		return interop.Malformed, "wrote more than " + size(int64(r.limits.Output)) + " of output"
	case r.Signal != 0:
		return interop.Crash, fmt.Sprintf("raised signal %d (%s)", r.Signal, signalName(r.Signal)) + r.lastWords()
	case r.lacksSomething():
		return interop.Unjudged, "needs what this machine lacks" + r.lastWords()
	case r.Code != 0:
		return interop.Crash, fmt.Sprintf("exited with code %d", r.Code) + r.lastWords()
	}
	return interop.OK, ""
}

// lacksSomething goes by the exit codes that shells and ld.so keep for this, and
// by their words, since a program may exit with any code.
func (r Result) lacksSomething() bool {
	const cannotRun, notFound = 126, 127
	signs := []string{"not found", "no such file", "exec format error", "cannot execute", "permission denied", "shared librar"}
	words := strings.ToLower(r.lastWords())
	return (r.Code == cannotRun || r.Code == notFound) &&
		slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(words, sign) })
}

// Notes returns what stands beside the verdict without changing it.
func (r Result) Notes() []string {
	if r.Leftovers {
		return []string{"left a process running, which was killed"}
	}
	return nil
}

// SignalText names the signal that ended the program, with its last words.
func (r Result) SignalText() string { return signalName(r.Signal) + r.lastWords() }

func (r Result) lastWords() string {
	words := strings.TrimSpace(r.Stderr)
	words = strings.TrimSpace(words[strings.LastIndexByte(words, '\n')+1:])
	if words == "" {
		return ""
	}
	return ": " + Quote(words)
}

// Quote fits a program's own words for a verdict: short, printable, on one line.
func Quote(words string) string {
	const most = 400
	if words = strings.Join(strings.Fields(words), " "); len(words) > most {
		words = strings.ToValidUTF8(words[:most], "") + "…"
	}
	return source.Printable(words)
}

func size(n int64) string {
	switch {
	case n%(1<<20) == 0:
		return fmt.Sprintf("%d MiB", n>>20)
	case n%(1<<10) == 0:
		return fmt.Sprintf("%d KiB", n>>10)
	}
	return fmt.Sprintf("%d bytes", n)
}

func newLine(text []byte, at time.Duration) Line {
	return Line{Text: strings.TrimSuffix(string(text[:len(text)-1]), "\r"), At: at}
}

// arrivals records how far the output had grown at each moment.
type arrivals []arrival

type arrival struct {
	length int
	at     time.Duration
}

func (a arrivals) at(length int) time.Duration {
	if len(a) == 0 {
		return 0
	}
	i, _ := slices.BinarySearchFunc(a, length, func(a arrival, length int) int { return a.length - length })
	return a[min(i, len(a)-1)].at
}
