package value

import (
	"slices"

	"github.com/rejudge/rejudge/engines/continuo/internal/board"
)

// Evaluator applies a model to positions, for one goroutine.
//
// A move changes only part of the rim. So to compare moves, call Survey for
// the position, Draw for the card, and then AfterMove for each move.
type Evaluator struct {
	value, guide appraiser
	rim          rim
	market       market

	hints  []offer // for each slot, the guide's offer
	stalls []stall // for each slot
	demand []float64
	appeal perCard

	// The state of a move on trial.
	edits       []edit
	editOf      []uint16 // for each slot, its edit, if that points back
	trialDemand []float64
}

// stall is a slot's place in the market.
type stall struct {
	offer offer
	scale float64
	fits  perCard
}

// edit is a slot's offer as a move on trial has changed it.
type edit struct {
	slot  uint16
	offer offer
}

// NewEvaluator returns an evaluator for a model.
func NewEvaluator(model *Model) *Evaluator {
	e := new(Evaluator)
	e.value.network, e.guide.network = &model.Value, &model.Guide
	return e
}

// Forget must be called when the model has changed.
func (e *Evaluator) Forget() {
	clear(e.value.memo[:])
	clear(e.guide.memo[:])
}

// Evaluate returns the points expected from the cards left, in a random order.
func (e *Evaluator) Evaluate(b *board.Board) float32 {
	if b.Left() == 0 {
		return 0
	}
	e.rim.scan(b, b.Left().Len())
	e.openStalls(b.Left().Len())
	e.trade(b, b.Left())
	return e.total(e.demand, &e.appeal)
}

// Survey finds the slots of a position that has a card left, and their promise.
func (e *Evaluator) Survey(b *board.Board) {
	e.rim.scan(b, leftAfterMove(b))
	e.consultGuide()
}

// Draw prepares for the moves of a card from the position surveyed.
func (e *Evaluator) Draw(b *board.Board, card board.Card) {
	e.openStalls(leftAfterMove(b))
	e.trade(b, b.Left()&^(1<<card))
}

// leftAfterMove is the number of cards by which moves are judged. That of the
// last move matters to nothing.
func leftAfterMove(b *board.Board) int { return max(b.Left().Len()-1, 1) }

// Slots returns the number of cells where a card may go in the position surveyed.
func (e *Evaluator) Slots() int { return len(e.rim.slots) }

// Promise returns the cell of a slot, and a rough guide to how well a spelling
// would do there: good enough to tell which moves deserve a closer look.
func (e *Evaluator) Promise(slot int, s board.Spelling) (board.Cell, float32) {
	return e.rim.slots[slot], float32(e.hints[slot].fit(s))
}

// AfterMove is Evaluate for the position surveyed, with the card drawn laid on it.
// After a first card it is off by a little, but then all moves are alike.
func (e *Evaluator) AfterMove(b *board.Board) float32 {
	if b.Left() == 0 {
		return 0
	}
	r := &e.rim
	r.try(b)
	e.edits, e.editOf = e.edits[:0], resize(e.editOf, len(r.slots))
	for _, i := range r.stale {
		end := &r.ends[i]
		for _, c := range end.contacts[:end.count] {
			e.edit(c.slot).withdraw(&end.appraisal, end.colour, c)
		}
	}
	for i := r.settledEnds; i < len(r.ends); i++ {
		end := &r.ends[i]
		end.appraisal = *e.value.appraise(end.shape)
		for _, c := range end.contacts[:end.count] {
			e.edit(c.slot).include(&end.appraisal, end.colour, c)
		}
	}

	e.trialDemand = resize(append(e.trialDemand[:0], e.demand...), len(r.slots))
	appeal := e.appeal
	var fits perCard
	for i := range e.edits {
		slot := int(e.edits[i].slot)
		if slot < r.settledSlots {
			e.market.credit(&appeal, &e.stalls[slot].fits, -e.stalls[slot].scale)
		}
		if b.Free(r.slots[slot]) {
			demand, scale := e.market.trade(&e.edits[i].offer, &fits)
			e.trialDemand[slot] = demand
			e.market.credit(&appeal, &fits, scale)
		}
	}
	total := e.total(e.trialDemand, &appeal)
	r.revert()
	return total
}

func (e *Evaluator) consultGuide() {
	e.hints = resize(e.hints, len(e.rim.slots))
	for i := range e.hints {
		e.hints[i] = plainOffer(1)
	}
	for i := range e.rim.ends {
		end := &e.rim.ends[i]
		hint := e.guide.appraise(end.shape)
		for _, c := range end.contacts[:end.count] {
			e.hints[c.slot].include(hint, end.colour, c)
		}
	}
}

func (e *Evaluator) openStalls(left int) {
	e.market.open(e.value.network, left)
	e.stalls = resize(e.stalls, len(e.rim.slots))
	for i := range e.stalls {
		e.stalls[i].offer = e.market.blank
	}
	for i := range e.rim.ends {
		end := &e.rim.ends[i]
		end.appraisal = *e.value.appraise(end.shape)
		for _, c := range end.contacts[:end.count] {
			e.stalls[c.slot].offer.include(&end.appraisal, end.colour, c)
		}
	}
}

func (e *Evaluator) trade(b *board.Board, cards board.CardSet) {
	e.market.stock(b, cards)
	e.demand, e.appeal = resize(e.demand, len(e.stalls)), perCard{}
	for i := range e.stalls {
		s := &e.stalls[i]
		e.demand[i], s.scale = e.market.trade(&s.offer, &s.fits)
		e.market.credit(&e.appeal, &s.fits, s.scale)
	}
}

func (e *Evaluator) total(demand []float64, appeal *perCard) float32 {
	total := float64(*e.value.network.base(len(e.market.cards))*baseUnit) + e.market.price*e.market.doublings(appeal)
	for i := range e.rim.ends {
		if end := &e.rim.ends[i]; !end.stale {
			total += float64(end.worth) + float64(end.claim)*log2(end.felt(demand))
		}
	}
	return float32(total)
}

// edit returns a slot's offer for the move on trial to change.
func (e *Evaluator) edit(slot uint16) *offer {
	if i := int(e.editOf[slot]); i < len(e.edits) && e.edits[i].slot == slot {
		return &e.edits[i].offer
	}
	e.editOf[slot] = uint16(len(e.edits))
	e.edits = resize(e.edits, len(e.edits)+1)
	added := &e.edits[len(e.edits)-1]
	added.slot = slot
	if int(slot) < e.rim.settledSlots {
		added.offer = e.stalls[slot].offer
	} else {
		added.offer = e.market.blank
	}
	return &added.offer
}

// felt returns one more than the demand for an end's slots, as the end feels it.
func (end *openEnd) felt(demand []float64) float64 {
	sum := 1.0
	for _, c := range end.contacts[:end.count] {
		sum += float64(end.share[c.way%4]) * demand[c.slot]
	}
	return sum
}

// resize changes a slice's length, and leaves whatever was there in any new part.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		s = slices.Grow(s, n-len(s))
	}
	return s[:n]
}
