// Package phrase writes amounts as a person does.
package phrase

import (
	"strconv"
	"strings"
	"time"
)

var withoutZeroUnits = strings.NewReplacer("h0m0s", "h", "m0s", "m", "h0m", "h")

// Duration leaves out the units that are zero, as in "10m". Go still parses it.
func Duration(d time.Duration) string {
	return withoutZeroUnits.Replace(d.String())
}

// Count takes a noun whose plural ends in an added s.
func Count(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(count) + " " + noun + "s"
}
