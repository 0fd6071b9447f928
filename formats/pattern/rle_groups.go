package pattern

import "encoding/binary"

// The runs of a dense pattern are short and random, so reading them one by one
// mispredicts a branch at nearly every byte. But its text is made of the same
// few groups of letters over and over. So the cells that a group spells are
// worked out once, and after that looked up.
//
// A group is four bytes and the one before them, which may be the count of the
// first. It spells at most 19 cells, as 9o9bo does, so that the group, the cells
// and their number fit in one word.
const (
	groupStride = 4
	keyBits     = 8 * (groupStride + 1)
	keyMask     = 1<<keyBits - 1
	lengthBits  = 5
	cacheBits   = 13
)

// A group is a key, a length and cells, from the low bits up.
type group uint64

func (g group) length() uint64 { return uint64(g >> keyBits & (1<<lengthBits - 1)) }
func (g group) cells() uint64  { return uint64(g >> (keyBits + lengthBits)) }

// groupCache holds the latest group for each hash. An empty slot matches no
// key, because a group starts with a byte that has already been accepted.
type groupCache [1 << cacheBits]group

// spell works out a group. It declines all but b, o, line ends and counts of
// one digit.
func spell(key uint64) (g group, ok bool) {
	var cells, length, count uint64
	for i := range groupStride + 1 {
		switch c := byte(key >> (8 * i)); {
		case '1' <= c && c <= '9' && count == 0:
			count = uint64(c - '0')
		case i == 0, c == '\n' && count == 0:
		case c == 'b', c == 'o':
			count = max(count, 1)
			if c == 'o' {
				cells |= (1<<count - 1) << length
			}
			length, count = length+count, 0
		default:
			return 0, false
		}
	}
	return group(key | length<<keyBits | cells<<(keyBits+lengthBits)), true
}

// A band is part of a row, a bit a cell, with room for the word that is stored
// at its end.
type band [bandCells/8 + 16]byte

const bandCells = 4096

// readGroups reads as many groups as it can after the first byte of text, which
// is a letter that has been read. It returns how many more bytes it took.
func (r *rleReader) readGroups(text []byte) (taken int) {
	for r.x < maxCoordinate-2*bandCells && r.groups.learn(text[taken:]) {
		start := r.x &^ 63
		clear(r.band[:8])
		more, end := r.groups.fill(&r.band, uint64(r.x-start), text[taken:])
		for i := uint64(0); i < end; i += 64 {
			r.cells.moveTo(start+int64(i), r.y)
			r.cells.strip.Bits |= binary.LittleEndian.Uint64(r.band[i/8:])
		}
		r.x, taken = start+int64(end), taken+more
	}
	if isDigit(text[taken]) {
		taken-- // its letter has not been read
	}
	return taken
}

// learn reports whether text starts with a group, and sees that it is cached.
func (c *groupCache) learn(text []byte) bool {
	if len(text) < 8 {
		return false
	}
	key := binary.LittleEndian.Uint64(text) & keyMask
	g, ok := spell(key)
	if ok {
		*c.slot(key) = g
	}
	return ok
}

// fill puts the cells of known groups into a band from the cell at offset on.
// It returns the bytes taken and the offset reached. It makes no call and takes
// no branch that depends on the cells.
func (c *groupCache) fill(row *band, offset uint64, text []byte) (taken int, end uint64) {
	var pending uint64 // the cells from the last whole byte on
	for ; taken+8 <= len(text) && offset < bandCells; taken += groupStride {
		key := binary.LittleEndian.Uint64(text[taken:taken+8]) & keyMask
		g := *c.slot(key)
		if uint64(g)&keyMask != key {
			break
		}
		pending |= g.cells() << (offset % 8)
		binary.LittleEndian.PutUint64(row[offset/8:], pending)
		pending >>= (offset%8 + g.length()) &^ 7 & 63
		offset += g.length()
	}
	binary.LittleEndian.PutUint64(row[offset/8:], pending)
	return taken, offset
}

func (c *groupCache) slot(key uint64) *group {
	const golden = 0x9e3779b97f4a7c15
	return &c[key*golden>>(64-cacheBits)]
}
