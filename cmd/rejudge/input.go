package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/rejudge/rejudge/formats/source"
)

const stdinName = "<stdin>"

// inputName is what messages call the file at path.
func inputName(path string) string {
	if path == "" || path == "-" {
		return stdinName
	}
	return path
}

// open returns the file at path, or standard input for "-" or no path.
func (c *console) open(path string, strict bool) (*source.File, error) {
	name, r, err := c.openRaw(path)
	if err != nil {
		return nil, err
	}
	return source.New(name, r, source.Options{Strict: strict, Warn: c.warn}), nil
}

// openRaw is open without decoding. The file stays open until the process ends.
func (c *console) openRaw(path string) (name string, r io.Reader, err error) {
	name, file := inputName(path), os.Stdin
	if name != path {
		if c.stdinUsed {
			return "", nil, errors.New("only one file can be standard input")
		}
		c.stdinUsed = true
	} else if file, err = os.Open(path); err != nil {
		return "", nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return "", nil, err
	}
	if info.IsDir() {
		return "", nil, fmt.Errorf("%s is a directory; give a file, or check a whole folder with audit", name)
	}
	c.inputs = append(c.inputs, info)
	return name, &interruptible{ctx: c.ctx, file: file, mayBlock: !info.Mode().IsRegular()}, nil
}

// interruptible is a file whose reading ends at Ctrl-C.
type interruptible struct {
	ctx      context.Context
	file     *os.File
	mayBlock bool
	scratch  []byte // an abandoned read must not write to the caller's buffer
}

func (r *interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	if !r.mayBlock {
		return r.file.Read(p)
	}
	if r.scratch == nil {
		r.scratch = make([]byte, 64<<10)
	}
	var n int
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = r.file.Read(r.scratch[:min(len(p), len(r.scratch))])
		done <- err
	}()
	select {
	case err := <-done:
		return copy(p, r.scratch[:n]), err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}
