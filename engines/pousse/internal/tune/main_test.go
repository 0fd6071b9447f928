package main

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/engines/pousse/internal/search"
)

// The smallest size stands for all: any change to the search or to the learning
// shows in its weights.
func TestReproducesTheEmbeddedWeights(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, run(dir, defaultSeed, []string{"4"}))
	got, err := os.ReadFile(filepath.Join(dir, search.WeightsFile(4)))
	require.NoError(t, err)
	want, err := os.ReadFile(filepath.Join("..", "search", "weights", search.WeightsFile(4)))
	require.NoError(t, err)
	assert.Equal(t, want, got, "run go generate ./engines/pousse/...")
}

func TestRefusesBadSizes(t *testing.T) {
	for _, arg := range []string{"3", "21", "six"} {
		assert.ErrorContains(t, run(t.TempDir(), defaultSeed, []string{arg}), "use 4 to 20")
	}
}

func TestExpectationIsNearlyTanh(t *testing.T) {
	for x := -20.0; x <= 20; x += 0.25 {
		assert.InDelta(t, math.Tanh(x/2), expectation(x), 0.003)
	}
}
