package release

import (
	"fmt"
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// Tool is an upstream program whose behaviour the rules describe. Each has a file in the folder tools.
type Tool struct {
	// Key is the name of its file, without the extension.
	Key string
	// Name is what replies call it.
	Name string
	// Newest is the latest release that the rules were verified against.
	Newest Version
	// HowToFind is a clause that says where users see their release.
	HowToFind string
	// LastOfMajors are the last releases of the major versions that have ended.
	LastOfMajors []Version
	// Representatives are the releases of a module that may stand in for a constraint which allows several.
	Representatives []Version
	// Run says which releases were run, and against what.
	Run string
	// Read says what is known only from source code and documents.
	Read string

	title        string
	abbreviation string
	landmarks    map[string]Version
	behaviours   []*Behaviour
}

// The tools that Plumbline knows by release.
var (
	Kops           = mustLoad("kops")
	AWSProvider    = mustLoad("aws")
	GoogleProvider = mustLoad("google")
	EKSModule      = mustLoad("eks-module")
	GKEModule      = mustLoad("gke-module")
	MCM            = mustLoad("mcm")

	Tools = []*Tool{Kops, AWSProvider, GoogleProvider, EKSModule, GKEModule, MCM}

	// These are not among Tools: their versions are facts about a cluster, and no release of them was verified.
	Kubernetes = mustLoad("kubernetes")
	Gardener   = mustLoad("gardener")
)

// Title is the tool's name in a sentence.
func (t *Tool) Title() string { return t.title }

// Behaviour returns the behaviour with a name. It panics if there is none, so call it when the program starts.
func (t *Tool) Behaviour(name string) *Behaviour {
	b := t.find(name)
	if b == nil {
		panic("release: " + t.Name + " has no behaviour " + name)
	}
	return b
}

func (t *Tool) find(name string) *Behaviour {
	for _, b := range t.behaviours {
		if b.Name == name {
			return b
		}
	}
	return nil
}

// Behaviours returns all of the tool's, in the order of its file.
func (t *Tool) Behaviours() []*Behaviour { return slices.Clone(t.behaviours) }

// Landmark returns a release that code names although no answer changes there. Like Behaviour, it may panic.
func (t *Tool) Landmark(name string) Version {
	v := t.landmarks[name]
	if !v.named {
		panic("release: " + t.Name + " has no landmark " + name)
	}
	return v
}

// FirstUnverified is the lowest release number above Newest.
func (t *Tool) FirstUnverified() Version {
	next := t.Newest
	next.parts[2]++
	return next
}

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
	version, count := ParsePartial(number)
	switch {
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
		return Version{}, rule.Refuse(field, fmt.Sprintf(
			"lacks the patch number, and answers change at %s: give the full release of %s (%s)",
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
