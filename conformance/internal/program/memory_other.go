//go:build !unix

package program

import "os"

// PeakMemory returns 0, as it is not known on this system.
func PeakMemory(*os.ProcessState) int64 { return 0 }
