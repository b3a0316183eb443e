// Package check recognises users' files, joins the objects in them, and makes the decisions they call for.
package check

import (
	"cmp"
	"context"
	"iter"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// run is one call of Check.
type run struct {
	ctx      context.Context
	stop     context.CancelCauseFunc
	files    []*file
	objects  map[objectKind][]*object // in the order given
	findings rule.Findings
	subjects []*pb.CheckedSubject
	// blind are the findings which say that something was not seen.
	blind []*pb.Finding
}

// Run checks the files. Only bad options are refused: what is wrong with a file is a finding.
func Run(ctx context.Context, req *pb.CheckRequest, limits limit.Limits) (*pb.CheckResponse, error) {
	files, err := acceptRequest(req)
	if err != nil {
		return nil, err
	}
	if err := readFiles(ctx, files, limits); err != nil {
		return nil, err
	}

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	r := &run{ctx: ctx, stop: stop, files: files, objects: map[objectKind][]*object{}}
	resp := &pb.CheckResponse{}
	for _, f := range files {
		resp.Files = append(resp.Files, f.report)
		if f.fault != nil {
			r.findings, r.blind = append(r.findings, f.fault), append(r.blind, f.fault)
		}
		for _, o := range f.objects {
			r.objects[o.kind] = append(r.objects[o.kind], o)
		}
	}
	if err := r.checkGardener(); err != nil {
		return nil, err
	}
	r.checkKops()
	plans := r.readPlans()
	r.checkEKS(plans)
	r.checkGKE(plans)
	r.reportDuplicateKeys()
	r.waive(req.GetWaivers())
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}

	SortFindings(r.findings)
	slices.SortStableFunc(r.subjects, func(a, b *pb.CheckedSubject) int { return compareLocations(a.GetLocation(), b.GetLocation()) })
	resp.Findings, resp.Subjects, resp.Verdict = r.findings, r.subjects, r.verdict()
	return resp, nil
}

// afford takes memory from a server's budget, and stops the run if there is none.
func (r *run) afford(size limit.Size) bool {
	if r.ctx.Err() != nil {
		return false
	}
	err := limit.Charge(r.ctx, size)
	if err != nil {
		r.stop(err)
	}
	return err == nil
}

// each yields the objects of a kind, until the call is cancelled.
func (r *run) each(kind objectKind) iter.Seq[*object] {
	return until(r.ctx, r.objects[kind])
}

func until[T any](ctx context.Context, values []T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, value := range values {
			if ctx.Err() != nil || !yield(value) {
				return
			}
		}
	}
}

// verdict is INCOMPLETE before all else: a gate must not pass what it did not see.
func (r *run) verdict() pb.Verdict {
	sawAny := slices.ContainsFunc(r.files, func(f *file) bool { return f.report.GetStatus() == pb.FileStatus_FILE_STATUS_CHECKED })
	if !sawAny || slices.ContainsFunc(r.blind, func(f *pb.Finding) bool { return f.GetWaiverReason() == "" }) {
		return pb.Verdict_VERDICT_INCOMPLETE
	}
	return r.findings.Verdict()
}

// AddUnopened adds to a response a file that its caller could not even open. It leaves the findings unsorted.
func AddUnopened(resp *pb.CheckResponse, name, problem, remedy string) {
	f := &file{name: name, report: &pb.FileReport{Name: name}}
	f.fail(cause{problem: problem, remedy: remedy})
	resp.Files, resp.Findings = append(resp.Files, f.report), append(resp.Findings, f.fault)
	resp.Verdict = pb.Verdict_VERDICT_INCOMPLETE
}

// SortFindings puts findings in the order of a response.
func SortFindings(findings []*pb.Finding) {
	slices.SortStableFunc(findings, func(a, b *pb.Finding) int {
		if byPlace := compareLocations(a.GetLocation(), b.GetLocation()); byPlace != 0 {
			return byPlace
		}
		return cmp.Or(cmp.Compare(a.GetRule(), b.GetRule()), cmp.Compare(a.GetLocation().GetSubject(), b.GetLocation().GetSubject()))
	})
}

func compareLocations(a, b *pb.SourceLocation) int {
	return cmp.Or(cmp.Compare(a.GetFile(), b.GetFile()), cmp.Compare(a.GetLine(), b.GetLine()), cmp.Compare(a.GetColumn(), b.GetColumn()))
}
