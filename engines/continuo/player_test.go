package continuo

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func allPlayers(order []Card) map[string]Player {
	return map[string]Player{
		"random":            Random(1),
		"greedy":            Greedy(),
		"fast":              Fast(),
		"best":              Best(Options{Work: 40}),
		"foresight":         Foresight(order, Options{Work: 1}),
		"hurried best":      Best(Options{Time: time.Nanosecond}),
		"hurried foresight": Foresight(order, Options{Time: time.Nanosecond}),
	}
}

// finish has player lay the cards on a table that is already in use.
func finish(t *testing.T, player Player, table *Table, cards []Card) {
	t.Helper()
	for _, c := range cards {
		at, err := player.Play(t.Context(), table, c)
		require.NoError(t, err)
		place(t, table, c, at)
	}
}

// plainGreedy tries every placement near the origin, in Greedy's stated order.
func plainGreedy(t *testing.T, table *Table, c Card) Placement {
	const far = 40
	var best Placement
	most := -1
	for y := int64(-far); y <= far; y++ {
		for x := int64(-far); x <= far; x++ {
			for _, at := range []Placement{{x, y, false}, {x, y, true}} {
				if table.check(c, at) != nil {
					break
				}
				if score := Score(place(t, table.Clone(), c, at)); score > most {
					best, most = at, score
				}
			}
		}
	}
	return best
}

func TestGreedyAgreesWithItsPlainTwin(t *testing.T) {
	var table Table
	for i, move := range play(t, Greedy(), Order(3)[:20]).Moves() {
		if i > 0 {
			require.Equal(t, plainGreedy(t, &table, move.Card), move.Placement, "move %d", i+1)
		}
		place(t, &table, move.Card, move.Placement)
	}
}

func TestLastCardTakesTheHighestScore(t *testing.T) {
	order := Order(4)
	table := play(t, Greedy(), order[:DeckSize-1])
	want := play(t, Greedy(), order).Total()
	for _, player := range []Player{Fast(), Best(Options{}), Foresight(order, Options{})} {
		ended := table.Clone()
		finish(t, player, ended, order[DeckSize-1:])
		assert.Equal(t, want, ended.Total())
	}
}

func TestPlayersCopeWithAnyLegalPosition(t *testing.T) {
	order := Order(5)
	line := func(n int, from, step Point) *Table {
		table := new(Table)
		for i, c := range order[:n] {
			place(t, table, c, Placement{X: from.X + int64(i)*step.X, Y: from.Y + int64(i)*step.Y})
		}
		return table
	}
	tables := []*Table{
		line(1, Point{MaxCoordinate, MaxCoordinate}, Point{}),
		line(1, Point{-MaxCoordinate, -MaxCoordinate}, Point{}),
		line(40, Point{}, Point{4, 3}),
		line(40, Point{}, Point{-4, 0}),
		line(41, Point{}, Point{-3, -4}),
		line(41, Point{7, 7}, Point{3, 4}),
		play(t, Random(2), order[:30]),
	}
	for name, player := range allPlayers(order) {
		t.Run(name, func(t *testing.T) {
			for _, table := range tables {
				finish(t, player, table.Clone(), order[table.Len():min(table.Len()+8, DeckSize)])
			}
		})
	}
}

func TestPlayersShareATable(t *testing.T) {
	order := Order(6)
	// Foresight is told a wrong order, with a card twice and one that is none.
	players := allPlayers(append(Order(7)[:9], Card{}, Order(7)[0]))
	var table Table
	for table.Len() < DeckSize {
		for _, player := range players {
			finish(t, player, &table, order[table.Len():min(table.Len()+1, DeckSize)])
		}
	}
}

func TestBestBuildsNothingForARival(t *testing.T) {
	order := Order(12)
	players := []Player{Best(Options{Work: 100}), Greedy()}
	var table Table
	for i := range order {
		finish(t, players[i%2], &table, order[i:i+1])
	}
	// The first card may lie either way round, which turns the whole game.
	want := new(Table)
	place(t, want, order[0], table.moves[0].Placement)
	finish(t, Greedy(), want, order[1:])
	assert.Equal(t, want.Moves(), table.Moves())
}

func TestPlayersRefuseWhatTheyCannotPlay(t *testing.T) {
	order := Order(8)
	table := play(t, Greedy(), order[:3])
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, player := range allPlayers(order) {
		_, err := player.Play(t.Context(), table, order[1].Reverse())
		require.ErrorContains(t, err, "already played, in move 2", name)
		_, err = player.Play(t.Context(), table, Card{})
		require.ErrorContains(t, err, "the zero Card", name)
		_, err = player.Play(cancelled, table, order[3])
		require.ErrorIs(t, err, context.Canceled, name)
	}
}

func TestCancellingEndsALongSearch(t *testing.T) {
	order := Order(9)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := PlayGame(ctx, Foresight(order, Options{Time: 24 * time.Hour}), order)
	require.ErrorIs(t, err, context.DeadlineExceeded)
}

// peeks reports whether a player's first moves ever depend on later cards.
func peeks(t *testing.T, seeds uint64, player func(order []Card) Player) bool {
	const start, more = 7, 7
	for seed := range seeds {
		order := Order(seed)
		one, other := order[:start+more], slices.Concat(order[:start], order[DeckSize-more:])
		if !slices.Equal(play(t, player(one), one).moves[:start], play(t, player(other), other).moves[:start]) {
			return true
		}
	}
	return false
}

func TestSameStartGetsSameFirstMoves(t *testing.T) {
	const seeds = 6
	assert.False(t, peeks(t, seeds, func([]Card) Player { return Fast() }))
	assert.False(t, peeks(t, seeds, func([]Card) Player { return Best(Options{Work: 100}) }))
	assert.True(t, peeks(t, seeds, func(order []Card) Player { return Foresight(order, Options{Work: 600}) }))
}

func TestFixedWorkRepeatsOnAnyNumberOfThreads(t *testing.T) {
	order := Order(11)[:8]
	one, many := Options{Work: 400, Threads: 1}, Options{Work: 400, Threads: 4}
	assert.Equal(t, play(t, Best(one), order), play(t, Best(many), order))
	assert.Equal(t, play(t, Foresight(order, one), order), play(t, Foresight(order, many), order))
}

func TestPlayersRankAsTheyShould(t *testing.T) {
	var totals [4]int
	for seed := range uint64(2) {
		order := Order(seed)
		for i, player := range []Player{Random(seed), Greedy(), Fast(), Foresight(order, Options{Work: 200})} {
			totals[i] += play(t, player, order).Total()
		}
	}
	assert.IsIncreasing(t, totals[:])
}

// BenchmarkGame reports each player's time and mean total, on one thread.
func BenchmarkGame(b *testing.B) {
	for _, kind := range []struct {
		name   string
		player func([]Card) Player
	}{
		{"greedy", func([]Card) Player { return Greedy() }},
		{"fast", func([]Card) Player { return Fast() }},
		{"best", func([]Card) Player { return Best(Options{Threads: 1}) }},
		{"foresight", func(order []Card) Player { return Foresight(order, Options{Threads: 1}) }},
	} {
		b.Run(kind.name, func(b *testing.B) {
			var games, points int
			for ; b.Loop(); games++ {
				order := Order(uint64(games))
				points += play(b, kind.player(order), order).Total()
			}
			b.ReportMetric(float64(points)/float64(games), "points/game")
		})
	}
}
