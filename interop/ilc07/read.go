package ilc07

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/rejudge/rejudge/engines/continuo"
	"github.com/rejudge/rejudge/formats/lisp"
	"github.com/rejudge/rejudge/formats/source"
)

const (
	maxGames = 50_000
	maxBytes = 16 << 20
	maxLines = 1_000_000
	// maxLength leaves room to say how far a list is from the 42 that is due.
	maxLength = 2 * continuo.DeckSize
)

// Game is what a file says of one game, unchecked: its cards, its moves or both.
type Game struct {
	Pos   source.Pos
	Cards []Card
	Moves []Move

	called  bool     // it is played through calls of clear or play
	seating *seating // nil for a game of one player
}

// ReadGames reads the games of a file: lists of cards, lists of moves, or
// transcripts, in which (clear) starts a game. Unless the file is strict, it
// may be a Lisp session with its prompts and reports.
//
// With an error come the games before it, and last the one that it is in.
func ReadGames(file *source.File) ([]Game, error) {
	text, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if len(text) > maxBytes || bytes.Count(text, []byte("\n")) > maxLines {
		err = source.Pos{File: file.Name()}.Limitf("a file of games holds at most %d MiB and %d lines; split it", maxBytes>>20, maxLines)
	}
	if err != nil {
		return []Game{{Pos: file.Start()}}, err
	}
	if !file.Strict() {
		scrub(text)
	}
	d := decoder{strict: file.Strict()}
	reader := lisp.NewReader(source.New(file.Name(), bytes.NewReader(text), source.Options{Strict: d.strict}))
	for err == nil {
		var form lisp.Form
		if form, err = reader.Read(); err == nil {
			err = d.form(form)
		}
		if err == nil && len(d.games) >= maxGames {
			err = form.Pos().Limitf("a file holds at most %d games", maxGames)
		}
	}
	if !errors.Is(err, io.EOF) {
		return append(d.games, d.game), err
	}
	d.endGame()
	return d.games, nil
}

// A decoder gathers forms into games.
type decoder struct {
	strict bool
	games  []Game
	game   Game
	// Cards or moves that came as one list take no more.
	dealt, answered bool
	// held is the last list of cards seen in code, which a later form may play.
	held lisp.Form
}

func (d *decoder) endGame() {
	if len(d.game.Cards)+len(d.game.Moves) > 0 || d.game.seating != nil {
		d.games = append(d.games, d.game)
	}
	d.game, d.dealt, d.answered = Game{}, false, false
}

// startAt places the game, if it has no place yet.
func (d *decoder) startAt(form lisp.Form) {
	if d.game.Pos.Line == 0 {
		d.game.Pos = form.Pos()
	}
}

// isArrow holds for what the statement writes between a call and its value.
func isArrow(form lisp.Form) bool {
	if form.Kind() != lisp.Symbol {
		return false
	}
	name := form.Name()
	return name == "=>" || name == "->" || name == "==>" || name == "⇒" || name == "→"
}

func (d *decoder) form(form lisp.Form) error {
	if !d.strict {
		form = unquote(form)
	}
	switch name, first := operator(form), head(form); {
	case isArrow(form):
		return nil
	case form.IsNil(), !d.strict && form.Kind() == lisp.Symbol && form.Name() == "T":
		// The value of clear is all that parts two games in a dialogue's answers.
		if len(d.game.Cards) == 0 && len(d.game.Moves) > 0 {
			d.endGame()
		}
		return nil
	case name == opClear, name == opPlay:
		return d.call(form)
	case name == opSeats, name == opForfeit, name == opTotals:
		return d.seats(form)
	case !d.strict && isCode(name, first.Excerpt()):
		return d.code(form)
	case isCardList(form):
		return d.cards(form)
	case form.Kind() == lisp.List && first.Kind() == lisp.List:
		return d.moves(form)
	case form.Kind() == lisp.List && name == "":
		return d.move(form)
	case !d.strict && len(d.game.Moves) == 0 && isCardWord(form):
		card, err := decodeCard(form, d.strict)
		return d.add(card, form, err)
	}
	return form.Pos().Errorf("found %s; expected a list of cards, (clear), (play :card) or a move (x y spin score)", form.Excerpt())
}

// isCardWord holds for what is plainly meant for a card.
func isCardWord(form lisp.Form) bool {
	form = unquote(form)
	return form.Kind() == lisp.Keyword || isColours(form.Name())
}

func isCardList(form lisp.Form) bool {
	if head(form).Kind() == lisp.Integer {
		return false
	}
	for item := range form.Items() {
		if isCardWord(item) {
			return true
		}
	}
	return false
}

func (d *decoder) call(form lisp.Form) error {
	if operator(form) == opPlay {
		card, err := decodePlay(form, d.strict)
		err = d.add(card, form, err)
		d.game.called = true
		return err
	}
	// A list of cards, or the seats, may be given before the game is cleared.
	if len(d.game.Moves) > 0 || len(d.game.Cards) > 0 && !d.dealt {
		d.endGame()
	}
	d.startAt(form)
	d.game.called = true
	return decodeClear(form)
}

// add takes the result of decoding a single card.
func (d *decoder) add(card Card, form lisp.Form, err error) error {
	if d.dealt {
		d.endGame()
	}
	d.startAt(form)
	if err == nil && len(d.game.Cards) == maxLength {
		err = form.Pos().Errorf("a game has %d cards, and this one goes on; start each with (clear), or write each as a list", continuo.DeckSize)
	}
	if err == nil {
		d.game.Cards = append(d.game.Cards, card)
	}
	return err
}

