// Package disruption turns Terraform's changes to clusters and pools into requests of PlanDisruption.
package disruption

import (
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/roots"
	"github.com/plumbline-k8s/plumbline/internal/decision/disruption"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// part tells this reading of a resource from those of the other readers.
const part = "disruption"

type changeReader struct {
	out *reader.Results
	// neighbours is that of the environment that is being read.
	neighbours *neighbours
}

// Open reports what the text of a plan shows, and returns the reader of the changes.
func Open(in *reader.Inputs, out *reader.Results) roots.ChangeReader {
	for f := range reader.Each(out, in.Files) {
		reportPlanText(terraform.DestructionsInText(f), out)
	}
	return &changeReader{out: out}
}

func (*changeReader) Rest() []*reader.Task { return nil }

func (r *changeReader) Read(change *terraform.Change) []roots.Reading {
	changesNothing := change.Basis == terraform.FromState || change.Environment.IsBase()
	if changesNothing || change.Environment.IsBesidePlan || isHarmlessCreation(change) {
		return nil
	}
	if r.neighbours == nil || r.neighbours.environment != change.Environment {
		r.neighbours = newNeighbours(change.Environment, r.out)
	}
	if change.Basis == terraform.FromPlan {
		return r.readPlanned(change)
	}
	if change.Existence == terraform.MayExist && !change.Stored().IsSet() {
		return []roots.Reading{{Part: part, MayExist: true}}
	}
	q := r.neighbours.questionOf(change)
	if cause := q.whyUnfit(); cause != nil {
		return []roots.Reading{{Part: part, Gaps: []terraform.Gap{change.Gap(change.Subject, "", cause)}}}
	}
	return []roots.Reading{{Part: part, Task: q.task(), Uncompared: q.uncompared}}
}

// isHarmlessCreation reports whether nothing is known to run, and no creation of the type is known to be refused.
// The other readers say so if such a resource may exist.
func isHarmlessCreation(change *terraform.Change) bool {
	return !current(change).IsSet() && change.Type != terraform.EKSNodeGroup
}

func (r *changeReader) readPlanned(change *terraform.Change) []roots.Reading {
	var readings []roots.Reading
	planned := change.Planned
	isActedOn := planned.Includes("create") || planned.Includes("update") || planned.Includes("delete")
	if isActedOn {
		q := r.neighbours.questionOf(change)
		if err := disruption.Validate(q.request, q.facts); err != nil {
			return []roots.Reading{{Fault: q.refused(err)}}
		}
		readings = append(readings, roots.Reading{Task: q.task()})
	}
	// A plan may be a leftover, so what its source has come to say since is judged too.
	arguments, hasSource := change.SincePlanned()
	if !hasSource || !change.Before.IsSet() {
		return readings
	}
	q := newQuestion(change.Written, arguments, r.out)
	q.isSecondOpinion = true
	if cause := q.whyUnfit(); cause != nil {
		gap := change.Written.Gap(change.Written.Subject, "", cause).Minor()
		return append(readings, roots.Reading{Part: part, Gaps: []terraform.Gap{gap}})
	}
	return append(readings, roots.Reading{Task: q.task()})
}

// whyUnfit says why the request that source calls for can't be judged; nil if it can.
func (q *question) whyUnfit() *eval.Cause {
	if q.limit != nil {
		return q.limit
	}
	if err := disruption.Validate(q.request, q.facts); err != nil {
		return &eval.Cause{Reason: q.refused(err).Message()}
	}
	return nil
}

// newQuestion makes the request that a change's own values call for.
func newQuestion(change *terraform.Change, arguments terraform.Arguments, out *reader.Results) *question {
	q := &question{
		change:   change,
		limit:    arguments.Limit,
		memory:   &memory{},
		triggers: arguments.Triggers,
		request: &pb.PlanDisruptionRequest{
			Kind:                change.Type,
			Before:              arguments.Before,
			After:               arguments.After,
			BeforeIsState:       !arguments.BeforeIsSource,
			CreateBeforeDestroy: change.CreatesFirst,
		},
		facts: disruption.Facts{
			Address:          change.Address(),
			MayLackKeys:      arguments.BeforeMayLackKeys,
			IsTainted:        change.IsTainted,
			PreventsDestroy:  change.PreventsDestroy,
			IsInPublicModule: change.Module != nil || change.Written != nil && change.Written.Module != nil,
			LeavesKubelet:    true,
			LeavesAutoMode:   change.Planned == nil,
			Sensitive:        arguments.Secrets,
			Follows:          map[string]string{},
			OutsideValues:    map[string]string{},
			ChangedTemplate:  arguments.ChangedTemplate,
			Doubtful:         arguments.Doubtful,
			Ignored:          arguments.Ignored,
			MayBeReplaced:    arguments.MayBeReplaced,
			MayBeDeleted:     arguments.MayBeDeleted,
		},
	}
	out.ReserveValues(disruption.Measure(q.request).Values)
	for path, trigger := range arguments.Triggers {
		switch {
		case trigger.Replaces:
			q.facts.Follows[path] = quote.Key(trigger.Argument) + " of " + quote.Value(trigger.Address)
		case arguments.BeforeIsSource:
			q.facts.Follows[path] = quote.Key(trigger.Argument) + " of the template"
		}
		q.facts.OutsideValues[path] = q.facts.Sensitive.Mask(trigger.Values)
		if !trigger.Replaces && arguments.ChangedTemplate != "" {
			q.facts.OutsideValues[""] = q.facts.OutsideValues[path]
		}
	}
	unknown := slices.DeleteFunc(slices.Clone(arguments.Unknown), func(path string) bool {
		return !disruption.CanDisrupt(change.Type, path)
	})
	switch {
	case change.Planned != nil:
		q.request.Unknown = unknown
		q.facts.Plan = &disruption.Plan{
			Replaces:     change.Planned.Replaces(),
			Forgets:      change.Planned.Includes("forget"),
			ReplacePaths: change.Planned.ReplacePaths(),
			Reason:       change.Planned.Reason(),
		}
	case arguments.BeforeIsSource:
		q.request.Unknown = unknown
		q.facts.IsUnknown = terraform.IsUnknownText
		name := arguments.After.GetFields()[terraform.NameArgument(change.Type)]
		q.facts.GetsNewName = terraform.IsUnknownText(name.GetStringValue())
		if former := change.Former(); former != nil {
			q.facts.FormerRelease = former.Provider.Text
		}
	case arguments.Before != nil:
		// Nothing shows that most unknown values have changed. But a name that is not known may be a new one.
		for _, path := range unknown {
			if slices.Contains(arguments.Redirected, path) {
				q.request.Unknown = append(q.request.Unknown, path)
			} else {
				q.uncompared = append(q.uncompared, path)
			}
		}
		q.facts.GetsNewName = slices.Contains(unknown, terraform.NameArgument(change.Type))
	}
	return q
}
