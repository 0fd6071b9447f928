package main

import "strings"

// examples lays out a command's examples, which a test runs.
func examples(lines ...string) string {
	return "Examples:\n\n  " + strings.Join(lines, "\n  ")
}
