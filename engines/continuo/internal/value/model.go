package value

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"io"
	"sync"

	"github.com/rejudge/rejudge/engines/continuo/internal/board"
	"github.com/rejudge/rejudge/engines/continuo/internal/splitmix"
)

// Model is all that is learnt, or a gradient with respect to it.
type Model struct {
	// Value estimates the points to come.
	Value Network
	// Guide guesses which moves Value will like. Only its fits are used.
	Guide Network
}

//go:embed weights.bin
var weights []byte

// Trained returns the model that the players use. It must not be changed.
var Trained = sync.OnceValue(func() *Model {
	model, err := Read(bytes.NewReader(weights))
	if err != nil {
		panic("continuo: the embedded weights do not fit the model: " + err.Error())
	}
	return model
})

// Untrained returns a model with small random weights, which plays by the
// scores on offer.
func Untrained(random *splitmix.Source) *Model {
	m := new(Model)
	scatter := func(from, to int, spread float32) {
		for row := from; row < to; row++ {
			for i := range width {
				m.Value[row][i] = spread * float32(random.Below(2001)-1000) / 1000
			}
		}
	}
	scatter(outcomeRows, mateRows, 0.05)
	scatter(mateRows, outputRows, 0.3)
	scatter(outputRows, marketRows, 0.01)
	m.Guide = m.Value
	const usualScore = 24
	for phase := range phases {
		m.Value[marketRows+phase] = Vector{cardWeight: 1.0 / marketUnit, biasWeight: -usualScore / doubling / marketUnit}
	}
	for left := range board.MaxCards + 1 {
		*m.Value.base(left) = float32(left) * (usualScore - 4) / baseUnit
	}
	return m
}

// Read reads a model that [Model.Write] wrote.
func Read(r io.Reader) (*Model, error) {
	m := new(Model)
	for _, network := range [...]*Network{&m.Value, &m.Guide} {
		// Row by row, the binary package has no need of slow reflection.
		for row := range network {
			if err := binary.Read(r, binary.LittleEndian, network[row][:]); err != nil {
				return nil, err
			}
		}
	}
	return m, nil
}

// Write writes the weights as little-endian floats.
func (m *Model) Write(w io.Writer) error {
	return binary.Write(w, binary.LittleEndian, m)
}
