// Package release reads upstream version numbers and knows the newest verified release of each tool.
package release

import (
	"strconv"
	"strings"
)

// Version is a release number, packed so that <, == and > compare releases.
type Version uint64

// Unnamed stands for a release that the caller did not name. It is below every real one.
const Unnamed Version = 0

const (
	partBits = 21
	maxPart  = 1<<partBits - 1
	namedBit = 1 << 63 // keeps 0.0.0 apart from Unnamed
)

// Of returns the release major.minor.patch.
func Of(major, minor, patch uint64) Version {
	return Version(namedBit | min(major, maxPart)<<(2*partBits) | min(minor, maxPart)<<partBits | min(patch, maxPart))
}

// Named reports whether v is a release at all.
func (v Version) Named() bool { return v != Unnamed }

// Before reports whether v is named and older than other.
func (v Version) Before(other Version) bool { return v.Named() && v < other }

// Within reports whether first ≤ v < fixed.
func (v Version) Within(first, fixed Version) bool { return first <= v && v < fixed }

func (v Version) String() string {
	if !v.Named() {
		return ""
	}
	text := make([]byte, 0, 16)
	text = append(strconv.AppendUint(text, uint64(v>>(2*partBits)&maxPart), 10), '.')
	text = append(strconv.AppendUint(text, uint64(v>>partBits&maxPart), 10), '.')
	return string(strconv.AppendUint(text, uint64(v&maxPart), 10))
}

// Numbers reads "[v]MAJOR[.MINOR[.PATCH]]" and says how many numbers there were; 0 if text is anything else.
func Numbers(text string) (Version, int) {
	var parts [3]uint64
	count := 0
	for digits := range strings.SplitSeq(strings.TrimPrefix(text, "v"), ".") {
		if count == len(parts) || digits == "" {
			return Unnamed, 0
		}
		for _, digit := range digits {
			if digit < '0' || digit > '9' {
				return Unnamed, 0
			}
			parts[count] = min(parts[count]*10+uint64(digit-'0'), maxPart)
		}
		count++
	}
	return Of(parts[0], parts[1], parts[2]), count
}
