package main

import (
	"math"

	"github.com/rejudge/rejudge/engines/continuo/internal/value"
)

// adam is Kingma and Ba's optimiser. It leaves alone the rows that a batch did
// not use, which are most of them.
type adam struct {
	// floor keeps the steps small where the gradient has been next to nothing.
	floor        float32
	mean, square value.Network
	// weight is, for each row, the sum of the weights in its average of squares.
	weight [len(value.Network{})]float32
}

// step moves the network against the gradient gathered, and clears that.
func (a *adam) step(network, gradient *value.Network, rate float32) {
	const (
		meanRate   = 0.1
		squareRate = 0.002
	)
	for row := range network {
		if gradient[row] == (value.Vector{}) {
			continue
		}
		mean, square := &a.mean[row], &a.square[row]
		a.weight[row] += squareRate * (1 - a.weight[row])
		for i, slope := range &gradient[row] {
			mean[i] += meanRate * (slope - mean[i])
			square[i] += squareRate * (slope*slope - square[i])
			spread := float32(math.Sqrt(float64(square[i] / a.weight[row])))
			network[row][i] -= rate * mean[i] / (spread + a.floor)
		}
		gradient[row] = value.Vector{}
	}
}
