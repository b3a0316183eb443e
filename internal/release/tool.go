package release

import (
	"fmt"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// Tool is an upstream program whose behaviour the rules describe.
type Tool struct {
	Name string
	// Newest is the latest release that the rules were verified against.
	Newest Version
	// HowToFind is a clause that says where users see their release.
	HowToFind  string
	behaviours []*Behaviour
}

const inLockFile = "`terraform version` and .terraform.lock.hcl show it"

// The tools that Plumbline knows by release.
var (
	Kops           = newTool("kops", "1.36.2", "`kops version` prints it")
	AWSProvider    = newTool("hashicorp/aws", "6.46.0", inLockFile)
	GoogleProvider = newTool("hashicorp/google", "7.45.0", inLockFile)
	GKEModule      = newTool("terraform-google-modules/kubernetes-engine", "44.2.0", ".terraform/modules/modules.json shows it")
	EKSModule      = newTool("terraform-aws-modules/eks", "21.19.0", ".terraform/modules/modules.json shows it")
	MCM            = newTool("machine-controller-manager", "0.62.1", "the go.mod of your machine-controller-manager-provider shows it")

	Tools = []*Tool{Kops, AWSProvider, GoogleProvider, EKSModule, GKEModule, MCM}

	// These are not among Tools: their versions are facts about a cluster, and no release of them was verified.
	Kubernetes = &Tool{Name: "Kubernetes"}
	Gardener   = &Tool{Name: "Gardener"}
)

func newTool(name, newest, howToFind string) *Tool {
	return &Tool{Name: name, Newest: MustParse(newest), HowToFind: howToFind}
}

// Title is the tool's name in a sentence.
func (t *Tool) Title() string { return strings.Replace(t.Name, "kops", "kOps", 1) }

// Parse reads the release in a request's field. Empty text names none; a "-…" or "+…" suffix is ignored.
// The patch number may be left out where it changes no answer.
func (t *Tool) Parse(field, text string) (Version, error) {
	if text == "" {
		return Version{}, nil
	}
	number := text
	if suffix := strings.IndexAny(text, "-+"); suffix >= 0 && suffix < len(text)-1 {
		number = text[:suffix]
	}
	switch version, count := ParsePartial(number); {
	case count == 3:
		return version, nil
	case count == 2 && number == text:
		return t.wholeMinor(field, version)
	default:
		return Version{}, rule.Refuse(field, fmt.Sprintf(
			"must be one exact release of %s, such as %s (%s)", t.Name, t.Newest, t.HowToFind))
	}
}

func (t *Tool) wholeMinor(field string, first Version) (Version, error) {
	var inside []string
	for _, point := range t.TurningPoints() {
		if point.Minor() == first.Minor() && point != first {
			inside = append(inside, point.String())
		}
	}
	if len(inside) > 0 {
		return Version{}, rule.Refuse(field, fmt.Sprintf("lacks the patch number, and answers change at %s: give the full release of %s (%s)",
			strings.Join(inside, " and "), t.Name, t.HowToFind))
	}
	first.lacksPatch = true
	return first, nil
}

// OrNewest returns v, or the newest verified release if v is not named.
func (t *Tool) OrNewest(v Version) Version {
	if v.Named() {
		return v
	}
	return t.Newest
}

var unverified = rule.Declare(rule.Rule{
	ID:       "release/unverified",
	Severity: rule.Info,
	Summary:  "The named release is newer than any that Plumbline was verified against.",
	Explanation: "Plumbline takes a newer release to behave like the newest one it knows. A defect that it reports may have been " +
		"fixed since, and a new one would go unnoticed. `plumbline version` lists the newest verified releases.",
})

// SaysUnverified reports whether a finding is NoteUnverified's.
func SaysUnverified(f *rule.Finding) bool { return f.Rule == unverified }

// NoteUnverified adds a finding if v is newer than the newest verified release.
func (t *Tool) NoteUnverified(findings *rule.Findings, field string, v Version) {
	if v.compare(t.Newest) > 0 {
		findings.Add(unverified, field,
			fmt.Sprintf("%s %s is newer than %s, the newest release that these rules were verified against, so it may behave differently.",
				t.Name, v, t.Newest),
			rule.Say("Read its release notes, or upgrade Plumbline."))
	}
}
