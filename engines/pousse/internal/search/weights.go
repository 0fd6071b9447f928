package search

import (
	"embed"
	"encoding/binary"
	"fmt"

	"github.com/rejudge/rejudge/engines/pousse/internal/bitboard"
)

//go:generate go run ../tune -o weights

// Each file is a little-endian int16 for every pattern of one board size.
//
//go:embed weights/*.bin
var weightFiles embed.FS

// WeightsFile names the file that holds the weights for a board size.
func WeightsFile(size int) string { return fmt.Sprintf("%02d.bin", size) }

// TunedWeights returns the weights that self-play found for a board size.
func TunedWeights(size int) (*bitboard.Weights, error) {
	data, err := weightFiles.ReadFile("weights/" + WeightsFile(size))
	if err != nil {
		return nil, err
	}
	weights := new(bitboard.Weights)
	if _, err := binary.Decode(data, binary.LittleEndian, weights[:bitboard.Patterns(size)]); err != nil {
		return nil, fmt.Errorf("weights for size %d: %w", size, err)
	}
	return weights, nil
}
