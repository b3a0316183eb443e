package disruption

// Judging one request, and placing its findings.

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/disruption"
	"github.com/plumbline-k8s/plumbline/internal/decision/eks"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// question is a change, and the request that it calls for. The request names no release.
type question struct {
	change  *terraform.Change
	request *pb.PlanDisruptionRequest
	facts   disruption.Facts
	// uncompared holds the paths that are unknown in source, and were taken to be as in state.
	uncompared []string
	// triggers holds the paths that change because another resource does.
	triggers map[string]*terraform.Trigger
	// cluster is that of a pool, if the same apply changes it.
	cluster *question
	// isSecondOpinion is true of what source says beyond its plan.
	isSecondOpinion bool
	// limit is set if the request is not whole.
	limit  *eval.Cause
	memory *memory
}

// memory holds what each of a cluster's pools asks about it, by release. Tasks may be judged concurrently.
type memory struct{ isDestroyed, replanned sync.Map }

func (q *question) option() reader.ReleaseOption {
	return reader.OptionFor(terraform.ProviderOf(q.change.Type))
}

func (q *question) task() *reader.Task {
	task := &reader.Task{
		Subject:       q.change.Subject,
		Tool:          q.option().Tool,
		Release:       q.change.Provider,
		IsFromPlan:    q.facts.Plan != nil,
		TurningPoints: disruption.TurningPoints,
		Judge:         q.judge,
	}
	if task.IsFromPlan {
		task.JudgeLater = func(inUse release.Version, options *pb.CheckOptions, out *reader.Results) {
			q.replanned(inUse).judge(options, out)
		}
	}
	return task
}

// replanned leaves a planned replacement to the tables if they explain it, so that they can say what a later release
// would plan.
func (q *question) replanned(inUse release.Version) *question {
	known, isKnown := q.memory.replanned.Load(inUse)
	if !isKnown {
		known = q.leftToTables(inUse)
		q.memory.replanned.Store(inUse, known)
	}
	return known.(*question)
}

func (q *question) leftToTables(inUse release.Version) *question {
	const mostPaths = 100
	if !q.facts.Plan.Replaces || len(q.facts.Plan.ReplacePaths) == 0 || len(q.facts.Plan.ReplacePaths) > mostPaths {
		return q
	}
	byTables := *q
	byTables.memory = &memory{}
	byTables.facts.Plan = nil
	byTables.request = q.requestFor("")
	byTables.request.Unknown = nil
	if q.cluster != nil && q.cluster.facts.Plan != nil {
		byTables.cluster = q.cluster.replanned(inUse)
	}
	resp, _, err := disruption.Decide(byTables.requestFor(inUse.String()), byTables.facts)
	isExplained := func(path string) bool {
		return slices.ContainsFunc(resp.GetCauses(), func(cause *pb.DisruptionCause) bool {
			_, isWithin := fieldpath.CutPrefix(cause.GetField(), path)
			_, holdsIt := fieldpath.CutPrefix(path, cause.GetField())
			return cause.GetEffect() == pb.Effect_EFFECT_REPLACE && (isWithin || holdsIt)
		})
	}
	isUnexplained := func(path string) bool { return !isExplained(path) }
	if err != nil || slices.ContainsFunc(q.facts.Plan.ReplacePaths, isUnexplained) {
		return q
	}
	return &byTables
}

// requestFor shares the Structs, which nothing changes.
func (q *question) requestFor(providerRelease string) *pb.PlanDisruptionRequest {
	return &pb.PlanDisruptionRequest{
		Kind:                q.request.GetKind(),
		Before:              q.request.GetBefore(),
		After:               q.request.GetAfter(),
		BeforeIsState:       q.request.GetBeforeIsState(),
		Release:             providerRelease,
		Unknown:             q.request.GetUnknown(),
		CreateBeforeDestroy: q.request.GetCreateBeforeDestroy(),
	}
}

// isDestroyed reports whether the resource goes, with or without another in its place.
func (q *question) isDestroyed(providerRelease string) bool {
	known, isKnown := q.memory.isDestroyed.Load(providerRelease)
	if !isKnown {
		resp, _, _ := disruption.Decide(q.requestFor(providerRelease), q.facts)
		known = resp.GetEffect() >= pb.Effect_EFFECT_REPLACE
		q.memory.isDestroyed.Store(providerRelease, known)
	}
	return known.(bool)
}

func (q *question) judge(options *pb.CheckOptions, out *reader.Results) {
	used := q.change.Provider.OrOption(q.option().Get(options))
	facts := q.facts
	if facts.FormerRelease != "" {
		facts.FormerRelease = cmp.Or(q.option().Get(options), facts.FormerRelease)
	}
	resp, findings, err := disruption.Decide(q.requestFor(used.Text), facts)
	if err != nil {
		out.ReportInvalid(q.refused(err))
		return
	}
	harms := slices.DeleteFunc(slices.Clone(findings), release.SaysUnverified)
	// Where nothing changes, the note on an unverified release is left to the other decisions.
	if len(findings) == 0 || len(harms) == 0 && resp.GetEffect() != pb.Effect_EFFECT_UPDATE {
		return
	}
	if q.cluster != nil && q.cluster.isDestroyed(used.Text) { // that finding says it all
		return
	}
	if q.isSecondOpinion || len(harms) == 0 {
		q.reportAsSecondOpinions(findings, resp, out)
		return
	}
	q.reportAsSecondOpinions(findings[len(harms):], resp, out) // the note comes last
	out.Record(reader.Decided{
		Subject:    q.change.Subject,
		Decision:   &pb.Decision{Result: &pb.Decision_Disruption{Disruption: resp}},
		Findings:   harms,
		Release:    used,
		Locate:     q.locate,
		GivesWayTo: func(f *rule.Finding) []*rule.Rule { return betterRules(f, resp) },
	})
}

func (q *question) reportAsSecondOpinions(
	findings rule.Findings, resp *pb.PlanDisruptionResponse, out *reader.Results,
) {
	for _, f := range findings {
		placed := reader.At(f, q.locate(f.Field))
		placed.IsSecondOpinion = true
		placed.GivesWayTo = betterRules(f, resp)
		out.Add(placed)
	}
}

// betterRules returns the rules that explain a finding better, if nothing else replaces the cluster.
func betterRules(f *rule.Finding, resp *pb.PlanDisruptionResponse) []*rule.Rule {
	if !disruption.ReplacesCluster(f) {
		return nil
	}
	for _, cause := range resp.GetCauses() {
		isBehindFinding := cause.GetEffect() == pb.Effect_EFFECT_REPLACE && cause.GetUncertain() == f.Harm.IsUncertain
		if isBehindFinding && !eks.IsJudged(fieldpath.WithoutIndexes(cause.GetField())) {
			return nil
		}
	}
	return eks.ExplainReplacement
}

func (q *question) locate(field string) input.Place {
	side, path, _ := strings.Cut(field, ".")
	switch {
	case path == "":
	case side == "before" && q.change.Basis == terraform.FromPlan:
		return q.change.PlaceBefore(path)
	case (side == "before" || side == "after") && q.change.After.IsSet():
		if trigger := q.triggers[path]; trigger != nil {
			return trigger.Relocated(q.change.PlaceAfter(path))
		}
		return q.change.PlaceAfter(path)
	}
	place := q.change.Relocated(q.change.Subject)
	if field == "release" {
		return place.OfOption(q.option().Field)
	}
	return place
}

func (q *question) refused(err error) *input.FieldError { return input.Locator(q.locate).Refused(err) }
