package bitboard

import "math/bits"

// Result is what the last move meant for its maker.
type Result int

// The results.
const (
	Lost Result = iota - 1
	Open
	Won
)

// Result judges the last move.
func (p *Position) Result() Result {
	for back := 2; back <= p.recent; back += 2 {
		if p.history[len(p.history)-back].key == p.key {
			return Lost
		}
	}
	if p.nearly[0]|p.nearly[1] == 0 {
		return Open
	}
	return Result(max(-1, min(1, p.straights(p.mover.Other())-p.straights(p.mover))))
}

func (p *Position) straights(player Player) int {
	count := 0
	for rest := p.nearly[player&1]; rest != 0; rest &= rest - 1 {
		if p.gaps(p.lines[bits.TrailingZeros64(rest)%lineSlots], player) == 0 {
			count++
		}
	}
	return count
}

// CanWin reports whether the player would have a winning move if it were that
// player's turn. The game must be open. Such a move is never a repetition,
// since every earlier board was level.
func (p *Position) CanWin(player Player) bool {
	return p.nearly[player&1] != 0 && p.findWin(player)
}

func (p *Position) findWin(player Player) bool {
	for rest := p.nearly[player&1]; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest) % lineSlots
		gap := p.gaps(p.lines[i], player)
		if gap == 0 {
			// The players have straights already, so breaking one may win too.
			return p.anyWins(player)
		}
		first, place := p.crossing(i)
		along, across := Move(2*i), Move(2*first+gap.first())
		for end := range Move(2) {
			if p.gaps(p.pushed(along+end, player), player) == 0 && p.wins(along+end, player) {
				return true
			}
			if p.pushed(across+end, player).at(2*place) == line(player)+1 && p.wins(across+end, player) {
				return true
			}
		}
	}
	return false
}

func (p *Position) anyWins(player Player) bool {
	for m := range Move(p.Moves()) {
		if p.wins(m, player) {
			return true
		}
	}
	return false
}

// wins reports whether the move would give the player the lead in straights.
func (p *Position) wins(m Move, player Player) bool {
	i := m.line() % lineSlots
	before, after := p.lines[i], p.pushed(m, player)
	first, place := p.crossing(i)
	lead := p.lead(after, player) - p.lead(before, player)
	for changed := (before ^ after).occupied(); changed != 0; changed &= changed - 1 {
		shift := changed.first()
		crossed := p.lines[(first+shift/2)%lineSlots]
		lead += p.lead(crossed^(before^after).at(shift)<<(2*place&63), player) - p.lead(crossed, player)
	}
	return lead > 0
}

// lead is 1 for a straight of the player, -1 for the opponent's, and else 0.
func (s shape) lead(l line, player Player) int {
	switch l {
	case s.squares << (player & 1):
		return 1
	case s.squares << (player.Other() & 1):
		return -1
	default:
		return 0
	}
}
