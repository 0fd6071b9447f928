// Package program builds rejudge and says what a run of it cost, for the tests
// and benchmarks that use it as a user does.
package program

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"
)

// Build compiles rejudge into a folder and returns its path. The working
// directory must be within the checkout.
func Build(ctx context.Context, folder string) (string, error) {
	path := filepath.Join(folder, "rejudge")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	build := exec.CommandContext(ctx, "go", "build", "-buildvcs=false", "-o", path, "github.com/rejudge/rejudge/cmd/rejudge")
	build.Env = append(build.Environ(), "CGO_ENABLED=0") // as a release is built
	text, err := build.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("cannot build rejudge; run this within the checkout: %w\n%s", err, text)
	}
	return path, nil
}

// CPU returns the processor time of a finished process. Unlike the time that
// passed, it hardly depends on what else the machine is doing.
func CPU(state *os.ProcessState) time.Duration { return state.UserTime() + state.SystemTime() }
