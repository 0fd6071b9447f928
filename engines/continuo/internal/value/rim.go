package value

import "github.com/rejudge/rejudge/engines/continuo/internal/board"

// contact is one way for a card to touch an end.
type contact struct {
	slot   uint16 // an index into the rim's slots
	letter uint8  // the letter of the card's spelling that would touch
	way    uint8
}

// openEnd is an end of a chain that a card can still touch.
type openEnd struct {
	appraisal
	port     board.Port
	squares  uint16
	colour   uint8
	count    uint8
	contacts [4]contact
	// stale is whether the move on trial has changed the end.
	stale bool
}

// rim is the open ends and the slots of a position. While a move is on trial,
// the ends and slots that it makes follow those of the position before it.
type rim struct {
	ends  []openEnd
	slots []board.Cell
	zones []zone // for each end, where a card could change its shape
	stale []int  // the ends that the move on trial has changed
	// The numbers of ends and slots before the move on trial.
	settledEnds, settledSlots int

	phase shape
	// endAt and slotAt are never cleared: an entry counts only if the end or the
	// slot that it points to points back.
	endAt  [board.Ports]uint16
	slotAt [board.Cells]uint16
	// visited holds, for each port, the last pass that described its chain.
	visited [board.Ports]uint64
	pass    uint64
}

// zone is a rectangle of cells.
type zone struct{ left, top, width, height int16 }

func (z zone) holds(x, y int16) bool {
	return uint16(x-z.left) < uint16(z.width) && uint16(y-z.top) < uint16(z.height)
}

// zoneOf returns the cells where a card can overlap a slot that an end's shape
// describes, or lie against an exit.
func zoneOf(b *board.Board, p board.Port) zone {
	const across, deep = 18, 13
	x, y := b.EdgeOf(p).Cell().XY()
	z := [4]zone{{-10, -9, across, deep}, {-7, -10, deep, across}, {-10, -7, across, deep}, {-9, -10, deep, across}}[p.Side()]
	z.left, z.top = z.left+int16(x), z.top+int16(y)
	return z
}

// scan describes a position from scratch, as if so many cards were left.
func (r *rim) scan(b *board.Board, left int) {
	r.ends, r.slots, r.zones, r.stale = r.ends[:0], r.slots[:0], r.zones[:0], r.stale[:0]
	r.settledEnds, r.phase = 0, phase(left)<<phaseShift
	r.pass++
	if b.Len() == 0 {
		r.slot(board.CellAt(0, 0))
	}
	for p := board.Port(board.PortsPerCard); int(p) < (b.Len()+1)*board.PortsPerCard; p++ {
		if !b.End(p).Touched {
			r.visit(b, p)
		}
	}
	for i := range r.ends {
		r.endAt[r.ends[i].port] = uint16(i)
		r.zones = append(r.zones, zoneOf(b, r.ends[i].port))
	}
	r.settledEnds, r.settledSlots = len(r.ends), len(r.slots)
}

// try describes what the board's last move has changed.
func (r *rim) try(b *board.Board) {
	r.pass++
	x, y := b.Last().At.XY()
	for i, z := range r.zones {
		switch end := &r.ends[i]; {
		case b.End(end.port).Size == 0:
			r.retire(i)
		case b.End(end.port).Size != end.squares || z.holds(int16(x), int16(y)):
			r.visit(b, end.port)
		}
	}
	first := board.Port(b.Len() * board.PortsPerCard)
	for p := first; p < first+board.PortsPerCard; p++ {
		if !b.End(p).Touched {
			r.visit(b, p)
		}
	}
}

// revert forgets the move on trial.
func (r *rim) revert() {
	for _, i := range r.stale {
		r.ends[i].stale = false
	}
	r.ends, r.slots, r.stale = r.ends[:r.settledEnds], r.slots[:r.settledSlots], r.stale[:0]
}

func (r *rim) retire(i int) {
	r.ends[i].stale = true
	r.stale = append(r.stale, i)
}

// slot finds or adds the slot at a cell.
func (r *rim) slot(at board.Cell) uint16 {
	if i := r.slotAt[at]; int(i) < len(r.slots) && r.slots[i] == at {
		return i
	}
	r.slotAt[at] = uint16(len(r.slots))
	r.slots = append(r.slots, at)
	return r.slotAt[at]
}

// sighting is the room around an end.
type sighting struct {
	shape    shape
	count    uint8
	onward   uint8 // the contacts that leave a slot for the card after that
	contacts [4]contact
}

const rooms = 5 * 5

// room sums up a sighting for the chain's other end, as a number below rooms.
func (s *sighting) room() shape { return shape(s.count + 5*s.onward) }

// visit describes both ends of the chain at port p, once in each pass.
func (r *rim) visit(b *board.Board, p board.Port) {
	if r.visited[p] == r.pass {
		return
	}
	end := b.End(p)
	r.visited[p], r.visited[end.Mate] = r.pass, r.pass
	var near, far sighting
	r.sight(b, p, &near)
	r.sight(b, end.Mate, &far)
	// The two ends of a lone piece face different ways, and share no slot.
	if int(end.Size) > p.PieceSize() {
		relate(&near, &far)
	}
	chain := r.phase | shape(min(end.Size, maxSize))<<sizeShift
	near.shape |= chain | far.room()<<mateShift
	far.shape |= chain | near.room()<<mateShift
	r.record(p, end, &near)
	r.record(end.Mate, end, &far)
}

func (r *rim) sight(b *board.Board, p board.Port, seen *sighting) {
	end := b.End(p)
	if end.Touched {
		return
	}
	edge := b.EdgeOf(p)
	mirror := p.Along() / 2 * 3
	seen.shape = shape(p.PieceSize()/2) << elbowShift
	for way := range 4 {
		facing := p.Facing(way ^ mirror)
		if at := edge.Slot(facing); b.Free(at) {
			outcome := follow(b, end, at, facing.Exit(), mirror)
			seen.shape |= outcome << (way * wayBits)
			seen.onward += uint8(bit(outcome > runsOn))
			seen.contacts[seen.count%4] = contact{r.slot(at), facing.Letter(), uint8(way)}
			seen.count++
		}
	}
}

// relate notes the slots that touch both ends of a chain.
func relate(a, b *sighting) {
	for _, mine := range a.contacts[:a.count] {
		for _, theirs := range b.contacts[:b.count] {
			if mine.slot == theirs.slot {
				gap := max(mine.letter, theirs.letter) - min(mine.letter, theirs.letter)
				kinship := shape(min(sameLetter+gap, distantLetter)) << outcomeBits
				a.shape |= kinship << (mine.way * wayBits)
				b.shape |= kinship << (theirs.way * wayBits)
			}
		}
	}
}

// record lists an end, not yet appraised, unless it is listed as it is.
func (r *rim) record(p board.Port, end board.End, seen *sighting) {
	if i := int(r.endAt[p]); i < r.settledEnds && r.ends[i].port == p {
		if r.ends[i].shape == seen.shape {
			return
		}
		r.retire(i)
	}
	if seen.count > 0 {
		r.ends = append(r.ends, openEnd{
			appraisal: appraisal{shape: seen.shape},
			port:      p, squares: end.Size, colour: end.Colour, count: seen.count, contacts: seen.contacts,
		})
	}
}
