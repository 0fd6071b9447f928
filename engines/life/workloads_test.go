package life

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/testdata/rig"
)

const (
	gliderRLE = "bo$2bo$3o"
	gunRLE    = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o"
)

// A workload is one of the benchmark suite's, whose answers were recorded from
// Golly and lifelib.
type workload struct {
	name        string
	generations uint64
	strips      func() []Strip
	engines     []Engine // that finish it quickly
}

func workloads() []workload {
	pattern := func(rle string, at int64) func() []Strip { return func() []Strip { return fromRLE(rle, at, at) } }
	square := func(width int64, seed splitmix) func() []Strip { return func() []Strip { return soup(width, seed) } }
	both, hash, tiles := []Engine{Auto, Tiles, Hash}, []Engine{Auto, Hash}, []Engine{Auto, Tiles}
	return []workload{
		{"rpent", 1103, pattern("b2o$2o$bo", 0), both},
		{"acorn", 5206, pattern("bo$3bo$2o2b3o", 0), both},
		{"lidka", 30000, pattern("bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o", 0), both},
		{"gun", 1000000, pattern(gunRLE, 0), hash},
		{"switch", 1000000, pattern("6bo$4bob2o$4bobo$4bo$2bo$obo", 0), hash},
		{"glider", 4000000, pattern(gliderRLE, -500000), both},
		{"soup256", 10000, square(256, 1), both},
		{"soup256long", 1000000, square(256, 1), both},
		{"soup1024", 5000, square(1024, 2), tiles},
		{"soup4096", 200, square(4096, 3), tiles},
		{"scatter", 2000, func() []Strip { return scatter(1000, 4) }, tiles},
	}
}

type splitmix uint64

func (s *splitmix) next() uint64 {
	*s += 0x9E3779B97F4A7C15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

func fromRLE(body string, left, y int64) []Strip {
	var strips []Strip
	x, count := left, int64(0)
	for _, c := range body {
		if c >= '0' && c <= '9' {
			count = 10*count + int64(c-'0')
			continue
		}
		run := max(count, 1)
		if c == 'o' {
			strips = append(strips, Strip{x, y, 1<<run - 1})
		}
		if x, count = x+run, 0; c == '$' {
			x, y = left, y+run
		}
	}
	return strips
}

func soup(width int64, random splitmix) []Strip {
	var strips []Strip
	for y := -width / 2; y < width/2; y++ {
		for x := -width / 2; x < width/2; x += 64 {
			strips = append(strips, Strip{x, y, random.next()})
		}
	}
	return strips
}

func scatter(count int, random splitmix) []Strip {
	const reach = 1<<20 - 1<<13
	var strips []Strip
	for range count {
		x, y := int64(random.next()%(2*reach))-reach, int64(random.next()%(2*reach))-reach
		for row := range int64(16) {
			strips = append(strips, Strip{x, y + row, random.next() & 0xFFFF})
		}
	}
	return strips
}

func load(t testing.TB, strips []Strip) *Universe {
	t.Helper()
	u := New()
	for _, s := range strips {
		if err := u.Add(s); err != nil {
			require.NoError(t, err)
		}
	}
	return u
}

// contestHash hashes the pattern as the contest would print it.
func contestHash(u *Universe) string {
	text, separator := []byte("["), ""
	for c := range u.Cells() {
		text = strconv.AppendInt(append(append(text, separator...), "p("...), c.X, 10)
		text = strconv.AppendInt(append(text, ','), c.Y, 10)
		text, separator = append(text, ')'), ","
	}
	return fmt.Sprintf("%x", sha256.Sum256(append(text, "].\n"...)))
}

func TestWorkloadsMatchRecordedAnswers(t *testing.T) {
	recorded := map[string][]string{}
	for line := range strings.Lines(string(rig.Recorded(t, "life/expected.tsv"))) {
		fields := strings.Fields(line)
		recorded[fields[0]] = fields
	}
	for _, w := range workloads() {
		start := load(t, w.strips())
		for _, engine := range w.engines {
			t.Run(w.name+"/"+engine.String(), func(t *testing.T) {
				u := start.Clone()
				require.NoError(t, u.Advance(t.Context(), w.generations, Options{Engine: engine}))
				assert.Equal(t, recorded[w.name][2], u.Population().String())
				assert.Equal(t, recorded[w.name][3], contestHash(u))
			})
		}
	}
}

// BenchmarkAdvance times the engines alone. Run it with -cpu 1,2 to compare
// numbers of threads.
func BenchmarkAdvance(b *testing.B) {
	tenfold := workload{"scatter10", 2000, func() []Strip { return scatter(10000, 4) }, []Engine{Auto, Tiles}}
	for _, w := range append(workloads(), tenfold) {
		for _, engine := range w.engines {
			b.Run(w.name+"/"+engine.String(), func(b *testing.B) {
				strips := w.strips()
				for range b.N {
					b.StopTimer()
					u := load(b, strips)
					b.StartTimer()
					require.NoError(b, u.Advance(b.Context(), w.generations, Options{Engine: engine}))
				}
			})
		}
	}
}
