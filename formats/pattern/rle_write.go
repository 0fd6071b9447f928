package pattern

import (
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"math/bits"
	"strconv"
)

// rleWidth is the longest line that the format allows.
const rleWidth = 70

// WriteRLE writes a pattern as RLE, with its position in Golly's #CXRLE line.
// The strips must come in order of Y, then X, and box must be their box.
func WriteRLE(w io.Writer, box Box, strips iter.Seq[Strip]) error {
	r := rleWriter{output: newOutput(w), left: box.Left, x: box.Left, y: box.Top}
	r.counts.fill()
	const header = "#CXRLE Pos=%d,%d\nx = %d, y = %d, rule = B3/S23\n"
	r.buf = fmt.Appendf(r.buf, header, box.Left, box.Top, box.Right-box.Left+1, box.Bottom-box.Top+1)
	empty := true
	for strip := range strips {
		empty = empty && strip.Bits == 0
		if r.strip(strip); !r.spill() {
			return r.err
		}
	}
	if empty {
		r.buf = fmt.Appendf(r.buf[:0], header, 0, 0, 0, 0)
	}
	r.run(r.live, 'o')
	r.run(1, '!')
	r.buf = append(r.buf, '\n')
	return r.flush()
}

type rleWriter struct {
	*output
	left   int64
	x, y   int64 // just past the last live cell
	live   int64 // the run that ends there, unwritten as the next strip may go on with it
	column int
	counts countTable
}

// countTable has the text of each short run: its count from the low byte up,
// and the number of bytes that it takes with its letter in the top byte. A run
// of none takes none, which saves the writer a branch that it could not predict.
type countTable [1000]uint32

func (t *countTable) fill() {
	t[1] = 1 << 24
	var digits [4]byte
	for n := 2; n < len(t); n++ {
		digits[3] = byte(len(strconv.AppendInt(digits[:0], int64(n), 10)) + 1)
		t[n] = binary.LittleEndian.Uint32(digits[:])
	}
}

// text returns a short run's bytes, from the low one up, and their number.
func (t *countTable) text(length int64, letter byte) (text uint64, size int) {
	size = int(t[length] >> 24)
	return uint64(t[length]&0xffffff) | uint64(letter)<<(8*(size-1)&63), size
}

func (r *rleWriter) strip(s Strip) {
	if s.Bits == 0 {
		return
	}
	starts, ends := s.Bits&^(s.Bits<<1), s.Bits&^(s.Bits>>1)
	start, end := int64(bits.TrailingZeros64(starts)), int64(bits.TrailingZeros64(ends))+1
	if s.Y != r.y {
		r.run(r.live, 'o')
		r.run(s.Y-r.y, '$')
		r.x, r.y, r.live = r.left, s.Y, 0
	}
	if gap := s.X + start - r.x; gap > 0 {
		r.run(r.live, 'o')
		r.run(gap, 'b')
		r.live = 0
	}
	r.live += end - start
	for starts &= starts - 1; starts != 0; starts &= starts - 1 {
		ends &= ends - 1
		start = int64(bits.TrailingZeros64(starts))
		r.run(r.live, 'o')
		r.put(r.counts.text(start-end, 'b'))
		end = int64(bits.TrailingZeros64(ends)) + 1
		r.live = end - start
	}
	r.x = s.X + end
}

func (r *rleWriter) run(length int64, letter byte) {
	if uint64(length) < uint64(len(r.counts)) {
		r.put(r.counts.text(length, letter))
		return
	}
	var room [21]byte
	text := append(strconv.AppendInt(room[:0], length, 10), letter)
	r.wrap(len(text))
	r.buf = append(r.buf, text...)
}

// put stores a whole word, and keeps size bytes of it.
func (r *rleWriter) put(text uint64, size int) {
	r.wrap(size)
	n := len(r.buf)
	binary.LittleEndian.PutUint64(r.buf[n:n+8], text)
	r.buf = r.buf[:n+size]
}

// wrap makes room on the line for size bytes.
func (r *rleWriter) wrap(size int) {
	if r.column += size; r.column > rleWidth {
		r.buf, r.column = append(r.buf, '\n'), size
	}
}
