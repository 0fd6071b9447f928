package poker

import (
	"iter"
	"math/bits"
)

// smallSet is a set of the 25 cards, by their place in the deal, or of the 25
// cells.
type smallSet uint32

const everything smallSet = 1<<Size - 1

func (s smallSet) len() int   { return bits.OnesCount32(uint32(s)) }
func (s smallSet) first() int { return bits.TrailingZeros32(uint32(s)) }

func (s smallSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(rest.first()); {
			rest &= rest - 1
		}
	}
}

// coreSet is a set of cores, by their place in the catalogue. That is sorted,
// so a set's first member is its best. All sets of one deal have one length.
type coreSet []uint64

const wordBits = 64

func (s coreSet) add(id int)    { s[uint(id)/wordBits] |= 1 << (uint(id) % wordBits) }
func (s coreSet) remove(id int) { s[uint(id)/wordBits] &^= 1 << (uint(id) % wordBits) }

// lowest returns the first core in a word that is not zero, at index w of a set.
func lowest(w int, word uint64) int { return w*wordBits + bits.TrailingZeros64(word) }

// all yields the members, best first.
func (s coreSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(lowest(w, word)) {
					return
				}
			}
		}
	}
}

// firstShared returns the best core in both sets that is no better than the
// core from, or -1.
func (s coreSet) firstShared(other coreSet, from int) int {
	mask := ^uint64(0) << (uint(from) % wordBits)
	for w := from / wordBits; w < len(s); w++ {
		if word := s[w] & other[w] & mask; word != 0 {
			return lowest(w, word)
		}
		mask = ^uint64(0)
	}
	return -1
}

// intersect makes s the intersection of a and b.
func (s coreSet) intersect(a, b coreSet) {
	a, b = a[:len(s)], b[:len(s)]
	for w := range s {
		s[w] = a[w] & b[w]
	}
}

// subtract removes the members of other.
func (s coreSet) subtract(other coreSet) {
	other = other[:len(s)]
	for w := range s {
		s[w] &^= other[w]
	}
}
