package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// allowEscapes asks a console to obey escape sequences, and reports whether it will.
func allowEscapes(terminal *os.File) bool {
	handle := windows.Handle(terminal.Fd())
	var mode uint32
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
