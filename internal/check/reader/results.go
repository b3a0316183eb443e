package reader

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Results collects findings and decisions.
type Results struct {
	Findings Findings
	Subjects []*pb.CheckedSubject
	// UnreadModules are the calls of Terraform modules whose code is not among the files.
	UnreadModules []*pb.SourceLocation
	// Roots counts Terraform's on both sides of a change, and ChangedRoots those of them that it changes.
	Roots, ChangedRoots int
	// DropsDecisions is true if only the findings are wanted, so that no decision is kept.
	DropsDecisions bool

	ctx    context.Context
	limits limit.Limits
	// size is that of the reply so far.
	size    limit.Size
	stopped error
}

// NewResults starts collecting for a call.
func NewResults(ctx context.Context, limits limit.Limits) *Results {
	return &Results{ctx: ctx, limits: limits}
}

// Scratch returns other results of the same call, for trying something out.
func (r *Results) Scratch() *Results { return NewResults(r.ctx, r.limits) }

// Context is that of the call.
func (r *Results) Context() context.Context { return r.ctx }

// Quota is the call's, for parsing. A refusal of it does not end the call.
func (r *Results) Quota() *limit.Quota { return r.limits.Values }

// AddCopies adds copies of the findings of other results, which waivers and merging then leave as they are.
func (r *Results) AddCopies(findings Findings) {
	for _, original := range findings {
		r.Add(new(*original))
	}
}

// Err says why the call must stop; nil while it may go on.
func (r *Results) Err() error { return cmp.Or(r.ctx.Err(), r.stopped, r.limits.CheckReply(r.size)) }

// Each yields the values until the call must stop.
func Each[T any](out *Results, values []T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, value := range values {
			if out.Err() != nil || !yield(value) {
				return
			}
		}
	}
}

// Reserve takes from the call's quota what one more task needs: its request, its places and its answer.
// It is for tasks that can be far more numerous than the values that they come from.
// If the quota is spent, Err says so.
func (r *Results) Reserve() {
	const valuesPerTask = 32
	r.ReserveValues(valuesPerTask)
}

// ReserveValues is Reserve for a copy that a task keeps of some values.
func (r *Results) ReserveValues(count int) { r.Stop(r.limits.Values.Take(count)) }

// Stop ends the call with an error, if there is one.
func (r *Results) Stop(err error) { r.stopped = cmp.Or(r.stopped, err) }

// Add adds a finding that has its place already.
func (r *Results) Add(f *Finding) {
	r.Findings = append(r.Findings, f)
	r.Grow(f.size())
}

// AddUnreadModule lists a call of a module whose code is not among the files.
func (r *Results) AddUnreadModule(call *pb.SourceLocation) {
	r.UnreadModules = append(r.UnreadModules, call)
	r.Grow(proto.Size(call))
}

// Grow notes that the reply will be larger by so many bytes.
func (r *Results) Grow(bytes int) { r.size += limit.Size(bytes) }

// At returns a finding at its place in the files.
func At(f *rule.Finding, p input.Place) *Finding {
	placed := &Finding{Finding: *f, Place: p, Location: p.Location()}
	placed.Field = p.Field()
	return placed
}

// Report adds a finding, if there is one, at its place.
func (r *Results) Report(f *rule.Finding, p input.Place) {
	if f != nil {
		r.Add(At(f, p))
	}
}

// ReportAt adds a finding about no value in the files. The location may be nil.
func (r *Results) ReportAt(f *rule.Finding, location *pb.SourceLocation) {
	r.Add(&Finding{Finding: *f, Location: location})
}

// ReportUnreadable reports a file that is marked as unreadable; it passes over any other.
func (r *Results) ReportUnreadable(file *input.File) {
	if fault := file.Fault; file.Report.GetStatus() == pb.FileStatus_FILE_STATUS_UNREADABLE {
		f := Unreadable.Finding("", "This file was not checked: "+fault.Problem+".", rule.Say(fault.Remedy))
		f.Incomplete = true
		r.ReportAt(f, &pb.SourceLocation{
			File:    file.Name,
			Line:    int32(fault.At.Line),
			Column:  int32(fault.At.Column),
			Subject: file.Name,
		})
	}
}

