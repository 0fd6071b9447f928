package ilc07

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/rejudge/rejudge/engines/continuo"
	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
)

// A sitting is a game at a table of two seats: a person and a built-in player.
type sitting struct {
	opt    interop.Options // its Seed shuffled the cards
	order  []continuo.Card // the whole deck, with the cards on the table first
	table  *continuo.Table
	person int // the person's seat, 0 or 1

	player continuo.Player
	// replied is how many cards lay on the table after the player's last move.
	replied int
}

func sit(saved *source.File, opt interop.Options) (interop.Sitting, error) {
	if err := checkPlayer(opt.Player); err != nil {
		return nil, err
	}
	s := &sitting{opt: opt, table: new(continuo.Table)}
	if saved != nil {
		if err := s.resume(saved); err != nil {
			return nil, err
		}
	}
	if opt.Second {
		s.person = 1 - s.person
	}
	s.opt.Player = cmp.Or(s.opt.Player, playerNames()[0])
	s.order = restOfDeck(s.table, s.opt.Seed)
	return s, nil
}

// restOfDeck returns the cards on the table, and then the others in the order
// that the seed gives them.
func restOfDeck(table *continuo.Table, seed uint64) []continuo.Card {
	var order []continuo.Card
	laid := map[continuo.Card]bool{}
	for _, move := range table.Moves() {
		order, laid[move.Card.Canonical()] = append(order, move.Card), true
	}
	for _, card := range continuo.Order(seed) {
		if !laid[card.Canonical()] {
			order = append(order, card)
		}
	}
	return order
}

func (s *sitting) Welcome() string {
	welcome := fmt.Sprintf("Continuo against %s, seed %d. Type x and y of your card's top left square, as in 4 -1, "+
		"and add t to turn the card: 4 -1 t.", s.opt.Player, s.opt.Seed)
	if s.opt.Player == foresight {
		welcome += " Note that " + foresightNote + "."
	}
	return welcome
}

func (s *sitting) Rules() string {
	return "You take turns to lay the 42 cards. A card overlaps no other, and shares at least one square's edge with one. " +
		"It scores the size of each one-colour region that holds both a new square and an old one. The higher total wins."
}

func (s *sitting) Turn() interop.Turn {
	switch {
	case s.table.Len() == len(s.order):
		return interop.GameOver
	case s.table.Len()%2 == s.person:
		return interop.PersonsTurn
	}
	return interop.PlayersTurn
}

// inHand returns the card to be laid next.
func (s *sitting) inHand() (continuo.Card, error) {
	if s.Turn() == interop.GameOver {
		return continuo.Card{}, errors.New("the game is over")
	}
	return s.order[s.table.Len()], nil
}

func (s *sitting) Move(text string) error {
	card, err := s.inHand()
	if err != nil {
		return err
	}
	at, err := parseTypedPlacement(text)
	if err != nil {
		return err
	}
	return s.place(card, at)
}

// parseTypedPlacement reads "4 -1 t", and also "4,-1", "(4 -1 nil)" and "4 -1t".
func parseTypedPlacement(text string) (continuo.Placement, error) {
	typed := strings.Trim(strings.ToLower(string(source.FoldAll([]byte(text)))), " \t().")
	numbers := strings.TrimRightFunc(typed, unicode.IsLetter)
	fields := strings.FieldsFunc(numbers, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;)", r) })
	spin, known := map[string]bool{
		"t": true, "turn": true, "turned": true, "s": true, "spin": true, "spun": true,
		"": false, "n": false, "nil": false,
	}[typed[len(numbers):]]
	if known && len(fields) == 2 {
		x, errX := strconv.ParseInt(fields[0], 10, 64)
		y, errY := strconv.ParseInt(fields[1], 10, 64)
		if errX == nil && errY == nil {
			return continuo.Placement{X: x, Y: y, Spin: spin}, nil
		}
	}
	return continuo.Placement{}, fmt.Errorf("%q is not a move; write x and y of the card's top left square, "+
		"and t to turn it, as in 4 -1 t", source.Excerpt(text))
}

func (s *sitting) Reply(ctx context.Context) error {
	card, err := s.inHand()
	if err != nil {
		return err
	}
	// A player's time is for a whole game, and what it spent on moves that were
	// taken back must not count.
	if s.player == nil || s.table.Len() < s.replied {
		s.player = newPlayer(s.opt, s.order)
	}
	at, err := s.player.Play(ctx, s.table, card)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	s.replied = s.table.Len() + 1
	return s.place(card, at)
}

func (s *sitting) place(card continuo.Card, at continuo.Placement) error {
	if _, err := s.table.Place(card, at); err != nil {
		return fmt.Errorf(":%w", err) // it starts with the card, which is a keyword
	}
	return nil
}

// points returns the totals of the two seats.
func (s *sitting) points() (points [2]int) {
	for i, move := range s.table.Moves() {
		points[i%2] += move.Score
	}
	return points
}

// Hint names the highest score on offer, which takes no time to find.
func (s *sitting) Hint(ctx context.Context) (string, error) {
	card, err := s.inHand()
	if err != nil {
		return "", err
	}
	at, err := continuo.Greedy().Play(ctx, s.table, card)
	if err != nil {
		return "", err
	}
	regions, err := s.table.Clone().Place(card, at)
	if err != nil {
		return "", err
	}
	typed := fmt.Sprintf("%d %d", at.X, at.Y)
	if at.Spin {
		typed += " t"
	}
	return fmt.Sprintf("Hint: %s, which scores %d, the most on offer.", typed, continuo.Score(regions)), nil
}

func (s *sitting) Undo() bool {
	keep := s.table.Len() - 1
	if s.table.Len()%2 == s.person {
		keep--
	}
	if keep < 0 {
		return false
	}
	s.table, _ = layAgain(s.table.Moves()[:keep])
	return true
}

// layAgain returns the table that legal moves make, and the regions that the
// last of them scores.
func layAgain(moves []continuo.Move) (table *continuo.Table, regions []continuo.Region) {
	table = new(continuo.Table)
	for _, move := range moves {
		regions, _ = table.Place(move.Card, move.Placement) // they were legal before
	}
	return table, regions
}
