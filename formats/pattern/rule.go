package pattern

import (
	"strings"

	"github.com/rejudge/rejudge/formats/source"
)

// checkRule refuses anything but a spelling of B3/S23 on the unbounded plane.
func checkRule(at source.Pos, text []byte) error {
	name := strings.TrimSpace(string(text))
	rule, grid, _ := strings.Cut(name, ":")
	switch strings.ToLower(strings.NewReplacer(" ", "", "_", "/", "32", "23").Replace(rule)) {
	case "", "b3/s23", "b3s23", "s23/b3", "s23b3", "23/3", "life", "conway":
	default:
		return at.Errorf("the rule is %s, but only Conway's Life, B3/S23, is supported", source.Excerpt(name))
	}
	if grid != "" {
		return at.Errorf("the rule %s asks for a bounded grid (%s), but only the unbounded plane is supported",
			source.Excerpt(name), gridName(grid))
	}
	return nil
}

// gridName spells out Golly's letter for a topology.
func gridName(grid string) string {
	switch strings.ToUpper(grid[:1]) {
	case "T":
		return "a torus"
	case "K":
		return "a Klein bottle"
	case "C":
		return "a cross-surface"
	case "S":
		return "a sphere"
	case "P":
		return "a finite plane"
	}
	return "of an unknown kind"
}
