// Package english words the contests' messages.
package english

import "fmt"

// Count gives a number with its noun: "1 card", "2 cards".
func Count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
