package bitboard

// The evaluation gives each line a weight, found by the line's pattern number.
// The number says how far the line is from the edge (its ring) and what it
// holds, as the player to move sees it. It is a sum of one term for each
// square, so a changed square changes it by one subtraction and one addition.

// MaxExactSize is the longest side on which a pattern number tells what is on
// each square. On wider boards it tells how many markers each player has.
const MaxExactSize = 8

// Weights holds a weight for every pattern number of one board size. Its length
// lets any uint16 index it without a check; the pages past the last pattern
// are never touched.
type Weights [1 << 16]int16

// Patterns returns how many pattern numbers a board of this size has.
func Patterns(size int) int { return (size + 1) / 2 * patternsPerRing(size) }

func patternsPerRing(size int) int {
	if size > MaxExactSize {
		return (size + 1) * (size + 1)
	}
	return powerOfThree(size)
}

func powerOfThree(n int) int {
	power := 1
	for range n {
		power *= 3
	}
	return power
}

// Pattern is what a pattern number stands for.
type Pattern struct {
	Ring       int // the line's distance from the nearer edge
	Own, Other int // the markers of the player to move, and of the opponent
	// Contents is the part of the number that leaves out the ring. It is
	// the same for a line and its mirror image.
	Contents int
}

// Describe decodes a pattern number.
func Describe(size, number int) Pattern {
	perRing := patternsPerRing(size)
	p := Pattern{Ring: number / perRing, Contents: number % perRing}
	if size > MaxExactSize {
		p.Own, p.Other = p.Contents%(size+1), p.Contents/(size+1)
		return p
	}
	var count [3]int
	mirror := 0
	for rest, i := p.Contents, 0; i < size; rest, i = rest/3, i+1 {
		count[rest%3]++
		mirror = 3*mirror + rest%3
	}
	p.Own, p.Other, p.Contents = count[1], count[2], min(p.Contents, mirror)
	return p
}

// views is a pattern number as X sees it (the low half) and as O does (the high
// half), so that one addition updates both.
type views uint32

func (v views) seenBy(p Player) uint16 { return uint16(v >> (16 * (p & 1))) }

// emptyLine returns the pattern of the i-th row or column of an empty board.
func emptyLine(size, i int) views {
	number := views(min(i, size-1-i) * patternsPerRing(size))
	return number | number<<16
}

// squareTerms returns what the i-th square of a line adds to the line's pattern,
// for each value of the square's pair of bits.
func squareTerms(size, i int) [4]views {
	own, other := views(1), views(size+1)
	if size <= MaxExactSize {
		own = views(powerOfThree(i))
		other = 2 * own
	}
	return [4]views{1: own | other<<16, 2: other | own<<16}
}

// AppendPatterns appends the pattern number of every line.
func (p *Position) AppendPatterns(numbers []uint16) []uint16 {
	for _, pattern := range p.patterns[:2*p.size] {
		numbers = append(numbers, pattern.seenBy(p.mover))
	}
	return numbers
}

// Evaluate returns the position's worth to the player to move.
func (p *Position) Evaluate(w *Weights) int {
	sum := 0
	for _, pattern := range p.patterns[:2*p.size] {
		sum += int(w[pattern.seenBy(p.mover)])
	}
	return sum
}

// EvaluateMoves stores the worth of each move to its maker: minus what Evaluate
// would say after it. It plays none of them, and reads only the lines that each
// would change.
func (p *Position) EvaluateMoves(w *Weights, worth *[MaxMoves]int32) {
	next := p.mover.Other()
	var numbers [lineSlots]uint16
	var sum int32
	for i, pattern := range p.patterns[:2*p.size] {
		numbers[i] = pattern.seenBy(next)
		sum += int32(w[numbers[i]])
	}
	terms := &p.termsSeenBy[next&1]
	for m := range Move(p.Moves()) {
		i := m.line() % lineSlots
		before, after := p.lines[i], p.pushed(m, p.mover)
		firstCrossing, place := p.crossing(i)
		crossTerms := &terms[place%squareSlots]
		number, total := numbers[i], sum
		for changed := (before ^ after).occupied(); changed != 0; changed &= changed - 1 {
			shift := changed.first()
			was, now := before.at(shift), after.at(shift)
			lineTerms := &terms[shift/2%squareSlots]
			number += lineTerms[now] - lineTerms[was]
			crossed := numbers[(firstCrossing+shift/2)%lineSlots]
			total += int32(w[crossed+crossTerms[now]-crossTerms[was]]) - int32(w[crossed])
		}
		worth[m] = int32(w[numbers[i]]) - int32(w[number]) - total
	}
}
