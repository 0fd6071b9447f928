package pattern

import "io"

// output is a buffer that writers append to directly. It keeps the first error.
type output struct {
	w   io.Writer
	buf []byte
	err error
}

// headroom is what may be appended between two calls of spill without making
// the buffer grow: more than the text of any strip or node.
const headroom = 4 << 10

func newOutput(w io.Writer) *output {
	return &output{w: w, buf: make([]byte, 0, bufferSize+headroom)}
}

// spill writes the buffer if it is full, and reports whether all is well.
func (o *output) spill() bool {
	return len(o.buf) < bufferSize && o.err == nil || o.flush() == nil
}

func (o *output) flush() error {
	if o.err == nil {
		_, o.err = o.w.Write(o.buf)
	}
	o.buf = o.buf[:0]
	return o.err
}
