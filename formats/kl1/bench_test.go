package kl1

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func BenchmarkRead(b *testing.B) {
	for name, element := range map[string]string{"pairs": "p(-1234,567)", "cards": "card(10,spades)", "operators": "a+b*1"} {
		text := "[" + strings.Repeat(element+",", 20_000) + "a]."
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				mustRead(b, text)
			}
		})
	}
}

func BenchmarkWrite(b *testing.B) {
	text := "[" + strings.Repeat("p(-1234,567),", 20_000) + "a]."
	term := mustRead(b, text)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		require.NoError(b, Write(io.Discard, term, Putt))
	}
}
