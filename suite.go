// Package rejudge carries the conformance suite. The toolkit itself is in the
// packages below: formats reads and prints, engines holds the rules and the
// players, interop joins the two for each contest, and conformance checks
// answers against references.
package rejudge

import (
	"embed"
	"io/fs"
)

//go:embed testdata
var testdata embed.FS

// Suite returns the built-in cases, for package conformance/suite to replay.
func Suite() fs.FS {
	suite, _ := fs.Sub(testdata, "testdata") // fails only for a malformed name
	return suite
}