func (d *decoder) cards(list lisp.Form) error {
	if len(d.game.Cards)+len(d.game.Moves) > 0 {
		d.endGame()
	}
	d.startAt(list)
	if !list.Tail().IsNil() || d.strict && list.Kind() != lisp.List {
		return list.Pos().Errorf("%s is not a proper list; write (:bgbg :rbgb …)", list.Excerpt())
	}
	d.game.Cards = make([]Card, 0, roomFor(list))
	for item := range list.Items() {
		if !d.strict && item == head(list) && item.Name() == "LIST" {
			continue
		}
		card, err := decodeCard(item, d.strict)
		if err := d.add(card, item, err); err != nil {
			return err
		}
	}
	d.dealt = true
	return nil
}

// roomFor counts the items of a list, as far as a game can use them.
func roomFor(list lisp.Form) (count int) {
	for range list.Items() {
		if count++; count == maxLength {
			break
		}
	}
	return count
}

func (d *decoder) move(form lisp.Form) error {
	if d.answered {
		d.endGame()
	}
	d.startAt(form)
	move, err := decodeMove(form)
	if err == nil && len(d.game.Moves) == maxLength {
		err = form.Pos().Errorf("a game has %d moves, and this one goes on", continuo.DeckSize)
	}
	if err == nil {
		d.game.Moves = append(d.game.Moves, move)
	}
	return err
}

func (d *decoder) moves(list lisp.Form) error {
	if len(d.game.Moves) > 0 {
		d.endGame()
	}
	d.startAt(list)
	d.game.Moves = make([]Move, 0, roomFor(list))
	for item := range list.Items() {
		if err := d.move(item); err != nil {
			return err
		}
	}
	d.answered = true
	if tail := list.Tail(); !tail.IsNil() {
		return tail.Pos().Errorf("the list of moves ends in . %s; expected a proper list", tail.Excerpt())
	}
	return nil
}

// isCode holds for the operators that people use around a game in a session.
// Any other is refused, since it may be a damaged move.
func isCode(name, written string) bool {
	switch name {
	case "TIME", "PROGN", "LET", "LET*", "MAPCAR", "MAP", "LOOP", "DOLIST", "LIST", "SETQ", "SETF", "PRINT", "PPRINT", "PRIN1",
		"DEFVAR", "DEFPARAMETER", "DEFUN", "LOAD", "COMPILE-FILE", "REQUIRE", "IN-PACKAGE", "USE-PACKAGE", "DRIBBLE", "QUIT", "EXIT":
		return true
	}
	return name != "" && strings.Contains(written, ":")
}

// code finds, without evaluating anything, the game that a form such as
// (time (progn (clear) (mapcar 'play '(:bgbg …)))) plays.
func (d *decoder) code(form lisp.Form) error {
	if operator(form) == "LIST" && isCardList(form) {
		return d.cards(form)
	}
	mapped, err := d.walk(form)
	if err != nil || !mapped || d.held.IsNil() {
		return err
	}
	if d.dealt && len(d.game.Moves) == 0 {
		d.game.Cards, d.dealt = nil, false // they were the echo of the same list
	}
	return d.cards(d.held)
}

// walk takes in the calls within code, and reports whether play is applied to
// cards that the call itself does not name.
func (d *decoder) walk(form lisp.Form) (mapped bool, err error) {
	var call [2]lisp.Form
	switch name := operator(form); {
	case form.Kind() == lisp.Symbol:
		return form.Name() == opPlay, nil
	case name == "DEFUN":
		return false, nil
	case name == opClear, name == opPlay && unpack(form, call[:]) && isCardWord(call[1]):
		return false, d.call(form)
	case isCardList(form) && (name == "LIST" || isCardWord(head(form))):
		d.held = form
		return false, nil
	}
	for item := range form.Items() {
		inside, err := d.walk(item)
		if err != nil {
			return false, err
		}
		mapped = mapped || inside
	}
	return mapped, nil
}

// readOrders reads the games of an input, in which every fault is the user's.
func readOrders(input *source.File) ([]Game, error) {
	games, err := ReadGames(input)
	if err != nil {
		return nil, err
	}
	if len(games) == 0 {
		return nil, errNoCards(input)
	}
	for _, game := range games {
		if len(game.Cards) == 0 {
			return nil, game.Pos.Errorf("found moves but no cards; expected a list of cards, such as (:bgbg :rbgb …)")
		}
		for i := range game.Cards {
			if err := checkUnplayed(game.Cards[:i], game.Cards[i]); err != nil {
				return nil, err
			}
		}
	}
	return games, nil
}

func errNoCards(input *source.File) error {
	return input.Start().Errorf("the file holds no cards; expected a list such as (:bgbg :rbgb …), or (clear) and (play :card)")
}

func checkUnplayed(played []Card, card Card) error {
	reverse := card.Reverse()
	for i, earlier := range played {
		switch earlier.Card {
		case card.Card:
			return card.Pos.Errorf("%s is given twice, as cards %d and %d; the deck has one of each", keyword(card.Card), i+1, len(played)+1)
		case reverse:
			return card.Pos.Errorf("%s is given twice, since card %d, %s, is the same card turned; the deck has one of each",
				keyword(card.Card), i+1, keyword(reverse))
		}
	}
	return nil
}

// order returns the game's cards without their places.
func (g Game) order() []continuo.Card {
	cards := make([]continuo.Card, len(g.Cards))
	for i, card := range g.Cards {
		cards[i] = card.Card
	}
	return cards
}
