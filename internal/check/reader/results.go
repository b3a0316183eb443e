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
	Findings rule.Findings
	Subjects []*pb.CheckedSubject
	// Incomplete holds the findings which say that something was not seen.
	Incomplete map[*pb.Finding]bool
	// Decided holds the decisions that made a finding.
	Decided map[*pb.Finding][]*pb.CheckedSubject
	// InSource holds the places of the findings that stand in Terraform source.
	InSource map[*pb.Finding]input.Place
	// Offers holds what works out a finding's fix, which may come to nil. Only Check asks, and only for what it lists.
	Offers map[*pb.Finding]func() *pb.Fix
	// DropsDecisions is true if only the findings are wanted, so that Subjects and Decided stay empty.
	DropsDecisions bool

	ctx    context.Context
	limits limit.Limits
	// size is that of the reply so far.
	size    limit.Size
	stopped error
}

// NewResults starts collecting for a call.
func NewResults(ctx context.Context, limits limit.Limits) *Results {
	return &Results{
		Incomplete: map[*pb.Finding]bool{}, Decided: map[*pb.Finding][]*pb.CheckedSubject{}, InSource: map[*pb.Finding]input.Place{},
		Offers: map[*pb.Finding]func() *pb.Fix{}, ctx: ctx, limits: limits,
	}
}

// Scratch returns other results of the same call, for trying something out.
func (r *Results) Scratch() *Results { return NewResults(r.ctx, r.limits) }

// Context is that of the call.
func (r *Results) Context() context.Context { return r.ctx }

// Quota is the call's. Unlike Take, a refusal of it does not end the call.
func (r *Results) Quota() *limit.Quota { return r.limits.Values }

// AddCopies adds copies of some findings of other results.
func (r *Results) AddCopies(from *Results, findings []*pb.Finding) {
	for _, original := range findings {
		f := proto.CloneOf(original)
		r.Add(f, from.Incomplete[original])
		if place, found := from.InSource[original]; found {
			r.InSource[f] = place
		}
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

// Take takes from the call's quota of values. If that is spent, Err says so.
func (r *Results) Take(values int) { r.Stop(r.limits.Values.Take(values)) }

// Stop ends the call with an error, if there is one.
func (r *Results) Stop(err error) { r.stopped = cmp.Or(r.stopped, err) }

// Add adds a finding that has its place already.
func (r *Results) Add(f *pb.Finding, incomplete bool) {
	r.Findings, r.size = append(r.Findings, f), r.size+limit.Size(proto.Size(f))
	if incomplete {
		r.Incomplete[f] = true
	}
}

// Report adds a finding, if there is one, at its place.
func (r *Results) Report(f *pb.Finding, p input.Place) {
	if f == nil {
		return
	}
	f.Field, f.Location = p.Field(), p.Location()
	r.Add(f, false)
	if p.Source != nil {
		r.InSource[f] = p
	}
}

// ReportCopy reports a copy of a finding that other judges share, and returns it.
func (r *Results) ReportCopy(f *pb.Finding, p input.Place) *pb.Finding {
	f = proto.CloneOf(f)
	r.Report(f, p)
	return f
}

// Offer says how to work out a finding's fix.
func (r *Results) Offer(f *pb.Finding, fix func() *pb.Fix) { r.Offers[f] = fix }

// SetFix gives a finding its fix, which may be nil.
func (r *Results) SetFix(f *pb.Finding, fix *pb.Fix) {
	f.Fix, r.size = fix, r.size+limit.Size(proto.Size(fix))
}

// ReportUnreadable reports a file that is marked as unreadable; it passes over any other.
func (r *Results) ReportUnreadable(file *input.File) {
	if fault := file.Fault; file.Report.GetStatus() == pb.FileStatus_FILE_STATUS_UNREADABLE {
		f := Unreadable.Finding("", "This file was not checked: "+fault.Problem+".", fault.Remedy)
		f.Location = &pb.SourceLocation{File: file.Name, Line: int32(fault.At.Line), Column: int32(fault.At.Column), Subject: file.Name}
		r.Add(f, true)
	}
}

// ReportIncomplete adds a finding that makes the verdict INCOMPLETE unless it is waived.
func (r *Results) ReportIncomplete(f *pb.Finding, p input.Place) {
	r.Report(f, p)
	r.Incomplete[f] = true
}

// ReportInvalid reports an object that cannot be judged, if there is an error.
func (r *Results) ReportInvalid(e *input.FieldError) {
	if e != nil {
		r.ReportIncomplete(invalidObject.Finding("", e.Message(), input.FieldErrorRemedy), e.Place)
	}
}

// ReportSuperseded reports an object that a later one replaces.
func (r *Results) ReportSuperseded(dropped, winner *input.Object) {
	r.Report(superseded.Finding("",
		fmt.Sprintf("%s was not judged as it stands here: it comes again, with other content, in %s at line %d.",
			quote.Value(dropped.Subject), quote.Value(winner.File.Name), winner.Position().Line),
		"Give each object once."), dropped.Itself())
}

// ReportDuplicateKeys reports the repeated keys that were read in an object, and in its list. It comes after all reading.
func (r *Results) ReportDuplicateKeys(o *input.Object) {
	duplicates := o.TakeDuplicates()
	if o.List != nil {
		duplicates = append(duplicates, o.List.TakeDuplicates()...)
	}
	for key := range Each(r, duplicates) {
		f := duplicateKey.Finding("",
			"The key "+quote.Key(key.Key())+" is given more than once. This last one wins, and the earlier value has no effect.",
			"Delete all but one. If two objects were pasted together, put a line with --- between them.")
		r.Report(f, o.Place(key))
		r.Incomplete[f] = key.Path() == "kind" // a whole object was lost
	}
}

// Record adds a decision about the thing at a place, and moves the decision's findings to the results.
func (r *Results) Record(subject input.Place, decision *pb.Decision, findings *[]*pb.Finding, used release.Used, locate input.Locator) {
	for f := range Each(r, *findings) {
		r.Report(f, locate(f.GetField()))
	}
	if r.DropsDecisions {
		return
	}
	checked := &pb.CheckedSubject{Location: subject.Location(), Decision: decision, Release: used.Text, ReleaseOrigin: used.Origin}
	if subject.Source != nil {
		checked.Environment = subject.Source.Environment
	}
	for _, f := range *findings {
		r.Decided[f] = []*pb.CheckedSubject{checked}
	}
	*findings, r.Subjects = nil, append(r.Subjects, checked)
	r.size += limit.Size(proto.Size(checked))
}
