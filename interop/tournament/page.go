package tournament

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
	"github.com/rejudge/rejudge/interop/internal/crosstable"
	"github.com/rejudge/rejudge/interop/picture"
)

// Page returns the standings, the cross table of a round robin, and a replay of
// each game, which is drawn under ctx when the page is written.
func (r *Results) Page(ctx context.Context, game interop.Game) picture.Page {
	page := picture.Page{Title: "Tournament", Summary: strings.TrimSpace(r.headline())}
	var cross crosstable.Games
	for i := range r.Games {
		result := &r.Games[i]
		winner := -1
		if seat := result.winner(); seat != nil {
			winner = slices.Index(result.entries(), seat.Entry)
		}
		cross.Add(i, result.entries(), winner)
		page.Replays = append(page.Replays, r.replay(ctx, game, result))
	}
	standings := r.Standings()
	columns := r.columns(standings)
	table := picture.Table{Title: "Standings"}
	for _, column := range columns {
		table.Head = append(table.Head, column.title)
	}
	const nameColumn = 2 // after the rank and the number
	table.Head = slices.Insert(table.Head, nameColumn, "name")
	var order []int
	for _, s := range standings {
		var row []picture.Cell
		for _, column := range columns {
			row = append(row, picture.Cell{Text: column.cell(s)})
		}
		table.Rows, order = append(table.Rows, slices.Insert(row, nameColumn, cross.Link(s.Entry, s.Name))), append(order, s.Entry)
	}
	if page.Tables = []picture.Table{table}; r.Settings.Format == RoundRobin {
		page.Tables = append(page.Tables, cross.Tables(order)...)
	}
	return page
}

func (r *Results) replay(ctx context.Context, game interop.Game, result *Result) picture.Replay {
	replay := picture.Replay{Verdict: string(interop.OK), Reason: result.Ending, Notes: result.Notes}
	var names []string
	for i, seat := range result.Seats {
		if names = append(names, r.Settings.Entries[seat.Entry-1].Name); i < len(game.Seats) {
			names[i] += " (" + game.Seats[i] + ")"
		}
		if seat.Verdict != interop.OK {
			replay.Verdict = string(seat.Verdict)
		}
	}
	replay.Title = strings.Join(names, " against ")
	if replay.Verdict == string(interop.OK) && !result.Unfinished && result.Record != "" {
		replay.Reason = retell(ctx, game, result)
	}
	replay.Facts = []picture.Fact{{Name: "input", Value: result.Input.Name}}
	switch winner := result.winner(); {
	case winner == nil:
	case len(result.Seats) > 1:
		replay.Facts = append(replay.Facts, picture.Fact{Name: "winner", Value: r.Settings.Entries[winner.Entry-1].Name})
	case r.Settings.Format == Scored:
		replay.Facts = append(replay.Facts, picture.Fact{Name: "score", Value: strconv.FormatInt(winner.Points, 10)})
	}
	replay.Draw = func() (picture.Drawing, error) {
		if result.Record != "" {
			return game.Draw(ctx, source.FromString("the record", result.Record), nil, interop.Options{})
		}
		return game.Draw(ctx, source.FromString(result.Input.Name, result.Input.Text), source.FromString("the answer", result.Answer), interop.Options{})
	}
	return replay
}

// retell adds what verify says of a game's record to its ending, which in a
// contest's own words may be no more than "game ended normally".
func retell(ctx context.Context, game interop.Game, result *Result) string {
	if game.Show == nil {
		return result.Ending
	}
	page, err := game.Show(ctx, source.FromString("the record", result.Record), nil, interop.Options{})
	if err != nil || len(page.Replays) != 1 {
		return result.Ending // drawing the record will fail too, and say why
	}
	verified := page.Replays[0].Reason
	if outcome, _, _ := strings.Cut(result.Ending, ";"); strings.HasPrefix(verified, outcome) {
		return result.Ending
	}
	return result.Ending + ": " + verified
}
