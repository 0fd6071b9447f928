package main

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/interop"
)

// FuzzArguments covers the small parsers of the command line.
func FuzzArguments(f *testing.F) {
	for _, seed := range []string{"20s", "1.5", "2GiB", "1e6", "10^18", "builtin:best", `cmd:python3 "my entry.py"`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if d := new(duration); d.UnmarshalText([]byte(text)) == nil {
			require.Positive(t, int64(*d))
		}
		if b := new(byteSize); b.UnmarshalText([]byte(text)) == nil {
			require.Positive(t, int64(*b))
		}
		if c := new(count); c.UnmarshalText([]byte(text)) == nil {
			require.Positive(t, int(*c))
		}
		_ = new(generations).UnmarshalText([]byte(text)) // any value will do
		if entry, err := interop.ParseEntry(text); err == nil {
			require.True(t, entry.Path != "" || entry.Builtin != "" || len(entry.Command) > 0)
		}
	})
}
