// Package trust holds only tests: those that put the judge itself on trial, over
// all games at once. They give it files as people really have them, files past
// its limits, and true answers that have been damaged.
package trust
