package process

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

// command is a real process, and the group that it leads.
type command struct {
	group
	start  time.Time
	status chan exit
}

func (c *command) began() time.Time    { return c.start }
func (c *command) exited() <-chan exit { return c.status }

func startCommand(program Program) (child, pipes, error) {
	if len(program.Args) == 0 {
		return nil, pipes{}, errors.New("there is no command to run")
	}
	var readers, writers [3]*os.File
	for i := range readers {
		var err error
		if readers[i], writers[i], err = os.Pipe(); err != nil {
			for opened := range i {
				closeEach(readers[opened], writers[opened])
			}
			return nil, pipes{}, err
		}
	}
	ours := pipes{writers[0], readers[1], readers[2]}
	theirs := [3]*os.File{readers[0], writers[1], writers[2]}
	defer closeEach(theirs[0], theirs[1], theirs[2])

	c := &command{status: make(chan exit, 1)}
	started := make(chan error)
	go c.run(program, theirs, started)
	if err := <-started; err != nil {
		closeEach(ours.stdin, ours.stdout, ours.stderr)
		return nil, pipes{}, fmt.Errorf("cannot start %s: %w", program.Args[0], explain(err))
	}
	return c, ours, nil
}

func (c *command) run(program Program, streams [3]*os.File, started chan<- error) {
	// Linux kills the child when the thread that started it ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	cmd, err := c.spawn(program, streams)
	if err != nil {
		started <- err
		return
	}
	c.group, err = newGroup(cmd.Process.Pid, streams[1], streams[2])
	if err != nil {
		_ = cmd.Process.Kill()
	}
	started <- err
	_ = cmd.Wait() // ProcessState has all that the error would say.
	status := exit{code: cmd.ProcessState.ExitCode(), at: time.Now()}
	if cmd.ProcessState != nil {
		if wait, ok := cmd.ProcessState.Sys().(syscall.WaitStatus); ok && wait.Signaled() {
			status.code, status.signal = 0, int(wait.Signal())
		}
	}
	c.status <- status
}

func (c *command) spawn(program Program, streams [3]*os.File) (*exec.Cmd, error) {
	path, args := program.Args[0], program.Args[1:]
	if filepath.Base(path) != path && !filepath.IsAbs(path) {
		var err error
		if path, err = filepath.Abs(filepath.Join(program.Dir, path)); err != nil {
			return nil, err
		}
	}
	for pause := time.Millisecond; ; pause *= 2 {
		cmd := exec.Command(path, args...)
		cmd.Dir, cmd.SysProcAttr = program.Dir, groupAttributes()
		cmd.Env = append(cmd.Environ(), program.Env...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = streams[0], streams[1], streams[2]
		c.start = time.Now()
		switch err := cmd.Start(); {
		case errors.Is(err, syscall.ETXTBSY) && pause < 2*time.Second:
			// Another goroutine forked while the scratch copy was being written,
			// and its child holds the file open until it execs.
			time.Sleep(pause)
		case errors.Is(err, syscall.ENOEXEC) && isText(cmd.Path):
			// Shells run a script that has no #! line, so old entries omit it.
			path, args = "/bin/sh", append([]string{cmd.Path}, args...)
		default:
			return cmd, err
		}
	}
}

func isText(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer closeEach(file)
	head, err := io.ReadAll(io.LimitReader(file, 512))
	return err == nil && !bytes.Contains(head, []byte{0})
}

// explain drops the scratch path from a failure to start, and corrects the
// system's habit of calling a program missing when its interpreter is.
func explain(err error) error {
	failure, ok := errors.AsType[*os.PathError](err)
	if !ok {
		return err
	}
	if _, missing := os.Stat(failure.Path); missing == nil && errors.Is(err, os.ErrNotExist) {
		return errors.New("its interpreter or loader is missing; check its #! line, which must not end in CR")
	}
	return failure.Err
}

func signalName(signal int) string { return syscall.Signal(signal).String() }
