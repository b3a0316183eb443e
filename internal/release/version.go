// Package release knows upstream tools by their releases: what each does, and the newest that was verified.
package release

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Version is a release number. Its zero stands for a release that the caller did not name.
//
// A decision never orders releases: it asks whether one has a Behaviour, which keeps every boundary in the tables.
type Version struct {
	parts [3]uint32
	named bool
	// lacksPatch is true if the version stands for a whole minor release.
	lacksPatch bool
}

// Compare orders releases, for the way from one to another. The linter keeps it out of the decisions.
func Compare(a, b Version) int { return cmp.Or(a.compare(b), cmp.Compare(a.String(), b.String())) }

// IsBefore reports whether one release is older than another. A whole minor release is neither before nor after its
// own patch releases.
func IsBefore(a, b Version) bool {
	isSameMinor := (a.lacksPatch || b.lacksPatch) && a.Minor() == b.Minor()
	return !isSameMinor && a.compare(b) < 0
}

// IsExact reports whether v is one release, and not a whole minor one.
func (v Version) IsExact() bool { return v.named && !v.lacksPatch }

// Named reports whether v is a release at all.
func (v Version) Named() bool { return v.named }

func (v Version) compare(other Version) int { return slices.Compare(v.parts[:], other.parts[:]) }

// isBefore is compare for Behaviour.In, which each decision asks a dozen times. It is small enough to be inlined.
func (v *Version) isBefore(other *Version) bool {
	for i, part := range &v.parts {
		if part != other.parts[i] {
			return part < other.parts[i]
		}
	}
	return false
}

func (v Version) String() string {
	switch {
	case !v.named:
		return ""
	case v.lacksPatch:
		return v.Minor()
	default:
		return joinNumbers(v.parts[:])
	}
}

// Minor is the release without its patch number.
func (v Version) Minor() string { return joinNumbers(v.parts[:2]) }

func joinNumbers(numbers []uint32) string {
	text := make([]byte, 0, 32)
	for _, number := range numbers {
		text = append(strconv.AppendUint(text, uint64(number), 10), '.')
	}
	return string(text[:len(text)-1])
}

// previous names the releases just before v, as in "1.34.2", "1.35.x" and "5.x".
func (v Version) previous() string {
	switch {
	case v.parts[2] > 0:
		return fmt.Sprintf("%s.%d", v.Minor(), v.parts[2]-1)
	case v.parts[1] > 0:
		return fmt.Sprintf("%d.%d.x", v.parts[0], v.parts[1]-1)
	default:
		return fmt.Sprintf("%d.x", v.parts[0]-1)
	}
}

// ParsePartial reads "[v]MAJOR[.MINOR[.PATCH]]" and says how many numbers there were; 0 if text is anything else.
func ParsePartial(text string) (Version, int) {
	v := Version{named: true}
	count := 0
	for digits := range strings.SplitSeq(strings.TrimPrefix(text, "v"), ".") {
		if count == len(v.parts) || digits == "" || strings.ContainsFunc(digits, isNotDigit) {
			return Version{}, 0
		}
		number, _ := strconv.ParseUint(digits, 10, 32) // out of range, it gives the largest number
		v.parts[count] = uint32(min(number, math.MaxInt32))
		count++
	}
	return v, count
}

func isNotDigit(r rune) bool { return r < '0' || r > '9' }

// MustParse reads a release that a table states.
func MustParse(text string) Version {
	v, count := ParsePartial(text)
	if count != len(v.parts) {
		panic("release: a table holds the malformed release " + text)
	}
	return v
}

// MustParseAll is MustParse for a list.
func MustParseAll(texts ...string) []Version {
	versions := make([]Version, len(texts))
	for i, text := range texts {
		versions[i] = MustParse(text)
	}
	return versions
}
