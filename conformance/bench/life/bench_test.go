package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/interop"
	"github.com/rejudge/rejudge/interop/klic97"
	"github.com/rejudge/rejudge/testdata/rig"
)

func expectedFile(t *testing.T) string {
	return filepath.Join(rig.Root(t), "testdata", "recorded", "life", "expected.tsv")
}

// The hashes are of answers on which Golly and lifelib agree.
func TestWorkloadsGiveTheRecordedAnswers(t *testing.T) {
	all, err := chooseWorkloads(nil, expectedFile(t))
	require.NoError(t, err)
	require.Len(t, all, 11)
	for _, w := range all {
		t.Run(w.name, func(t *testing.T) {
			var input bytes.Buffer
			require.NoError(t, w.sow.writeRLE(&input))
			hash := sha256.New()
			require.NoError(t, klic97.Life().Run(t.Context(), source.New(w.name, &input, source.Options{}), hash, interop.Options{Generations: &w.generations}))
			assert.Equal(t, w.hash, fmt.Sprintf("%x", hash.Sum(nil)))
		})
	}
}

func TestBadSettings(t *testing.T) {
	_, err := chooseWorkloads([]string{"soup"}, expectedFile(t))
	require.ErrorContains(t, err, `no workload "soup"`)
	_, err = parsePeers(settings{Peer: []string{"other=prog {in} {generations}"}})
	require.ErrorContains(t, err, "either {rle} or {mc}")
}

func TestReport(t *testing.T) {
	peers, err := parsePeers(settings{Peer: []string{"p=a {in} {rle}", "p=b {in} {mc}"}})
	require.NoError(t, err)
	b := bench{settings: settings{Repeat: 2, Threads: 2, Cap: time.Second}, peers: peers}
	took := func(c command, ms ...time.Duration) *trial {
		result := &trial{command: c, cutOff: len(ms) == 0}
		for _, m := range ms {
			result.times = append(result.times, m*time.Millisecond)
		}
		return result
	}
	auto, tiles, hash := command{label: "auto"}, command{label: "tiles"}, command{label: "hash"}
	made := func(name, format string, peers ...*trial) row {
		return row{
			workload: workload{name: name, heavy: true}, peers: peers, format: format,
			auto:   map[string]*trial{"rle": took(auto, 10, 30), "mc": took(auto, 40, 40)},
			single: took(auto, 50, 50), tiles: took(tiles, 10, 10), hash: took(hash),
		}
	}
	var out strings.Builder
	b.report(&out, []row{
		made("one", "rle", took(peers[0], 160, 160), took(peers[1])),
		made("two", "mc", took(peers[0], 900), took(peers[1], 20, 20)),
	})
	for _, line := range []string{
		"| one | 160 | >1000 | 20.0 | 40.0 | 8.00× |",
		"| two | ~900 | 20.0 | 20.0 | 40.0 | 0.50× |",
		"the geometric mean on one, two is 2.0×.",
		"furthest behind p on two, by 20.0 ms.",
		"| two | mc | 40.0 | 50.0 | 10.0 | >1000 | 4.00× | auto, tiles |",
	} {
		assert.Contains(t, out.String(), line)
	}
}
