package lisp

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/rejudge/rejudge/formats/source"
	"github.com/rejudge/rejudge/testdata/rig"
)

func strict(text string) *source.File {
	return source.New("in.lisp", strings.NewReader(text), source.Options{Strict: true})
}

func mustRead(t testing.TB, text string) Form {
	t.Helper()
	form, err := NewReader(strict(text)).Read()
	require.NoError(t, err, text)
	return form
}

func printed(t testing.TB, form Form, style Style) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, Write(&out, form, style))
	return out.String()
}

func TestRecordedForms(t *testing.T) {
	type record struct{ Input, Outcome, Prin1, Rest string }
	for _, want := range rig.Records[record](t, "lisp/forms.jsonl") {
		reader := NewReader(strict(want.Input))
		form, err := reader.Read()
		_, located := errors.AsType[*source.Error](err)
		switch want.Outcome {
		case "ok":
			require.NoError(t, err, want.Input)
			assert.Equal(t, want.Prin1, form.String(), want.Input)
			assert.Equal(t, want.Rest, string(reader.buf[reader.next:]), want.Input)
		case "error":
			assert.True(t, located || errors.Is(err, io.EOF), "%s gave %v, %v", want.Input, form, err)
		default:
			assert.True(t, err == nil || located, "%s gave %v", want.Input, err)
		}
	}
}

func TestRecordedWrapping(t *testing.T) {
	type record struct{ Input, SBCL, CLISP string }
	for _, want := range rig.Records[record](t, "lisp/wrapped.jsonl") {
		form := mustRead(t, want.Input)
		assert.Equal(t, want.Input, printed(t, form, Prin1))
		assert.Equal(t, want.SBCL, printed(t, form, SBCL))
		assert.Equal(t, want.SBCL, printed(t, form, ECL))
		assert.Equal(t, want.CLISP, printed(t, form, CLISP))
		assert.True(t, form.Equal(mustRead(t, want.CLISP)))
	}
}
