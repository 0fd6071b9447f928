package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// write gives fill the file at path, or standard output for "-" or no path.
// Neither is buffered. A file appears whole or not at all.
func (c *console) write(path string, fill func(io.Writer) error) error {
	fillFile := func(file *os.File) error { return fill(stoppable{c.ctx, file}) }
	if path == "" || path == "-" {
		c.flush()
		return fillFile(os.Stdout)
	}
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return replace(path, nil, fillFile)
	case err != nil:
		return err
	case !old.Mode().IsRegular(): // a device or a pipe, which a rename would destroy
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(fillFile(file), file.Close())
	case slices.ContainsFunc(c.inputs, func(input fs.FileInfo) bool { return os.SameFile(input, old) }):
		return fmt.Errorf("%s is an input too; write to another file", path)
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	return replace(path, old, fillFile)
}

// checkWritable finds out before long work that write would fail after it.
func (c *console) checkWritable(path string) error {
	if path == "" || path == "-" {
		return nil
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil // The reader of a pipe would take a trial for the end.
	}
	writable := errors.New("the file is writable")
	if err := c.write(path, func(io.Writer) error { return writable }); !errors.Is(err, writable) {
		return err
	}
	return nil
}

// replace fills a file beside path and renames it, keeping the old file's mode.
func replace(path string, old fs.FileInfo, fill func(*os.File) error) error {
	draft := filepath.Join(filepath.Dir(path), ".rejudge-"+rand.Text())
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return blameTarget(err, draft, path)
	}
	if old != nil {
		err = file.Chmod(old.Mode().Perm())
	}
	if err == nil {
		err = fill(file)
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft) // the first error is the one to tell
	}
	return blameTarget(err, draft, path)
}

// blameTarget names the file that the user asked for in place of its draft.
func blameTarget(err error, draft, path string) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Path == draft {
		return fmt.Errorf("cannot write %s: %w", path, failed.Err)
	}
	return err
}

// stoppable is a file whose writing ends at Ctrl-C.
type stoppable struct {
	ctx  context.Context
	file *os.File
}

func (w stoppable) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.file.Write(p)
}
