package source

import (
	"bufio"
	"bytes"
	"errors"
	"io"
)

const fence = "```"

// unfence empties the Markdown fences of a text that starts with one. In any
// other text such a line may be data, as within a string.
func unfence(text io.Reader) io.Reader {
	in := bufio.NewReader(text)
	if start, _ := in.Peek(1); string(start) != fence[:1] { // an error comes again
		return in
	}
	if start, _ := in.Peek(len(fence)); string(start) != fence {
		return in
	}
	return &unfencer{in: in}
}

type unfencer struct {
	in      *bufio.Reader
	ready   []byte
	midLine bool // in a line that is longer than the buffer
	err     error
}

func (u *unfencer) Read(p []byte) (int, error) {
	for len(u.ready) == 0 && u.err == nil {
		line, err := u.in.ReadSlice('\n')
		whole := !u.midLine
		if u.midLine = errors.Is(err, bufio.ErrBufferFull); !u.midLine {
			u.err = err
		}
		if whole && !u.midLine && isFence(line) {
			line = line[len(bytes.TrimSuffix(line, []byte("\n"))):]
		}
		u.ready = line
	}
	if len(u.ready) == 0 {
		return 0, u.err
	}
	n := copy(p, u.ready)
	u.ready = u.ready[n:]
	return n, nil
}

// isFence allows a language's name after the fence, but nothing that could be data.
func isFence(line []byte) bool {
	name, found := bytes.CutPrefix(bytes.TrimSpace(line), []byte(fence))
	name = bytes.TrimLeft(name, "`")
	return found && (string(name) == "kl1" || len(bytes.Trim(name, "abcdefghijklmnopqrstuvwxyz-")) == 0)
}
