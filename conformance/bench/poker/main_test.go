package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/testdata/rig"
)

func runBench(t *testing.T, args ...string) (string, error) {
	t.Helper()
	var out strings.Builder
	b := bench{out: &out}
	if _, err := kong.Must(&b).Parse(append(args, "--time=1h")); err != nil {
		return "", err
	}
	err := b.run(t.Context())
	return out.String(), err
}

func TestSmallRun(t *testing.T) {
	out, err := runBench(t, "--parts=random,bounds,players", "--deals=2", "--anneal=1ms", "--matches=1ms:2")
	require.NoError(t, err)
	assert.Contains(t, out, "| proved | 2 | all: met |")
	assert.Contains(t, out, "passed none of 2 optima")
	assert.Contains(t, out, "| 1ms | anneal97 |")

	_, err = runBench(t, "--matches=1ms")
	assert.ErrorContains(t, err, "write it as 1s:40")
}

func TestWrongOptimumFails(t *testing.T) {
	path := filepath.Join(t.TempDir(), "optima.tsv")
	table := strings.Replace(string(rig.Recorded(t, "poker/optima.tsv")), "332154", "332155", 1)
	require.NoError(t, os.WriteFile(path, []byte(table), 0o600))
	out, err := runBench(t, "--parts=recorded", "--optima", path)
	assert.Contains(t, out, "| 1 | 2922218 |")
	assert.EqualError(t, err, "recorded: deal 2: proved 332154, but 332155 is recorded")
}

func TestCraftedDealsAreValid(t *testing.T) {
	for _, crafted := range craftedDeals {
		_, err := dealOfSuits(crafted.suits)
		assert.NoError(t, err, crafted.name)
	}
}

func TestPercentile(t *testing.T) {
	times := []time.Duration{5, 1, 4, 2, 3}
	assert.EqualValues(t, 3, percentile(times, 50))
	assert.EqualValues(t, 5, percentile(times, 100))
}
