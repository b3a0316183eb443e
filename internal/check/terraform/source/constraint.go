package source

// Which release `terraform init` would pick.

import (
	"path"
	"regexp"
	"slices"
	"strings"

	goversion "github.com/hashicorp/go-version"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/release"
)

// mostTerms bounds the comparing of each release that is named with each term.
const mostTerms = 256

var (
	releaseNumber = regexp.MustCompile(`\d+(\.\d+)*`)
	// To Terraform `~> 5` is `~> 5.0` for a provider. go-version would allow 6.0.
	onlyMajor = regexp.MustCompile(`^~>\s*\d+$`)
)

// exactRelease is not named unless the text has all three numbers, and nothing else.
func exactRelease(text string) release.Version {
	if version, numbers := release.ParsePartial(text); numbers == 3 {
		return version
	}
	return release.Version{}
}

// termsOf returns each term of the constraints once.
func termsOf(constraints []string) []string {
	var terms []string
	for _, constraint := range constraints {
		for term := range strings.SplitSeq(constraint, ",") {
			if term = strings.TrimSpace(term); term != "" {
				terms = append(terms, term)
			}
		}
	}
	slices.Sort(terms)
	terms = slices.Compact(terms)
	return terms[:min(len(terms), mostTerms)]
}

func allows(constraint, version string) bool {
	terms, termsErr := goversion.NewConstraint(strings.Join(termsOf([]string{constraint}), ","))
	parsed, versionErr := goversion.NewVersion(version)
	return termsErr == nil && versionErr == nil && terms.Check(parsed)
}

// newestAllowed chooses among the known releases and those that the constraints name. It is not named if none is allowed.
func newestAllowed(constraints []string, known []release.Version) release.Version {
	var all goversion.Constraints
	var candidates []*goversion.Version
	for _, term := range termsOf(constraints) {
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
	return exactRelease(slices.MaxFunc(candidates, (*goversion.Version).Compare).String())
}

// providerRelease is that of the lock file, else of an exact constraint, else the newest that is allowed.
func (r *root) providerRelease(provider *Provider, source string) release.Used {
	if r.lock != nil {
		if locked, _ := terraform.LockedRelease(r.lock, source); locked != "" {
			return release.Used{Text: locked, Origin: pb.ReleaseOrigin_RELEASE_ORIGIN_LOCK_FILE}
		}
	}
	terms := termsOf(r.tree.constraints[path.Base(source)])
	for i, term := range terms {
		if exact, numbers := release.ParsePartial(strings.TrimSpace(strings.TrimPrefix(term, "="))); numbers > 0 {
			return release.Used{Text: exact.String(), Origin: pb.ReleaseOrigin_RELEASE_ORIGIN_CONSTRAINT}
		}
		if onlyMajor.MatchString(term) {
			terms[i] += ".0"
		}
	}
	tool := provider.Tool
	newest := newestAllowed(terms, slices.Concat(tool.TurningPoints(), provider.LastOfMajors, []release.Version{tool.Newest}))
	return release.Used{Text: tool.OrNewest(newest).String(), Origin: pb.ReleaseOrigin_RELEASE_ORIGIN_ASSUMED}
}
