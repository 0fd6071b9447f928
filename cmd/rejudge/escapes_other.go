//go:build !windows

package main

import "os"

// allowEscapes reports whether a terminal obeys escape sequences, as here all do.
func allowEscapes(*os.File) bool { return true }
