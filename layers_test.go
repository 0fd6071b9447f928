package rejudge

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestImportsRunOneWay holds the layers apart, in tests too and on every platform.
func TestImportsRunOneWay(t *testing.T) {
	const module = "github.com/rejudge/rejudge/"
	mayImport := map[string][]string{
		"cmd":         {"conformance", "interop", "formats", "engines"},
		"conformance": {"interop", "formats", "engines"},
		"interop":     {"formats", "engines"},
		"formats":     {},
		"engines":     {},
	}
	for layer, below := range mayImport {
		files := 0
		err := filepath.WalkDir(layer, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" {
				return err
			}
			files++
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
			if err != nil {
				return err
			}
			for _, spec := range file.Imports {
				target, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module)
				top, _, _ := strings.Cut(target, "/")
				testRig := top == "testdata" && strings.HasSuffix(path, "_test.go")
				assert.True(t, !ours || testRig || top == layer || slices.Contains(below, top), "%s imports %s", path, target)
			}
			return nil
		})
		require.NoError(t, err)
		assert.Positive(t, files, layer)
	}
}
