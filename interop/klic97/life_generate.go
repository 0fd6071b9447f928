package klic97

import (
	"cmp"
	"fmt"
	"io"

	"github.com/rejudge/rejudge/engines/life"
	"github.com/rejudge/rejudge/interop"
)

const (
	defaultSoupSide        = 64
	maxSoupSide            = 8192
	defaultSoupGenerations = 100
)

// generateLife writes a soup: a square around the origin, half of it alive.
// Each draw of SplitMix64 gives the next 64 cells of a row.
func generateLife(out io.Writer, opt interop.Options) error {
	side := int64(cmp.Or(opt.Size, defaultSoupSide))
	if side < 1 || side > maxSoupSide {
		return fmt.Errorf("a soup cannot be %d cells wide; give a --size from 1 to %d", side, maxSoupSide)
	}
	write, err := inputWriter(opt, new(uint64(defaultSoupGenerations)))
	if err != nil {
		return err
	}
	soup, random := life.New(), splitMix(opt.Seed)
	for y := range side {
		for x := int64(0); x < side; x += 64 {
			bits := random.next() & (1<<min(side-x, 64) - 1)
			if err := soup.Add(life.Strip{X: x - side/2, Y: y - side/2, Bits: bits}); err != nil {
				return err
			}
		}
	}
	return write(out, soup)
}

type splitMix uint64

func (s *splitMix) next() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
