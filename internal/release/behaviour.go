package release

import (
	"slices"
	"strings"
)

// Range is the releases from one, up to but without another. An end that is not named is open.
type Range struct{ from, until Version }

// First is the first release of the range; not named if it has no start.
func (r Range) First() Version { return r.from }

func (r *Range) holds(v *Version) bool {
	return v.named && !v.isBefore(&r.from) && (!r.until.named || v.isBefore(&r.until))
}

func (r Range) String() string {
	switch {
	case !r.until.named:
		return "from " + r.from.String()
	case !r.from.named:
		return "before " + r.until.String()
	case r.from.String() == r.until.previous():
		return r.from.String()
	default:
		return r.from.String() + " to " + r.until.previous()
	}
}

// Behaviour is something that some releases of a tool do.
type Behaviour struct {
	// Name is what code looks it up by.
	Name string
	// Does continues a sentence that begins with the release.
	Does string
	// Evidence says how that is known: observed, read or unconfirmed.
	Evidence string
	// IsDefect is true if the tool's makers would call it a bug.
	IsDefect bool
	// Requires is the constraint that these releases of a module put on its provider, if that is the behaviour.
	Requires string

	tool   *Tool
	ranges []Range // in order
	// providerLimit is the release in Requires.
	providerLimit Version
}

// In reports whether v is a named release that has the behaviour.
func (b *Behaviour) In(v Version) bool {
	for i := range b.ranges {
		if b.ranges[i].holds(&v) {
			return true
		}
	}
	return false
}

// MayBeIn is In, but true for a release that was not named.
func (b *Behaviour) MayBeIn(v Version) bool { return !v.named || b.In(v) }

// MissingFrom reports whether v is a named release that lacks the behaviour.
func (b *Behaviour) MissingFrom(v Version) bool { return !b.MayBeIn(v) }

// First is the first release with the behaviour.
func (b *Behaviour) First() Version { return b.ranges[0].from }

// LastRange is the latest stretch of releases with the behaviour.
func (b *Behaviour) LastRange() Range { return b.ranges[len(b.ranges)-1] }

// End is the release from which none has the behaviour; not named if the newest has it.
func (b *Behaviour) End() Version { return b.LastRange().until }

// Last names the last releases with a behaviour that has ended, as in "1.35.x".
func (b *Behaviour) Last() string { return b.End().previous() }

// AddedIn names the releases to upgrade to for the behaviour, as in "5.44.0, or 6.2.0 or later".
func (b *Behaviour) AddedIn() string {
	return b.join(", or ", func(r Range) string { return r.from.String() }) + " or later"
}

// FixedIn names the releases to upgrade to for the end of the behaviour, as in "1.34.3, or 1.35.1 or later".
func (b *Behaviour) FixedIn() string {
	return b.join(", or ", func(r Range) string { return r.until.String() }) + " or later"
}

// FixedAfter is FixedIn without the releases that are older than v, so that nobody is told to go back.
func (b *Behaviour) FixedAfter(v Version) string { return b.after(v).FixedIn() }

// AddedAfter is AddedIn without the releases that are older than v.
func (b *Behaviour) AddedAfter(v Version) string { return b.after(v).AddedIn() }

// NextEnd is the nearest release after v that no longer has the behaviour.
func (b *Behaviour) NextEnd(v Version) Version { return b.after(v).ranges[0].until }

// NextStart is the nearest release after v that has the behaviour.
func (b *Behaviour) NextStart(v Version) Version { return b.after(v).First() }

// Forbids reports whether the releases of a module that have this behaviour rule out a release of their provider.
func (b *Behaviour) Forbids(provider Version) bool {
	return b.providerLimit.named && provider.compare(b.providerLimit) >= 0
}

// after is the behaviour without the ranges that end at v or before it.
func (b *Behaviour) after(v Version) *Behaviour {
	rest := *b
	for len(rest.ranges) > 1 && v.compare(rest.ranges[0].until) >= 0 {
		rest.ranges = rest.ranges[1:]
	}
	return &rest
}

// String names the releases with the behaviour, as in "1.31.0 to 1.34.2, and 1.35.0".
func (b *Behaviour) String() string { return b.join(", and ", Range.String) }

func (b *Behaviour) join(separator string, name func(Range) string) string {
	names := make([]string, len(b.ranges))
	for i, r := range b.ranges {
		names[i] = name(r)
	}
	return strings.Join(names, separator)
}

// Describe says all that is declared, in sentences for a rule's explanation.
func (b *Behaviour) Describe() string {
	text := b.tool.Title() + " (" + b.String() + ") " + b.Does + " (" + b.Evidence + ")."
	switch {
	case !b.IsDefect:
		return text
	case b.End().named:
		return text + " Fixed in " + b.join(" and ", func(r Range) string { return r.until.String() }) + "."
	default:
		return text + " No release fixes it."
	}
}

// Boundaries returns the releases at which the behaviour begins or ends.
func (b *Behaviour) Boundaries() []Version {
	var points []Version
	for _, r := range b.ranges {
		points = append(points, r.from, r.until)
	}
	return slices.DeleteFunc(points, func(v Version) bool { return !v.named })
}

// Later returns, in order and once each, those of some releases that come after another.
func Later(releases []Version, than Version) []Version {
	later := slices.DeleteFunc(slices.Clone(releases), func(v Version) bool { return v.compare(than) <= 0 })
	slices.SortFunc(later, Version.compare)
	return slices.Compact(later)
}

// TurningPoints returns, in order, the releases at which one of the tool's behaviours begins or ends.
func (t *Tool) TurningPoints() []Version {
	var points []Version
	for _, b := range t.behaviours {
		points = append(points, b.Boundaries()...)
	}
	return Later(points, Version{})
}

// TurningPointsOnTheWay returns those above one release, up to and with another.
func (t *Tool) TurningPointsOnTheWay(from, to Version) []Version {
	return slices.DeleteFunc(t.TurningPoints(), func(point Version) bool {
		return point.compare(from) <= 0 || point.compare(to) > 0
	})
}
