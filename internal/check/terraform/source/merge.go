package source

// Findings that several environments, or a plan and source, give alike.

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
)

// sameFinding is what equal findings share.
type sameFinding struct {
	root, file                     *input.File
	line, column                   int
	rule, subject, message, remedy string
}

// mergeFindings reports each once, with the environments that give it.
func (r *Repository) mergeFindings(out *reader.Results) {
	if !slices.ContainsFunc(out.Findings, (*reader.Finding).IsInSource) {
		return
	}
	planned := r.findingsOfLonePlans(out)
	first := map[sameFinding]*reader.Finding{}
	out.Findings = slices.DeleteFunc(out.Findings, func(f *reader.Finding) bool {
		if !f.IsInSource() {
			return false
		}
		place := f.Place
		if ofPlan := planned[[2]string{f.Rule.ID, place.In.Subject}]; ofPlan != nil && place.At == nil {
			ofPlan.Decisions = append(ofPlan.Decisions, f.Decisions...)
			return true
		}
		at := place.Source
		key := sameFinding{place.In.File, at.File, at.Line, at.Column, f.Rule.ID, place.In.Subject, f.Message, f.Remedy.String()}
		kept := first[key]
		if kept == nil {
			kept = f
			kept.IsAmongRoots = len(r.roots) > 1
			first[key] = kept
		} else {
			kept.Absorb(f)
		}
		if at.Environment != "" && !slices.Contains(kept.Environments, at.Environment) {
			kept.Environments = append(kept.Environments, at.Environment)
		}
		return kept != f
	})
}

// findingsOfLonePlans holds them by rule and subject. A plan that belongs to a root says nothing of another root's namesakes.
func (r *Repository) findingsOfLonePlans(out *reader.Results) map[[2]string]*reader.Finding {
	names, planned := map[string]bool{}, map[[2]string]*reader.Finding{}
	for f := range r.lonePlans {
		names[f.Name] = true
	}
	for _, f := range out.Findings {
		if names[f.Location.GetFile()] {
			planned[[2]string{f.Rule.ID, f.Location.GetSubject()}] = f
		}
	}
	return planned
}