// ReportIncomplete adds a finding that makes the verdict INCOMPLETE unless it is waived.
func (r *Results) ReportIncomplete(f *rule.Finding, p input.Place) {
	placed := At(f, p)
	placed.Incomplete = true
	r.Add(placed)
}

// ReportInvalid reports an object that cannot be judged, if there is an error.
func (r *Results) ReportInvalid(e *input.FieldError) {
	if e != nil {
		r.ReportIncomplete(invalidObject.Finding("", e.Message(), rule.Say(input.FieldErrorRemedy)), e.Place)
	}
}

// ReportSuperseded reports an object that a later one replaces.
func (r *Results) ReportSuperseded(dropped, winner *input.Object) {
	message := fmt.Sprintf("%s was not judged as it stands here: it comes again, with other content, in %s at line %d.",
		quote.Value(dropped.Subject), quote.Value(winner.File.Name), winner.Position().Line)
	r.Report(superseded.Finding("", message, rule.Say("Give each object once.")), dropped.Itself())
}

// ReportDuplicateKeys reports the repeated keys that were read in an object, and in its list.
// It comes after all reading.
func (r *Results) ReportDuplicateKeys(o *input.Object) {
	duplicates := o.TakeDuplicates()
	if o.List != nil {
		duplicates = append(duplicates, o.List.TakeDuplicates()...)
	}
	for key := range Each(r, duplicates) {
		f := duplicateKey.Finding("",
			"The key "+quote.Key(key.Key())+" is given more than once. "+
				"This last one wins, and the earlier value has no effect.",
			rule.Say("Delete all but one. If two objects were pasted together, put a line with --- between them."))
		f.Incomplete = key.Path() == "kind" // a whole object was lost
		r.Report(f, o.Place(key))
	}
}

// Decided is a decision about one thing in the files.
type Decided struct {
	Subject  input.Place
	Decision *pb.Decision
	Findings rule.Findings
	// Release is the one that the decision was made for.
	Release release.Used
	// Locate finds the places of the findings.
	Locate input.Locator
	// Correct turns a finding's correction into a fix, or into nil. It is nil if no fix may be offered.
	Correct func(rule.Correction) *pb.Fix
	// GivesWayTo is that of each finding. It may be nil.
	GivesWayTo func(*rule.Finding) []*rule.Rule
	// HarmOf gives the harm that a finding stands for, or nil. It is nil if the findings have their own.
	HarmOf func(*rule.Finding) *rule.Harm
}

// Record adds a decision and its findings.
func (r *Results) Record(d Decided) {
	var decisions []*pb.CheckedSubject
	if !r.DropsDecisions {
		checked := &pb.CheckedSubject{
			Location:      d.Subject.Location(),
			Decision:      d.Decision,
			Release:       d.Release.Text,
			ReleaseOrigin: d.Release.Origin,
		}
		if d.Subject.Source != nil {
			checked.Environment = d.Subject.Source.Environment
		}
		decisions = []*pb.CheckedSubject{checked}
		r.Subjects = append(r.Subjects, checked)
		r.Grow(proto.Size(checked))
	}
	for f, unlisted := range d.Findings.Listed() {
		if r.Err() != nil {
			return
		}
		placed := At(f, d.Locate(f.Field))
		placed.Decisions = decisions
		placed.Unlisted = unlisted
		if d.GivesWayTo != nil {
			placed.GivesWayTo = d.GivesWayTo(f)
		}
		if d.HarmOf != nil {
			placed.Harm = d.HarmOf(f)
		}
		if f.Correction != nil && d.Correct != nil {
			placed.Fix = func() *pb.Fix { return d.Correct(*f.Correction) }
		}
		r.Add(placed)
	}
}
