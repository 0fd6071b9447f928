package value

import "github.com/rejudge/rejudge/engines/continuo/internal/board"

// Learner finds how a model should change to fit the games played.
//
// Logarithms and powers are both to the base 2, so the factors of ln 2 in their
// derivatives cancel, and are left out.
type Learner struct {
	*Evaluator
	// Gradient sums the gradients of the losses.
	Gradient Model
	// The slopes of the estimate, for each slot: with respect to its demand, and
	// to the logarithms of the factors of its offer.
	byDemand []float64
	byOffer  []offer
}

// LearnValue adds the gradient of half the squared error for a position, which
// must have cards left, and returns the error: the estimate less the target.
func (l *Learner) LearnValue(b *board.Board, target float32) float32 {
	miss := l.Evaluate(b) - target
	*l.Gradient.Value.base(b.Left().Len()) += miss * baseUnit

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
	l.Gradient.Value[marketRows+phase(b.Left().Len())].addScaled(&terms, miss*marketUnit)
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
			slopes.accrue(card, plain*byFit)
			slopes.accrue(card.Reverse(), spun)
		}
		terms[dampWeight] += float32(byDamping * l.demand[slot])
		terms[biasWeight] += float32(slopes.touch)
	}
	return terms
}

// accrue adds to the slopes of the factors that make a spelling's fit.
func (o *offer) accrue(s board.Spelling, slope float64) {
	o.touch += slope
	for letter, colour := range s {
		o.match[letter][colour%4] += slope
	}
}

// throughEnd carries the error back through the value network, for one end.
func (l *Learner) throughEnd(end *openEnd, miss float32) {
	felt := end.felt(l.demand)
	slopes := l.fitSlopes(end)
	slopes[worthOutput], slopes[claimOutput] = worthUnit, log2(felt)
	for _, c := range end.contacts[:end.count] {
		slopes[shareOutputs+c.way] = float64(end.claim*end.share[c.way]) * l.demand[c.slot] / felt
	}
	l.value.network.propagate(end.shape, &slopes, miss, &l.Gradient.Value)
}

// fitSlopes returns the slopes of the outputs by which an end changes fits.
func (l *Learner) fitSlopes(end *openEnd) (slopes [outputs]float64) {
	for _, c := range end.contacts[:end.count] {
		slopes[touchOutputs+c.way] = l.byOffer[c.slot].touch
		slopes[matchOutputs+c.way] = l.byOffer[c.slot].match[c.letter][end.colour]
	}
	return slopes
}

// Preference is a move, and the share of the guide's favour that it deserves.
type Preference struct {
	Move  board.Move
	Share float64
}

// LearnGuide adds the gradient of the cross-entropy between the guide's fits
// and the preferences, which are for one card and sum to 1.
func (l *Learner) LearnGuide(b *board.Board, preferences []Preference) {
	l.Survey(b)
	card := preferences[0].Move.Card
	plain, spun := b.Spelling(card, false), b.Spelling(card, true)
	var total float64
	for slot := range l.hints {
		total += l.hints[slot].fit(plain) + l.hints[slot].fit(spun)
	}
	l.byOffer = resize(l.byOffer, l.Slots())
	clear(l.byOffer)
	for slot := range l.hints {
		l.byOffer[slot].accrue(plain, l.hints[slot].fit(plain)/total)
		l.byOffer[slot].accrue(spun, l.hints[slot].fit(spun)/total)
	}
	for _, p := range preferences {
		l.byOffer[l.rim.slot(p.Move.At)].accrue(b.Spelling(card, p.Move.Spin), -p.Share)
	}
	for i := range l.rim.ends {
		slopes := l.fitSlopes(&l.rim.ends[i])
		l.guide.network.propagate(l.rim.ends[i].shape, &slopes, 1, &l.Gradient.Guide)
	}
}

// propagate adds to gradient what follows from the slopes of an end's outputs,
// times scale.
func (n *Network) propagate(s shape, slopes *[outputs]float64, scale float32, gradient *Network) {
	units := n.hidden(s)
	var byUnit Vector
	for i, slope := range slopes {
		// Most slopes are far too small to matter.
		if slope > negligible || slope < -negligible {
			gradient[outputRows+i].addScaled(&units, float32(slope)*scale)
			byUnit.addScaled(&n[outputRows+i], float32(slope)*scale)
		}
	}
	byUnit.gate(&units)
	for _, row := range s.classRows() {
		gradient[row].addScaled(&byUnit, 1)
	}
	for way := range 4 {
		if s.kinship(way) != apart {
			gradient[s.kinshipRow(way)].addScaled(&byUnit, 1)
		}
	}
	gradient[squaresRow].addScaled(&byUnit, float32(s.size())*squareUnit)
}

const negligible = 0.001
