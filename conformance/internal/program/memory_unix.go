//go:build unix

package program

import (
	"os"
	"runtime"
	"syscall"
)

// PeakMemory returns the most bytes that a finished process had resident. On
// Linux that is never less than its parent had when it started.
func PeakMemory(state *os.ProcessState) int64 {
	usage, ok := state.SysUsage().(*syscall.Rusage)
	switch {
	case !ok:
		return 0
	case runtime.GOOS == "darwin":
		return usage.Maxrss
	}
	return usage.Maxrss << 10
}
