package source

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
)

// A wrapping is what a file's first bytes say about how its text is stored.
type wrapping string

const (
	plain   wrapping = ""
	gzipped wrapping = "is gzipped"
	marked  wrapping = "starts with a byte-order mark"
	utf16LE wrapping = "is in UTF-16LE"
	utf16BE wrapping = "is in UTF-16BE"
)

const byteOrderMark = "\ufeff"

// decode returns the text that r stores.
func decode(file Pos, r io.Reader, strict bool) (io.Reader, error) {
	stored := limitSize(file, r)
	in := bufio.NewReader(stored)
	wrap, err := sniff(in)
	switch {
	case err != nil:
		return nil, err
	case strict && wrap == plain:
		return in, nil
	case strict:
		file.Line, file.Column = 1, 1
		return nil, file.Errorf("the file %s, which the original reader would refuse; save it as plain text, or leave out --strict", wrap)
	case wrap == gzipped:
		unpacked, err := gzip.NewReader(in)
		if err != nil {
			return nil, damaged(file, err)
		}
		in = bufio.NewReader(limitSize(file, limitExpansion(file, unpacker{file, unpacked}, stored)))
		if wrap, err = sniff(in); err != nil {
			return nil, err
		}
	}

	var text io.Reader = in
	switch wrap {
	case gzipped:
		return nil, fmt.Errorf("%s: the file is gzipped twice; unpack it first", file)
	case marked:
		_, _ = in.Discard(len(byteOrderMark)) // sniff has seen these bytes
	case utf16LE:
		text = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(in)
	case utf16BE:
		text = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Reader(in)
	}
	return &tidier{r: text, file: file}, nil
}

func sniff(in *bufio.Reader) (wrapping, error) {
	start, err := in.Peek(2)
	if errors.Is(err, io.EOF) {
		return plain, nil
	}
	if err != nil {
		return plain, err
	}
	switch first, second := start[0], start[1]; {
	case first == 0x1f && second == 0x8b:
		return gzipped, nil
	case first == 0xff && second == 0xfe:
		return utf16LE, nil
	case first == 0xfe && second == 0xff:
		return utf16BE, nil
	case (first == 0) != (second == 0):
		// With no mark, UTF-16 shows as a zero in every other byte.
		if start, _ = in.Peek(4); len(start) == 4 && start[1] == 0 && start[3] == 0 {
			return utf16LE, nil
		} else if len(start) == 4 && start[0] == 0 && start[2] == 0 {
			return utf16BE, nil
		}
	case first == byteOrderMark[0]:
		if start, _ = in.Peek(len(byteOrderMark)); string(start) == byteOrderMark {
			return marked, nil
		}
	}
	return plain, nil
}

// unpacker names the file in gzip's errors, and keeps a cut-off archive from
// looking like the end of the text.
type unpacker struct {
	file Pos
	r    *gzip.Reader
}

func (u unpacker) Read(p []byte) (int, error) {
	n, err := u.r.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(u.file, err)
	}
	return n, err
}

func damaged(file Pos, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%s: the gzip data is cut off", file)
	}
	return fmt.Errorf("%s: cannot unpack the gzip data: %w", file, err)
}
