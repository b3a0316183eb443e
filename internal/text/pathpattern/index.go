package pathpattern

// Finding the few patterns that fit a path among thousands, without trying each.

import (
	"path"
	"slices"
	"strings"
)

// Index holds patterns by a key: plain text with which some part of every fitting path begins.
type Index struct {
	patterns []string
	// byKey holds positions in patterns. The key of a pattern that has no such text is "".
	byKey map[string][]int
}

// NewIndex gives each pattern the key that the fewest others have.
func NewIndex(patterns []string) *Index {
	counts := map[string]int{}
	for _, pattern := range patterns {
		for _, key := range keysOf(pattern) {
			counts[key]++
		}
	}
	index := &Index{patterns: patterns, byKey: map[string][]int{}}
	for position, pattern := range patterns {
		key := ""
		if keys := keysOf(pattern); len(keys) > 0 {
			key = slices.MinFunc(keys, func(a, b string) int { return counts[a] - counts[b] })
		}
		index.byKey[key] = append(index.byKey[key], position)
	}
	return index
}

// keysOf returns the plain start of each part. It stops at a bracket, a brace or a backslash, which may hide a slash.
func keysOf(pattern string) []string {
	var keys []string
	for part := range strings.SplitSeq(before(Clean(pattern), `{[\`), "/") {
		if key := before(part, "*?"); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// before returns the text up to the first of some characters.
func before(text, characters string) string {
	if end := strings.IndexAny(text, characters); end >= 0 {
		return text[:end]
	}
	return text
}

// Fitting returns the positions of the patterns that fit a path, in their order. A nil Index has none.
func (x *Index) Fitting(name string) []int {
	if x == nil {
		return nil
	}
	positions := slices.Clone(x.byKey[""])
	for part := range strings.SplitSeq(path.Clean(name), "/") {
		for length := 1; length <= len(part); length++ {
			positions = append(positions, x.byKey[part[:length]]...)
		}
	}
	slices.Sort(positions)
	isMiss := func(position int) bool { return !Fits(x.patterns[position], name) }
	return slices.DeleteFunc(slices.Compact(positions), isMiss)
}

// FittingAny returns those of the patterns that fit at least one of the paths.
func FittingAny(patterns, names []string) map[string]bool {
	distinct := slices.Compact(slices.Sorted(slices.Values(patterns)))
	index := NewIndex(distinct)
	fitting := map[string]bool{}
	for _, name := range names {
		if len(fitting) == len(distinct) {
			break
		}
		for _, position := range index.Fitting(name) {
			fitting[distinct[position]] = true
		}
	}
	return fitting
}
