package check

// Findings that several environments, or a plan and source, give alike.

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/input"
)

// mergeFindings reports each finding in Terraform source once, with the environments that give it.
// It drops one that a plan gives too, if that plan belongs to no root and so may be this one's.
func mergeFindings(out *reader.Results) {
	type subject struct{ rule, address string }
	planned := map[subject]*reader.Finding{}
	for _, f := range out.Findings {
		if f.Place.In != nil && f.Place.In.File.IsPlanOfNoRoot {
			planned[subject{f.Rule.ID, f.Location.GetSubject()}] = f
		}
	}
	type identity struct {
		subject
		root, file      *input.File
		line, column    int
		message, remedy string
	}
	first := map[identity]*reader.Finding{}
	var merged reader.Findings
	for _, f := range out.Findings {
		if !f.IsInSource() {
			merged = append(merged, f)
			continue
		}
		about := subject{f.Rule.ID, f.Location.GetSubject()}
		if ofPlan := planned[about]; ofPlan != nil && f.Place.At == nil {
			ofPlan.Decisions = append(ofPlan.Decisions, f.Decisions...)
			continue
		}
		at := f.Place.Source
		key := identity{about, f.Place.In.File, at.File, at.Line, at.Column, f.Message, f.Remedy.String()}
		if first[key] == nil {
			first[key] = f
			merged = append(merged, f)
		} else {
			first[key].Absorb(f)
		}
		if at.Environment != "" && !slices.Contains(first[key].Environments, at.Environment) {
			first[key].Environments = append(first[key].Environments, at.Environment)
		}
	}
	out.Findings = merged
}
