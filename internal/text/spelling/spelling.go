// Package spelling suggests the name that a misspelt one stands for.
package spelling

import (
	"strings"

	"github.com/agext/levenshtein"
)

// Nearest returns the known name that a misspelt one most likely stands for, or "" if none is close.
func Nearest(misspelt string, known []string) string {
	const longestName = 100
	if len(misspelt) > longestName {
		return ""
	}
	misspelt = strings.ToLower(misspelt)
	best := ""
	bestDistance := len(misspelt)/3 + 2
	for _, name := range known {
		if d := levenshtein.Distance(misspelt, strings.ToLower(name), nil); d < bestDistance {
			best = name
			bestDistance = d
		}
	}
	return best
}

// IsSlip reports whether a text is the name, but for letter case and a slip of the hand: two edits, or one in a short
// name.
func IsSlip(text, name string) bool {
	allowed := min((len(name)+3)/5, 2)
	if len(text) < len(name)-allowed || len(text) > len(name)+allowed {
		return false
	}
	return levenshtein.Distance(strings.ToLower(text), strings.ToLower(name), nil) <= allowed
}
