package ilc07

import (
	"io"
	"strings"

	"github.com/rejudge/rejudge/engines/continuo"
	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
)

func generate(out io.Writer, opt interop.Options) error {
	_, err := io.WriteString(out, orderText(continuo.Order(opt.Seed)))
	return err
}

// split gives each order of a file a text of its own.
func split(input *source.File) ([]string, error) {
	games, err := readOrders(input)
	if err != nil {
		return nil, err
	}
	texts := make([]string, len(games))
	for i, game := range games {
		texts[i] = orderText(game.order())
	}
	return texts, nil
}

// orderText is the list of keywords as prin1 prints it, and a newline.
func orderText(order []continuo.Card) string {
	cards := make([]string, len(order))
	for i, card := range order {
		cards[i] = strings.ToUpper(keyword(card))
	}
	return "(" + strings.Join(cards, " ") + ")\n"
}
