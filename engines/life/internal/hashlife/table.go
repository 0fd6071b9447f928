package hashlife

import "math/bits"

const pageSize = 1 << 10

// A table is a list of entries with an open-addressed index. Entries lie in
// pages, so they never move as the list grows. Entry 0 is the zero value, and
// is not in the index.
type table[T node | ~[4]uint64] struct {
	pages []*[pageSize]T
	count uint32
	slots []slot
	shift uint8 // turns a hash into a slot
}

// A slot keeps the hash, so that growing and most misses touch no entry.
type slot struct{ hash, index uint32 }

func (t *table[T]) reset() {
	t.pages, t.count = []*[pageSize]T{new([pageSize]T)}, 1
	t.resize(pageSize)
}

func (t *table[T]) at(index uint32) *T { return &t.pages[index/pageSize][index%pageSize] }

func (t *table[T]) home(hash uint32) int { return int(hash >> (t.shift & 31)) }

func (t *table[T]) after(at int) int { return (at + 1) & (len(t.slots) - 1) }

// insert adds an entry, for the caller to fill, at a free slot.
func (t *table[T]) insert(at int, hash uint32) uint32 {
	index := t.count
	t.count++
	if int(index/pageSize) == len(t.pages) {
		t.pages = append(t.pages, new([pageSize]T))
	}
	t.slots[at] = slot{hash, index}
	if int(t.count) > len(t.slots)/8*5 {
		t.resize(2 * len(t.slots))
	}
	return index
}

func (t *table[T]) resize(n int) {
	old := t.slots
	t.slots, t.shift = make([]slot, n), uint8(32-bits.TrailingZeros(uint(n)))
	for _, s := range old {
		if s.index != 0 {
			t.place(s)
		}
	}
}

func (t *table[T]) place(s slot) {
	at := t.home(s.hash)
	for t.slots[at].index != 0 {
		at = t.after(at)
	}
	t.slots[at] = s
}

// compact moves each entry to its new index, or drops it if that is zero.
// update brings a moved entry up to date and returns its hash.
func (t *table[T]) compact(moves []uint32, update func(*T) uint32) {
	clear(t.slots)
	t.count = 1
	for from, to := range moves {
		if to != 0 {
			entry := t.at(to)
			*entry = *t.at(uint32(from))
			t.place(slot{update(entry), to})
			t.count++
		}
	}
}
