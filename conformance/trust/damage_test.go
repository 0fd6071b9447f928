package trust

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A trial is a true answer, the ways to damage it, and a plain judge of the
// result that shares no code with the product.
type trial struct {
	input   string // empty if the answer stands alone
	answer  answer
	damages []damage
	isTrue  func(answer) bool
}

type answer struct {
	text  string
	claim *int64
}

type damage struct {
	name string
	do   func() answer
}

func TestDamagedAnswers(t *testing.T) {
	const trials, repeats = 24, 7
	subjects := []struct {
		name     string
		newTrial func(dice) trial
	}{
		{"poker", pokerTrial},
		{"life", lifeTrial},
		{"pousse", pousseTrial},
		{"uva844", uvaTrial},
		{"continuo", continuoTrial},
	}
	total := 0
	for _, subject := range subjects {
		t.Run(subject.name, func(t *testing.T) {
			counts, ways := map[bool]int{}, 0
			for seed := range uint64(trials) {
				trial := subject.newTrial(dice{rand.New(rand.NewPCG(seed, 1997))})
				require.True(t, trial.isTrue(trial.answer), "the oracle doubts the undamaged answer")
				trial.check(t, "nothing", trial.answer)
				ways = len(trial.damages)
				for _, damage := range slices.Repeat(trial.damages, repeats) {
					if damaged := damage.do(); damaged != trial.answer {
						counts[trial.check(t, damage.name, damaged)]++
						total++
					}
				}
			}
			t.Logf("%d ways: %d false and rejected, %d still true and accepted", ways, counts[false], counts[true])
			assert.Greater(t, min(counts[false], counts[true]), trials, "one side of the test is hardly tried")
		})
	}
	t.Logf("%d damaged answers", total)
	assert.GreaterOrEqual(t, total, 10_000)
}

// check has the judge and the oracle agree, and returns whether the answer is true.
func (tr trial) check(t *testing.T, damage string, a answer) bool {
	h := hearing{files: []string{a.text}, claim: a.claim}
	if tr.input != "" {
		h.files = []string{tr.input, a.text}
	}
	got, isTrue := h.hold(t.Context()), tr.isTrue(a)
	assert.Equal(t, isTrue, got.accepts(), "damage: %s; true: %v; %v\n%s\n%s", damage, isTrue, got, tr.input, a.text)
	if tr.input != "" {
		assert.NoError(t, got.err, "damage to an answer must get a verdict: %s\n%s", damage, a.text)
	}
	return isTrue
}

type dice struct{ *rand.Rand }

func pick[T any](d dice, from []T) T { return from[d.IntN(len(from))] }

// nudge returns a small number other than 0.
func (d dice) nudge() int { return pick(d, []int{-4, -2, -1, -1, 1, 1, 2, 4}) }

// listDamages are those that suit any list, of cards, cells, moves or results.
func listDamages[T any](d dice, items []T, stranger func() T, write func([]T) answer) []damage {
	edit := func(name string, change func(list []T, i, j int) []T) damage {
		return damage{name, func() answer { return write(change(slices.Clone(items), d.IntN(len(items)), d.IntN(len(items)))) }}
	}
	return []damage{
		edit("one replaced", func(list []T, i, _ int) []T { list[i] = stranger(); return list }),
		edit("one copied over another", func(list []T, i, j int) []T { list[i] = list[j]; return list }),
		edit("one dropped", func(list []T, i, _ int) []T { return slices.Delete(list, i, i+1) }),
		edit("one repeated", func(list []T, i, _ int) []T { return slices.Insert(list, i, list[i]) }),
		edit("one inserted", func(list []T, i, _ int) []T { return slices.Insert(list, i, stranger()) }),
		edit("one appended", func(list []T, _, _ int) []T { return append(list, stranger()) }),
		edit("two swapped", func(list []T, i, j int) []T { list[i], list[j] = list[j], list[i]; return list }),
		edit("reversed", func(list []T, _, _ int) []T { slices.Reverse(list); return list }),
		edit("the last ones lost", func(list []T, i, _ int) []T { return list[:i] }),
	}
}

// textDamages are those that suit any file.
func textDamages(d dice, whole answer) []damage {
	edit := func(name string, change func(text string, i int) string) damage {
		return damage{name, func() answer { return answer{change(whole.text, d.IntN(len(whole.text))), whole.claim} }}
	}
	return []damage{
		edit("cut anywhere", func(text string, i int) string { return text[:i] }),
		edit("cut near the end", func(text string, i int) string { return text[:len(text)-1-i%5] }),
		edit("a byte lost", func(text string, i int) string { return text[:i] + text[i+1:] }),
		edit("a byte doubled", func(text string, i int) string { return text[:i+1] + text[i:] }),
		edit("a byte mistyped", func(text string, i int) string { return text[:i] + string(pick(d, []byte("0123456789z"))) + text[i+1:] }),
	}
}

func falseTotal(d dice, whole answer) damage {
	return damage{"a false total", func() answer { return answer{whole.text, new(*whole.claim + int64(d.nudge()))} }}
}

// number reads digits that a pattern has matched.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
