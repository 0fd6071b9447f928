package value

import (
	"math"

	"github.com/rejudge/rejudge/engines/continuo/internal/board"
)

// offer says how well any spelling fits a slot. The fit is exponential in the
// gain, so that a sum of fits is a soft maximum.
type offer struct {
	touch float64
	match [4][4]float64 // by letter and colour
}

// plainOffer returns the offer of a slot that touches nothing.
func plainOffer(fit float64) offer {
	return offer{fit, [4][4]float64{{1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}, {1, 1, 1, 1}}}
}

// include adds a contact with an end to the offer.
func (o *offer) include(end *appraisal, colour uint8, c contact) {
	o.touch *= float64(end.touch[c.way%4])
	o.match[c.letter%4][colour%4] *= float64(end.match[c.way%4])
}

// withdraw undoes include.
func (o *offer) withdraw(end *appraisal, colour uint8, c contact) {
	o.touch /= float64(end.touch[c.way%4])
	o.match[c.letter%4][colour%4] /= float64(end.match[c.way%4])
}

func (o *offer) fit(s board.Spelling) float64 {
	return o.touch * o.match[0][s[0]%4] * (o.match[1][s[1]%4] * o.match[2][s[2]%4]) * o.match[3][s[3]%4]
}

// perCard is a number for each card left.
type perCard [board.MaxCards]float64

// market weighs slots against the cards left. A slot's demand is the sum of
// the cards' fits there, and a card's appeal the sum of its fits in all slots.
// A slot takes only one card, so one in great demand adds less to any appeal.
type market struct {
	cards []board.Spelling
	// halves is, for each card, the front and back halves of both its spellings.
	halves [][4]uint8

	blank   offer   // that of a slot that touches nothing
	floor   float64 // the appeal of a card that fits nowhere
	damping float64
	price   float64 // the points for each doubling of an appeal
}

// open takes the market's terms from a network.
func (m *market) open(n *Network, left int) {
	terms := &n[marketRows+phase(left)]
	m.blank = plainOffer(float64(exp2(terms[biasWeight] * marketUnit)))
	m.floor = float64(exp2(terms[floorWeight] * marketUnit))
	m.damping = float64(exp2(terms[dampWeight] * marketUnit))
	m.price = float64(terms[cardWeight] * marketUnit)
}

func (m *market) stock(b *board.Board, cards board.CardSet) {
	m.cards, m.halves = m.cards[:0], m.halves[:0]
	for card := range cards.All() {
		s := b.Spelling(card, false)
		m.cards = append(m.cards, s)
		m.halves = append(m.halves, [4]uint8{s[0]*4 + s[1], s[2]*4 + s[3], s[3]*4 + s[2], s[1]*4 + s[0]})
	}
}

// damp returns the part of a slot's fits that counts towards appeal.
func (m *market) damp(demand float64) float64 { return 1 / math.Sqrt(1+m.damping*demand) }

// trade returns a slot's demand. What the slot adds to each card's appeal is
// scale times the number that it leaves in fits.
func (m *market) trade(o *offer, fits *perCard) (demand, scale float64) {
	var front, back [16]float64
	for i := range 4 {
		a, c := o.match[0][i], o.match[2][i]
		b, d := &o.match[1], &o.match[3]
		*(*[4]float64)(front[4*i:]) = [4]float64{a * b[0], a * b[1], a * b[2], a * b[3]}
		*(*[4]float64)(back[4*i:]) = [4]float64{c * d[0], c * d[1], c * d[2], c * d[3]}
	}
	each := fits[:len(m.halves)]
	for i := range m.halves {
		h := &m.halves[i]
		fit := front[h[0]%16]*back[h[1]%16] + front[h[2]%16]*back[h[3]%16]
		each[i] = fit
		demand += fit
	}
	demand *= o.touch
	return demand, o.touch * m.damp(demand)
}

// credit adds scale times fits to the appeal of each card left.
func (m *market) credit(appeal, fits *perCard, scale float64) {
	for i, fit := range fits[:len(m.halves)] {
		appeal[i] += scale * fit
	}
}

// doublings sums how many times each card's appeal has doubled from the floor.
func (m *market) doublings(appeal *perCard) float64 {
	var sum float64
	for _, total := range appeal[:len(m.cards)] {
		// Rounding can leave a little less than nothing where a slot was taken away.
		sum += log2(1 + max(total, 0)/m.floor)
	}
	return sum
}
