package trust

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/conformance/diff"
	"github.com/rejudge/rejudge/formats"
	"github.com/rejudge/rejudge/formats/source"
)

func addSpecimens(f *testing.F) {
	for _, s := range specimens() {
		texts := append(s.texts(), "")
		f.Add(texts[0], texts[1])
		f.Add("A title\n"+texts[0], strings.ToUpper(texts[1]))
	}
}

// FuzzVerify goes through recognition and titles to every game. Whatever --strict
// accepts must get the same result without it.
func FuzzVerify(f *testing.F) {
	addSpecimens(f)
	f.Fuzz(func(t *testing.T, first, second string) {
		// A few bytes can ask for any amount of Life.
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		h := hearing{files: []string{first, second}, memory: 64 << 20}
		if second == "" {
			h.files = h.files[:1]
		}
		lenient := h.hold(ctx)
		require.True(t, lenient.err != nil || len(lenient.reports) > 0, "neither a verdict nor an error")
		// To KL1 a Ctrl-Z or a CR is a space, and the kanji of ISO-2022-JP are ASCII.
		h.strict = true
		if strict := h.hold(ctx); strict.accepts() && !strings.ContainsAny(first+second, "\x00\x1a\x1b\r") {
			require.Equal(t, strict.result(), lenient.result(), "%v", lenient)
		}
	})
}

// FuzzDiff goes through the choice of syntax to fmt and diff.
func FuzzDiff(f *testing.F) {
	addSpecimens(f)
	f.Fuzz(func(t *testing.T, first, second string) {
		_ = formats.Reprint(io.Discard, source.FromString("first", first), "", "") // it need only end
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		want, got := diff.File{Name: "want", Bytes: []byte(first)}, diff.File{Name: "got", Bytes: []byte(second)}
		result, err := diff.Compare(ctx, want, got, diff.Options{})
		if ctx.Err() == nil {
			require.NoError(t, err)
			require.Equal(t, first == second, result.Outcome == diff.Identical)
		}
	})
}
