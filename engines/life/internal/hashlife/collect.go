package hashlife

// A census marks the squares to keep, and then holds their new indexes.
type census struct {
	store         *store
	nodes, leaves []uint32
	kept          int
}

func (c *census) entry(id ID) *uint32 {
	if id&leafBit != 0 {
		return &c.leaves[id&^leafBit]
	}
	return &c.nodes[id]
}

// mark keeps a square and its parts, and the futures of all those if asked.
func (c *census) mark(id ID, futures bool) {
	if id == dead || id == unknown || *c.entry(id) != 0 {
		return
	}
	*c.entry(id) = 1
	c.kept++
	if id&leafBit != 0 {
		return
	}
	n := c.store.node(id)
	for _, corner := range n.quads {
		c.mark(corner, futures)
	}
	if futures {
		c.mark(n.full, futures)
	}
}

// moved returns a square's new ID, or unknown if it is not kept.
func (c *census) moved(id ID) ID {
	if id == dead || id == unknown {
		return id
	}
	if index := *c.entry(id); index != 0 {
		return ID(index) | id&leafBit
	}
	return unknown
}

// collect drops the squares that are no part of the pattern. It keeps their
// known futures too, unless that would leave more than the given number.
func (t *Tree) collect(most int) {
	c := census{store: &t.store, nodes: make([]uint32, t.nodes.count), leaves: make([]uint32, t.leaves.count)}
	if c.mark(t.root, true); c.kept > most {
		clear(c.nodes)
		clear(c.leaves)
		c.mark(t.root, false)
	}
	for _, marks := range [][]uint32{c.nodes, c.leaves} {
		var index uint32
		for i, marked := range marks {
			index += marked
			marks[i] *= index
		}
	}
	t.leaves.compact(c.leaves, hashLeaf)
	t.nodes.compact(c.nodes, func(n *node) uint32 {
		for i, corner := range n.quads {
			n.quads[i] = c.moved(corner)
		}
		n.full, n.partialSpan = c.moved(n.full), 0
		return hashQuads(n.quads[0], n.quads[1], n.quads[2], n.quads[3])
	})
	t.root, t.surveyed = c.moved(t.root), unknown
}
