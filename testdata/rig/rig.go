// Package rig finds what this project's tests need: recorded data, peer
// programs, and material that may not be shipped. It is not part of the API.
package rig

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// Root returns the top folder of the checkout.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	require.NoError(t, err)
	for {
		if _, err := os.Stat(filepath.Join(dir, "testdata", "recorded")); err == nil {
			return dir
		}
		parent := filepath.Dir(dir)
		require.NotEqual(t, dir, parent, "the test runs outside the checkout")
		dir = parent
	}
}

// Recorded returns a file of testdata/recorded, such as "poker/optima.tsv".
func Recorded(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(Root(t), "testdata", "recorded", name))
	require.NoError(t, err)
	return data
}

// Records decodes a JSON Lines file of testdata/recorded.
func Records[T any](t testing.TB, name string) []T {
	t.Helper()
	var records []T
	for line := range bytes.Lines(Recorded(t, name)) {
		var record T
		require.NoError(t, json.Unmarshal(line, &record), "%s: %s", name, line)
		records = append(records, record)
	}
	require.NotEmpty(t, records, name)
	return records
}

// Shared returns the path of a file in the folder "shared" beside the
// checkout, which holds what has no licence to be shipped. The test is skipped
// where the file is absent.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs ../shared/%s, which is not shipped", name)
	}
	return path
}

// Peer returns the path of a program from a Debian package. Without it the
// test is skipped, except in CI, where a skip would hide a broken set-up.
func Peer(t testing.TB, program, debianPackage string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil && os.Getenv("CI") != "" {
		t.Fatalf("CI needs %s: install the Debian package %s", program, debianPackage)
	}
	if err != nil {
		t.Skipf("needs %s (Debian package %s)", program, debianPackage)
	}
	return path
}
