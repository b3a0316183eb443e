// Package constraint says which release `terraform init` would pick for some version constraints.
package constraint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	goversion "github.com/hashicorp/go-version"

	"github.com/plumbline-k8s/plumbline/internal/release"
)

// mostTerms bounds the work, since each release that is named is compared with each term.
const mostTerms = 256

var (
	releaseNumber = regexp.MustCompile(`\d+(\.\d+)*`)
	onlyMajor     = regexp.MustCompile(`^~>\s*\d+$`)
)

// ParseRelease reads a release that has all three numbers, and nothing else. Any other text names none.
func ParseRelease(text string) release.Version {
	if version, numbers := release.ParsePartial(text); numbers == 3 {
		return version
	}
	return release.Version{}
}

// termsOf returns each term of the constraints once.
func termsOf(constraints ...string) []string {
	var terms []string
	for term := range strings.SplitSeq(strings.Join(constraints, ","), ",") {
		if strings.TrimSpace(term) != "" {
			terms = append(terms, strings.TrimSpace(term))
		}
	}
	slices.Sort(terms)
	terms = slices.Compact(terms)
	return terms[:min(len(terms), mostTerms)]
}

// Allows reports whether a constraint is well-formed, and a release satisfies it.
func Allows(constraint, version string) bool {
	terms, termsErr := goversion.NewConstraint(strings.Join(termsOf(constraint), ","))
	parsed, versionErr := goversion.NewVersion(version)
	return termsErr == nil && versionErr == nil && terms.Check(parsed)
}

// Exact returns the release that a term of the constraints pins, if one does.
func Exact(constraints []string) release.Version {
	for _, term := range termsOf(constraints...) {
		if exact, numbers := release.ParsePartial(strings.TrimLeft(term, "= ")); numbers > 0 {
			return exact
		}
	}
	return release.Version{}
}

// OfProvider returns a provider's constraints as one. To Terraform `~> 5` is `~> 5.0` there, where for a module it
// allows 6.0.
func OfProvider(constraints ...string) string {
	terms := termsOf(constraints...)
	for i, term := range terms {
		if onlyMajor.MatchString(term) {
			terms[i] += ".0"
		}
	}
	return strings.Join(terms, ", ")
}

// Allowed returns, in order, the releases that a constraint allows among those that Plumbline knows of the tool and
// those at the constraint's own bounds. It returns none if the constraint is malformed.
func Allowed(constraint string, tool *release.Tool) []release.Version {
	known := slices.Concat(tool.TurningPoints(), tool.LastOfMajors, tool.Representatives)
	known = slices.DeleteFunc(known, func(v release.Version) bool { return !mayExist(v, tool) })
	candidates := slices.Concat(known, []release.Version{tool.Newest})
	var all goversion.Constraints
	for _, term := range termsOf(constraint) {
		parsed, err := goversion.NewConstraint(term)
		if err != nil {
			return nil
		}
		all = append(all, parsed...)
		candidates = append(candidates, releasesAt(term, tool)...)
	}
	candidates = slices.DeleteFunc(candidates, func(v release.Version) bool {
		parsed, err := goversion.NewVersion(v.String())
		return err != nil || !all.Check(parsed)
	})
	slices.SortFunc(candidates, release.Compare)
	return slices.Compact(candidates)
}

// Newest returns the last of those that Allowed does; it names none if there is none.
func Newest(constraint string, tool *release.Tool) release.Version {
	allowed := Allowed(constraint, tool)
	if len(allowed) == 0 {
		return release.Version{}
	}
	return allowed[len(allowed)-1]
}

// Bounds returns the releases at which a constraint can stop to hold, for one who upgrades.
func Bounds(constraint string) []release.Version {
	var bounds []release.Version
	for _, term := range termsOf(constraint) {
		major, minor, patch := numbersIn(term)
		bounds = append(bounds,
			releaseOf(major, minor, patch), releaseOf(major, minor, patch+1),
			releaseOf(major, minor+1, 0), releaseOf(major+1, 0, 0))
	}
	return bounds
}

// releasesAt returns the nearest releases to a term's bound that it may allow.
func releasesAt(term string, tool *release.Tool) []release.Version {
	major, minor, patch := numbersIn(term)
	named := releaseOf(major, minor, patch)
	switch {
	case strings.HasPrefix(term, "<"): // an upper bound may lie far beyond any release
		near := []release.Version{named, releaseOf(major, minor, patch-1), releaseOf(major, minor-1, 0)}
		near = append(near, releaseOf(major-1, 0, 0))
		return slices.DeleteFunc(near, func(v release.Version) bool { return !mayExist(v, tool) })
	case strings.HasPrefix(term, ">") && !strings.HasPrefix(term, ">="), strings.HasPrefix(term, "!"):
		return []release.Version{releaseOf(major, minor, patch+1)}
	default:
		return []release.Version{named}
	}
}

// mayExist is false of a release past the newest, or past the last of its major version.
func mayExist(v release.Version, tool *release.Tool) bool {
	major, _, _ := numbersIn(v.String())
	endsBefore := func(last release.Version) bool {
		lastMajor, _, _ := numbersIn(last.String())
		return lastMajor == major && release.Compare(v, last) > 0
	}
	return v.Named() && release.Compare(v, tool.Newest) <= 0 && !slices.ContainsFunc(tool.LastOfMajors, endsBefore)
}

func numbersIn(term string) (major, minor, patch int) {
	_, _ = fmt.Sscanf(releaseNumber.FindString(term), "%d.%d.%d", &major, &minor, &patch) // those left out are zero
	return major, minor, patch
}

// releaseOf names no release if a number is negative.
func releaseOf(major, minor, patch int) release.Version {
	return ParseRelease(fmt.Sprintf("%d.%d.%d", major, minor, patch))
}
