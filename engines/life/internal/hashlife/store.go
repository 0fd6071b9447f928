package hashlife

import (
	"math/bits"

	"github.com/rejudge/rejudge/engines/life/internal/kernel"
)

// An ID names a square of cells 2^level wide. Equal squares have equal IDs, and
// the ID of a square that is not dead implies its level.
type ID uint32

const (
	dead    ID = 0 // at every level
	leafBit ID = 1 << 31
	unknown ID = 1<<32 - 1

	leafLevel = 4

	// bytesPerSquare covers a node or a leaf, its share of the index while that
	// grows, and its forwarding address in a collection.
	bytesPerSquare = 80
)

// quads are the corners of a square, indexed as a [kernel.Site]'s links are.
type quads [4]ID

// A node is a square larger than a leaf, with what is known of its future.
type node struct {
	quads       quads
	full        ID     // its middle, a quarter of its width in generations on
	partial     ID     // its middle, partialSpan generations on
	partialSpan uint64 // zero if there is no partial result
}

// A store holds each square once. Nothing in it is a pointer, so Go's garbage
// collector has next to nothing to do here.
type store struct {
	nodes  table[node]
	leaves table[kernel.Leaf]
}

func newStore() store {
	var s store
	s.nodes.reset()
	s.leaves.reset()
	return s
}

// Size returns how many squares are stored, whether or not they are still needed.
func (s *store) Size() int { return int(s.nodes.count + s.leaves.count) }

func (s *store) node(id ID) *node { return s.nodes.at(uint32(id)) }

func (s *store) leaf(id ID) *kernel.Leaf { return s.leaves.at(uint32(id &^ leafBit)) }

func mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x9E3779B97F4A7C15, b^0xD6E8FEB86659FD93)
	return high ^ low
}

func hashQuads(nw, ne, sw, se ID) uint32 {
	return uint32(mix(uint64(nw)<<32|uint64(ne), uint64(sw)<<32|uint64(se)) * 0xC2B2AE3D27D4EB4F >> 32)
}

func hashLeaf(l *kernel.Leaf) uint32 {
	return uint32((mix(l[0], l[1])*0x94D049BB133111EB + mix(l[2], l[3])) * 0xC2B2AE3D27D4EB4F >> 32)
}

// join returns the square with these corners.
func (s *store) join(nw, ne, sw, se ID) ID {
	if nw|ne|sw|se == dead {
		return dead
	}
	hash, t := hashQuads(nw, ne, sw, se), &s.nodes
	at := t.home(hash)
	for ; t.slots[at].index != 0; at = t.after(at) {
		if found := t.slots[at]; found.hash == hash {
			if q := &t.at(found.index).quads; (q[0]^nw)|(q[1]^ne)|(q[2]^sw)|(q[3]^se) == 0 {
				return ID(found.index)
			}
		}
	}
	id := ID(t.insert(at, hash))
	n := s.node(id)
	n.quads[0], n.quads[1], n.quads[2], n.quads[3] = nw, ne, sw, se
	n.full, n.partial, n.partialSpan = unknown, dead, 0
	return id
}

func (s *store) joinAll(q quads) ID { return s.join(q[0], q[1], q[2], q[3]) }

// intern returns the leaf with these cells.
func (s *store) intern(l *kernel.Leaf) ID {
	if l.Empty() {
		return dead
	}
	hash, t := hashLeaf(l), &s.leaves
	at := t.home(hash)
	for ; t.slots[at].index != 0; at = t.after(at) {
		if found := t.slots[at]; found.hash == hash {
			if k := t.at(found.index); (k[0]^l[0])|(k[1]^l[1])|(k[2]^l[2])|(k[3]^l[3]) == 0 {
				return ID(found.index) | leafBit
			}
		}
	}
	id := ID(t.insert(at, hash)) | leafBit
	*s.leaf(id) = *l
	return id
}
