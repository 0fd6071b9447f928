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
	cacheBits   = 12
)

// A group is a key, a length and cells, from the low bits up.
type group uint64

func (g group) length() int64 { return int64(g >> keyBits & (1<<lengthBits - 1)) }
func (g group) cells() uint64 { return uint64(g >> (keyBits + lengthBits)) }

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

// readGroups reads as many groups as it can after the first byte of text, which
// is a letter that has been read. It returns how many more bytes it took.
func (r *rleReader) readGroups(text []byte) int {
	if r.x > maxCoordinate-9*int64(len(text)) {
		return 0
	}
	r.cells.moveTo(r.x, r.y)
	taken := 0
	for {
		taken += r.fillStrip(text[taken:])
		if len(text)-taken < 8 {
			break
		}
		key := binary.LittleEndian.Uint64(text[taken:]) & keyMask
		slot := r.groups.slot(key)
		if uint64(*slot)&keyMask != key {
			spelt, ok := spell(key)
			if !ok {
				break
			}
			*slot = spelt
		}
		// The group may run over into the next strip.
		offset := r.x & 63
		r.cells.strip.Bits |= slot.cells() << offset
		r.x += slot.length()
		r.cells.moveTo(r.x, r.y)
		r.cells.strip.Bits |= slot.cells() >> (64 - offset)
		taken += groupStride
	}
	if isDigit(text[taken]) {
		taken-- // its letter has not been read
	}
	return taken
}

// fillStrip is the inner loop of readGroups. It takes known groups for as long
// as they end within the strip, and makes no call, so all stays in registers.
func (r *rleReader) fillStrip(text []byte) (taken int) {
	cells, offset := r.cells.strip.Bits, r.x&63
	for ; taken+8 <= len(text); taken += groupStride {
		key := binary.LittleEndian.Uint64(text[taken:taken+8]) & keyMask
		g := *r.groups.slot(key)
		if uint64(g)&keyMask != key || offset+g.length() > 63 {
			break
		}
		cells |= g.cells() << (offset & 63)
		offset += g.length()
	}
	r.cells.strip.Bits, r.x = cells, r.x&^63+offset
	return taken
}

func (c *groupCache) slot(key uint64) *group {
	const golden = 0x9e3779b97f4a7c15
	return &c[key*golden>>(64-cacheBits)]
}
