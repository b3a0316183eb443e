// Package spelling suggests the name that a misspelt one stands for.
package spelling

import "strings"

// Nearest returns the known name that a misspelt one most likely stands for, or "" if none is close.
func Nearest(misspelt string, known []string) string {
	const longestName = 100
	if len(misspelt) > longestName {
		return ""
	}
	misspelt = strings.ToLower(misspelt)
	best, bestDistance := "", len(misspelt)/3+2
	for _, name := range known {
		if d := editDistance(misspelt, strings.ToLower(name)); d < bestDistance {
			best, bestDistance = name, d
		}
	}
	return best
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
