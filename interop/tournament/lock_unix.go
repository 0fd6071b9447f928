//go:build unix

package tournament

import (
	"errors"
	"os"
	"syscall"
)

// tryLock returns false if another process has locked the file. Unlike flock's,
// this lock is not passed to an entry being started, so it ends with the process
// that took it. A file system without locks is no reason not to play.
func tryLock(file *os.File) bool {
	err := syscall.FcntlFlock(file.Fd(), syscall.F_SETLK, &syscall.Flock_t{Type: syscall.F_WRLCK})
	return !errors.Is(err, syscall.EAGAIN) && !errors.Is(err, syscall.EACCES)
}
