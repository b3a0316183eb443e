// Package manifests compares Shoots and kOps objects with those of the base, and asks PlanDisruption about each that
// differs.
package manifests

import (
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Manifest is an object on one side of a change.
type Manifest struct {
	*input.Object
	// Scope is what its name is unique in: a Shoot's namespace, or a group's cluster. It is empty if none is written.
	Scope string
	// IsPart is true of a patch, which says nothing of the values that it leaves out.
	IsPart bool
	// IsMalformed is true if its reader has reported that it can't be judged.
	IsMalformed bool

	// Cluster and Cloud are those of a kOps object, as far as the files show them.
	Cluster, Cloud string
	// Release is that of kOps, unless an option names one. It is zero for a Shoot.
	Release release.Used
	// Dialect tells API versions apart whose fields have other names.
	Dialect string
}

func (m *Manifest) name() string { return m.Get("metadata", "name").Text() }

func (m *Manifest) namespace() string { return m.Get("metadata", "namespace").Text() }

// isTemplate reports whether the manifest stands for any number of objects, since its name is yet to be filled in.
func (m *Manifest) isTemplate() bool {
	return m.name() == "" || len(placeholdersIn(m.name())) > 0
}

// Change is one object before and after. Before is nil for a new one, and After for one that is removed.
type Change struct {
	Before, After *Manifest
	// namesake is set beside a removal, if the folder gains a manifest of that name in another scope.
	namesake *Manifest
}

// Compare pairs the manifests of one kind, which is spelled as in them. It reports those that it can't pair, and those
// that are gone but may only be out of sight.
func Compare(kind string, before, after []*Manifest, in *reader.Inputs, out *reader.Results) []Change {
	p := pairUp(before, after, out)
	changes := p.changes
	for _, m := range p.after {
		changes = append(changes, Change{After: m})
	}
	if len(p.before) == 0 {
		return changes
	}
	return append(changes, removals(p, after, findUnseen(kind, after, p.after, in), out)...)
}

// removals returns a change for each manifest of the base that has no pair and is surely gone.
func removals(p *pairing, after []*Manifest, unseen *unseenFiles, out *reader.Results) []Change {
	isInFolder := map[pairingKey]bool{}
	for _, m := range after {
		isInFolder[byFolder(m)] = true
	}
	hasRival := map[pairingKey]bool{}
	namesakes := map[pairingKey]*Manifest{}
	for _, m := range p.after {
		hasRival[byIdentity(m)] = true
		namesakes[byNameInFolder(m)] = m
	}
	var changes []Change
	for m := range reader.Each(out, p.before) {
		hidingPlace := unseen.fileThatMayHold(m)
		patch := namesakes[pairingKey{name: m.name(), isPart: true, likeness: m.File.Folder()}]
		switch {
		case isInFolder[byFolder(m)]: // only a copy is gone
		case m.IsPart || m.isTemplate():
			reportNotCompared(m.Itself(), "it is removed, but is only a patch or a template", out)
		case hasRival[byIdentity(m)]:
			reportUnpaired(m, out)
		case patch != nil && patch.Scope == m.Scope:
			reportNotCompared(patch.Itself(), "a patch takes the place of its whole manifest", out)
		case hidingPlace == nil:
			changes = append(changes, Change{Before: m, namesake: namesakes[byNameInFolder(m)]})
		case hidingPlace.Fault == nil: // otherwise that file has its own finding
			reportNotCompared(m.Itself(), "it may now stand in "+quote.Value(hidingPlace.Name)+
				", which was not read in full", out)
		}
	}
	return changes
}

// reportNotCompared takes the reason as a clause.
func reportNotCompared(at input.Place, reason string, out *reader.Results) {
	out.Report(notCompared.Finding("",
		"What the change does to "+quote.Value(at.In.Subject)+" was not judged in full: "+reason+".",
		rule.Say("Review it by hand, or check the rendered manifests of both sides with --base-dir.")), at)
}

func reportUnpaired(m *Manifest, out *reader.Results) {
	out.ReportIncomplete(unpaired.Finding("",
		"The change to "+quote.Value(m.Subject)+" was not judged: several manifests of that name have moved, "+
			"and nothing shows which one this has become.",
		rule.Say("Move the files in one change, and edit or remove them in another.")), m.Itself())
}
