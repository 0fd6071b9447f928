package value

import (
	"github.com/rejudge/rejudge/engines/continuo/internal/board"
	"github.com/rejudge/rejudge/engines/continuo/internal/splitmix"
)

// Untrained returns a network with small random weights, which plays by the
// scores on offer.
func Untrained(random *splitmix.Source) *Network {
	n := new(Network)
	scatter := func(from, to int, spread float32) {
		for row := from; row < to; row++ {
			for i := range n[row] {
				n[row][i] = spread * float32(random.Below(2001)-1000) / 1000
			}
		}
	}
	scatter(outcomeRows, mateRows, 0.05)
	scatter(mateRows, outputRows, 0.3)
	scatter(outputRows, marketRows, 0.02)
	const usualScore = 24
	for phase := range phases {
		n[marketRows+phase] = Vector{cardWeight: 1.0 / marketUnit, biasWeight: -usualScore / doubling / marketUnit}
	}
	for left := range board.MaxCards + 1 {
		*n.base(left) = float32(left) * (usualScore - 4) / baseUnit
	}
	return n
}

// Learner finds how a network should change to fit positions better.
//
// Logarithms and powers are both to the base 2, so the factors of ln 2 in their
// derivatives cancel, and are left out.
type Learner struct {
	*Evaluator
	// Gradient is the sum of the gradients of half the squared errors.
	Gradient Network
	// The slopes of the estimate, for each slot: with respect to its demand, and
	// to the logarithms of the factors of its offer.
	byDemand []float64
	byOffer  []offer
}

// Learn adds to the gradient for one position, which must have cards left, and
// returns the error: the estimate less the target.
func (l *Learner) Learn(b *board.Board, target float32) float32 {
	miss := l.Evaluate(b) - target
	*l.Gradient.base(b.Left().Len()) += miss * baseUnit

	l.byDemand, l.byOffer = resize(l.byDemand, l.Slots()), resize(l.byOffer, l.Slots())
	clear(l.byDemand)
	clear(l.byOffer)
	for i := range l.rim.ends {
		end := &l.rim.ends[i]
		slope := float64(end.claim) / end.felt(l.demand)
		for _, c := range end.contacts[:end.count] {
			l.byDemand[c.slot] += slope * float64(end.share[c.way])
		}
	}
	terms := l.throughMarket()
	l.Gradient[marketRows+phase(b.Left().Len())].addScaled(&terms, miss*marketUnit)
	for i := range l.rim.ends {
		l.throughEnd(&l.rim.ends[i], miss)
	}
	return miss
}

// throughMarket fills in byOffer, and returns the slopes of the market's terms.
func (l *Learner) throughMarket() Vector {
	m := &l.market
	terms := Vector{cardWeight: float32(m.doublings(&l.appeal))}
	var byAppeal perCard
	for i := range m.cards {
		byAppeal[i] = m.price / (m.floor + l.appeal[i])
		terms[floorWeight] -= float32(byAppeal[i] * l.appeal[i])
	}
	for slot := range l.stalls {
		s, slopes := &l.stalls[slot], &l.byOffer[slot]
		damp := m.damp(l.demand[slot])
		var credited float64
		for i := range m.cards {
			credited += byAppeal[i] * s.fits[i]
		}
		byDamping := -0.5 * credited * s.scale * damp * damp * m.damping
		for i, card := range m.cards {
			byFit := l.byDemand[slot] + byDamping + byAppeal[i]*damp
			plain := s.offer.fit(card)
			spun := (s.fits[i]*s.offer.touch - plain) * byFit
			plain *= byFit
			slopes.touch += plain + spun
			for letter, colour := range card {
				slopes.match[letter][colour%4] += plain
				slopes.match[3-letter][colour%4] += spun
			}
		}
		terms[dampWeight] += float32(byDamping * l.demand[slot])
		terms[biasWeight] += float32(slopes.touch)
	}
	return terms
}

// throughEnd carries the error back through the network, for one end.
func (l *Learner) throughEnd(end *openEnd, miss float32) {
	units := l.network.hidden(end.shape)
	var byUnit Vector
	output := func(i int, slope float64) {
		l.Gradient[outputRows+i].addScaled(&units, float32(slope)*miss)
		byUnit.addScaled(&l.network[outputRows+i], float32(slope)*miss)
	}
	felt := end.felt(l.demand)
	output(worthOutput, worthUnit)
	output(claimOutput, log2(felt))
	for _, c := range end.contacts[:end.count] {
		way := int(c.way)
		output(touchOutputs+way, l.byOffer[c.slot].touch)
		output(matchOutputs+way, l.byOffer[c.slot].match[c.letter][end.colour])
		output(shareOutputs+way, float64(end.claim*end.share[way])*l.demand[c.slot]/felt)
	}
	byUnit.gate(&units)
	for _, row := range end.shape.classRows() {
		l.Gradient[row].addScaled(&byUnit, 1)
	}
	for way := range 4 {
		if end.shape.kinship(way) != apart {
			l.Gradient[end.shape.kinshipRow(way)].addScaled(&byUnit, 1)
		}
	}
	l.Gradient[squaresRow].addScaled(&byUnit, float32(end.shape.size())*squareUnit)
}
