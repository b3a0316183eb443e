package manifests

// Asking PlanDisruption about one change, and placing its findings.

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/disruption"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/input/diagnose"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// question is a change that is worth a decision.
type question struct {
	Change
	kind          string
	before, after *structpb.Struct
}

// Tasks returns one for each change that may do harm, and reports those that can't be judged.
func Tasks(kind string, changes []Change, out *reader.Results) []*reader.Task {
	var tasks []*reader.Task
	templates := templateFiles{}
	for change := range reader.Each(out, changes) {
		q := newQuestion(kind, change, out)
		if q == nil {
			continue
		}
		if err := disruption.Validate(q.request(""), q.facts()); err != nil {
			q.reportRefusal(input.Locator(q.locate).Refused(err), templates, out)
			continue
		}
		out.Reserve()
		tasks = append(tasks, &reader.Task{Subject: q.subject().Itself(), Judge: q.judge})
	}
	return tasks
}

// newQuestion returns nil if there is nothing to ask.
func newQuestion(kind string, change Change, out *reader.Results) *question {
	q := &question{Change: change, kind: kind}
	before, after := change.Before, change.After
	switch {
	case after == nil: // its name is all that matters, so no fault in the rest can hide its removal
		q.before = manifestWith(before, structpb.NewNullValue())
		if other := change.namesake; other != nil && isInOtherNamespace(before, other) {
			q.after = manifestWith(other, structpb.NewNullValue()) // so that the message says what has changed
		}
		return q
	case after.IsMalformed, before != nil && before.IsMalformed, before == nil && after.IsPart:
		return nil
	case before == nil:
		q.after = manifestWith(after, copyOf(after.Get("spec"), out))
		return q
	case before.Dialect != after.Dialect:
		reportNotCompared(after.Place(after.Get("apiVersion")), "its fields have other names in the new API version", out)
		return nil
	}
	spec := copyOf(after.Get("spec"), out)
	l := &leveller{arePatches: before.IsPart || after.IsPart}
	formerSpec := l.level(copyOf(before.Get("spec"), out), spec)
	switch {
	case l.hasLevelled && l.arePatches:
		reportNotCompared(after.Itself(), "it is a patch, and only one side shows some of its values", out)
	case l.hasLevelled:
		reportNotCompared(after.Itself(), "a value that changes is a placeholder", out)
	}
	if proto.Equal(formerSpec, spec) {
		return nil
	}
	q.before = manifestWith(before, formerSpec)
	q.after = manifestWith(after, spec)
	return q
}

func isInOtherNamespace(a, b *Manifest) bool {
	return a.namespace() != "" && b.namespace() != "" && a.namespace() != b.namespace()
}

// manifestWith leaves out the status and the rest of the metadata, which disrupt nothing.
func manifestWith(m *Manifest, spec *structpb.Value) *structpb.Struct {
	metadata := &structpb.Struct{Fields: map[string]*structpb.Value{
		"name":      structpb.NewStringValue(m.name()),
		"namespace": structpb.NewStringValue(m.namespace()),
	}}
	return &structpb.Struct{
		Fields: map[string]*structpb.Value{"metadata": structpb.NewStructValue(metadata), "spec": spec},
	}
}

func (q *question) subject() *Manifest { return cmp.Or(q.After, q.Before) }

func (q *question) request(kopsRelease string) *pb.PlanDisruptionRequest {
	return &pb.PlanDisruptionRequest{Kind: q.kind, Before: q.before, After: q.after, Release: kopsRelease}
}

func (q *question) facts() disruption.Facts {
	return disruption.Facts{Cluster: q.subject().Cluster, Cloud: q.subject().Cloud}
}

// templateFiles remembers which files are yet to be rendered, since one may hold many manifests.
type templateFiles map[*input.File]bool

func (t templateFiles) has(f *input.File) bool {
	if _, isKnown := t[f]; !isKnown {
		t[f] = diagnose.IsTemplate(f.Data)
	}
	return t[f]
}

// reportRefusal says nothing of a new manifest, since no change to anything that runs goes unjudged there.
func (q *question) reportRefusal(refusal *input.FieldError, templates templateFiles, out *reader.Results) {
	switch {
	case q.Before == nil:
	case templates.has(refusal.In.File):
		reportNotCompared(q.subject().Itself(), "it is a template", out)
	case refusal.In.File.IsInBase:
		out.ReportIncomplete(reader.BaseUnreadable.Finding("",
			"The change to "+quote.Value(q.subject().Subject)+" was not judged, because in the base "+
				refusal.Field()+" "+refusal.Reason+".",
			rule.Say("Review this change by hand, and then waive this finding. Later changes will be judged."),
		), q.subject().Itself())
	default:
		out.ReportInvalid(refusal)
	}
}

func (q *question) judge(options *pb.CheckOptions, out *reader.Results) {
	used := q.subject().Release
	if used != (release.Used{}) {
		used = used.OrOption(options.GetKopsVersion())
	}
	resp, findings, err := disruption.Decide(q.request(used.Stated()), q.facts())
	if err != nil {
		out.ReportInvalid(input.Locator(q.locate).Refused(err))
		return
	}
	findings = slices.DeleteFunc(findings, release.SaysUnverified) // the other decisions say that
	if len(findings) == 0 {
		return
	}
	for _, f := range findings {
		if f.Harm != nil { // namesakes in one folder must not share a fingerprint
			f.Harm.Values = append(f.Harm.Values, q.subject().Scope)
		}
	}
	out.Record(reader.Decided{
		Subject:  q.subject().Itself(),
		Decision: &pb.Decision{Result: &pb.Decision_Disruption{Disruption: resp}},
		Findings: findings,
		Release:  used,
		Locate:   q.locate,
	})
}

func (q *question) locate(field string) input.Place {
	side, path, _ := strings.Cut(field, ".")
	m := q.subject()
	if side == "before" && q.Before != nil {
		m = q.Before
	}
	if path == "" {
		return m.Itself()
	}
	return m.Place(input.Follow(m.Value, path))
}
