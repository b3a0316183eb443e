package disruption

// Ordering the versions in manifests, which may lack their last numbers.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var dottedNumbers = regexp.MustCompile(`^v?(\d{1,9}(?:\.\d{1,9}){0,3})(?:$|[-+])`)

// numbersOf returns nil for a text that is no version.
func numbersOf(version string) []int {
	match := dottedNumbers.FindStringSubmatch(version)
	if match == nil {
		return nil
	}
	var numbers []int
	for digits := range strings.SplitSeq(match[1], ".") {
		number, _ := strconv.Atoi(digits) // the pattern lets only small numbers through
		numbers = append(numbers, number)
	}
	return numbers
}

// isOlder compares the numbers that both versions have, so "1.32" is neither older nor newer than its patches.
func isOlder(version, than string) bool {
	a := numbersOf(version)
	b := numbersOf(than)
	shared := min(len(a), len(b))
	return slices.Compare(a[:shared], b[:shared]) < 0
}
