package source

import (
	"errors"
	"fmt"
	"io"
)

// Limits that every reader keeps. A later release may raise them.
const (
	// MaxDepth is how deep terms and forms may nest.
	MaxDepth = 1000
	// MaxToken is the length in bytes of the longest atom, string or number.
	MaxToken = 1 << 20

	maxStream = 4 << 30
	maxWhole  = 128 << 20

	// Gzip packs real contest files about tenfold, and bombs a thousandfold.
	freeExpansion = 32 << 20
	maxExpansion  = 100
)

// ErrLimit is wrapped by each error for input that is refused for its size.
var ErrLimit = errors.New("over the limit")

// Limitf returns an error at p that wraps [ErrLimit].
func (p Pos) Limitf(format string, args ...any) error {
	return fmt.Errorf("%s: %w: %s", p, ErrLimit, fmt.Sprintf(format, args...))
}

// meter counts the bytes read through it, and fails once check does.
type meter struct {
	r     io.Reader
	count int64
	check func(count int64) error
}

func (m *meter) Read(p []byte) (int, error) {
	if err := m.check(m.count); err != nil {
		return 0, err
	}
	n, err := m.r.Read(p)
	m.count += int64(n)
	return n, err
}

func limitSize(file Pos, r io.Reader) *meter {
	return &meter{r: r, check: func(count int64) error {
		if count > maxStream {
			return file.Limitf("the file holds more than %d GiB", maxStream>>30)
		}
		return nil
	}}
}

func limitExpansion(file Pos, unpacked io.Reader, packed *meter) *meter {
	return &meter{r: unpacked, check: func(count int64) error {
		if count > freeExpansion && count > maxExpansion*packed.count {
			return file.Limitf("the gzip data expands more than %d times, to over %d MiB; if that is right, unpack it first",
				maxExpansion, freeExpansion>>20)
		}
		return nil
	}}
}
