package poker

// A seating gives each card a cell of its own among those allowed to it: a
// bipartite matching, found by augmenting paths.
type seating struct {
	allowed [Size]smallSet // cells, by card
	sitter  [Size]uint8    // cards, by cell; meaningless where the cell is empty
	empty   smallSet       // cells
	waiting smallSet       // cards with no cell
}

func newSeating() seating {
	s := seating{empty: everything, waiting: everything}
	for card := range s.allowed {
		s.allowed[card] = everything
	}
	return s
}

// confine keeps cards to a line of cells. If they fill it, it keeps the other
// cards out, which changes no answer but finds a dead end sooner.
func (s *seating) confine(cards, line smallSet) {
	if cards.len() == Side {
		for card := range s.allowed {
			if cards>>card&1 == 0 {
				s.allowed[card] &^= line
			}
		}
	}
	for card := range cards.all() {
		s.allowed[card] &= line
	}
}

// derive makes s a settled copy of from with cards confined to a line, or
// reports that there is no such seating.
func (s *seating) derive(from *seating, cards, line smallSet) bool {
	var reach smallSet
	for card := range cards.all() {
		if from.allowed[card]&line == 0 {
			return false
		}
		reach |= from.allowed[card] & line
	}
	if reach.len() < cards.len() {
		return false
	}
	*s = *from
	if cards == 0 {
		return true
	}
	s.confine(cards, line)
	for cell, card := range s.sitter {
		if s.allowed[card]>>cell&1 == 0 {
			s.empty |= 1 << cell
			s.waiting |= 1 << card
		}
	}
	return s.settle()
}

// settle seats every waiting card, or reports that it cannot be done.
func (s *seating) settle() bool {
	for ; s.waiting != 0; s.waiting &= s.waiting - 1 {
		var tried smallSet
		if !s.seat(s.waiting.first(), &tried) {
			return false
		}
	}
	return true
}

// seat finds a card a cell, moving other cards on if it must.
func (s *seating) seat(card int, tried *smallSet) bool {
	if free := s.allowed[card] & s.empty; free != 0 {
		cell := free.first()
		s.empty &^= 1 << cell
		s.sitter[cell] = uint8(card)
		return true
	}
	for s.allowed[card]&^*tried != 0 {
		cell := (s.allowed[card] &^ *tried).first()
		*tried |= 1 << cell
		if s.seat(int(s.sitter[cell]), tried) {
			s.sitter[cell] = uint8(card)
			return true
		}
	}
	return false
}
