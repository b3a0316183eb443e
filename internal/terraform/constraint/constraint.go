// Package constraint says which release `terraform init` would pick for some version constraints.
package constraint

import (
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

// NewestOfProvider is Newest for a provider, among the releases that Plumbline knows of it.
func NewestOfProvider(constraints []string, provider *release.Tool) release.Version {
	terms := termsOf(constraints...)
	for i, term := range terms {
		if onlyMajor.MatchString(term) { // to Terraform `~> 5` is `~> 5.0` here, where go-version would allow 6.0
			terms[i] += ".0"
		}
	}
	known := slices.Concat(provider.TurningPoints(), provider.LastOfMajors, []release.Version{provider.Newest})
	return Newest(terms, known)
}

// Newest returns the newest release that all the constraints allow, among the known ones and those that they name.
// It names none if none is allowed.
func Newest(constraints []string, known []release.Version) release.Version {
	var all goversion.Constraints
	var candidates []*goversion.Version
	for _, term := range termsOf(constraints...) {
		parsed, err := goversion.NewConstraint(term)
		named, namedErr := goversion.NewVersion(releaseNumber.FindString(term))
		if err != nil || namedErr != nil {
			return release.Version{}
		}
		all = append(all, parsed...)
		if !strings.HasPrefix(term, "<") { // an upper bound may lie far beyond any release
			candidates = append(candidates, named)
		}
	}
	for _, version := range known {
		candidates = append(candidates, goversion.Must(goversion.NewVersion(version.String())))
	}
	candidates = slices.DeleteFunc(candidates, func(v *goversion.Version) bool { return !all.Check(v) })
	if len(candidates) == 0 {
		return release.Version{}
	}
	return ParseRelease(slices.MaxFunc(candidates, (*goversion.Version).Compare).String())
}
