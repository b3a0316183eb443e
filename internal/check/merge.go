package check

// Findings that several environments, or a plan and source, give alike.

import (
	"cmp"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/roots"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
)

// subject is a rule and a resource that it fires for, in one root. The root is nil for a plan that belongs to none.
type subject struct {
	rule, address string
	root          *input.File
}

func isFromPlan(f *reader.Finding) bool {
	return f.Place.In != nil && f.Place.In.Kind == terraform.PlanKind
}

func subjectOf(f *reader.Finding) subject {
	s := subject{f.Rule.ID, f.Location.GetSubject(), f.Place.In.File}
	if isFromPlan(f) {
		s.root = s.root.Root
	}
	return s
}

// givesWay reports whether another finding says what this one says.
func givesWay(f *reader.Finding, isSaid map[subject]bool) bool {
	if f.IsSecondOpinion && isSaid[subjectOf(f)] {
		return true
	}
	return slices.ContainsFunc(f.GivesWayTo, func(better *rule.Rule) bool {
		about := subjectOf(f)
		about.rule = better.ID
		return isSaid[about]
	})
}

// mergeFindings reports each finding in Terraform source once, with the environments that give it.
// It drops one that a plan gives too, if that plan is the root's own or belongs to no root.
func mergeFindings(out *reader.Results) {
	planned := map[subject]*reader.Finding{}
	isSaid := map[subject]bool{}
	for _, f := range out.Findings {
		if isFromPlan(f) {
			planned[subjectOf(f)] = f
		}
		if (isFromPlan(f) || f.IsInSource()) && !f.IsSecondOpinion {
			about := subjectOf(f)
			isSaid[about] = true
			about.address = terraform.WithoutKeys(about.address) // as source names instances that it can't tell apart
			isSaid[about] = true
		}
	}
	type identity struct {
		subject
		about, file     *input.File
		line, column    int
		message, remedy string
		isExisting      bool
		// harmIn is the environment of a harm, which is reported for each.
		harmIn string
	}
	first := map[identity]*reader.Finding{}
	var merged reader.Findings
	for _, f := range out.Findings {
		if givesWay(f, isSaid) {
			continue
		}
		if !f.IsInSource() {
			merged = append(merged, f)
			continue
		}
		about := subjectOf(f)
		ofPlan := cmp.Or(planned[about], planned[subject{about.rule, about.address, nil}])
		if ofPlan != nil && !isFromPlan(f) {
			ofPlan.Decisions = append(ofPlan.Decisions, f.Decisions...)
			continue
		}
		at := f.Place.Source
		key := identity{about, f.Place.In.File, at.File, at.Line, at.Column, f.Message, f.Remedy.String(), f.IsExisting, ""}
		if f.Harm != nil {
			key.harmIn = at.Environment
		}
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
	out.Findings = roots.WithoutRepeatedAssumptions(merged)
}
