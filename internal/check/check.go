// Package check recognises users' files, joins the objects in them, and makes the decisions they call for.
package check

import (
	"cmp"
	"context"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/eks"
	"github.com/plumbline-k8s/plumbline/internal/check/gardener"
	"github.com/plumbline-k8s/plumbline/internal/check/gke"
	"github.com/plumbline-k8s/plumbline/internal/check/kops"
	"github.com/plumbline-k8s/plumbline/internal/check/object"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform/source"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
)

// readers are the kinds of file that Check knows. The first to recognise a document has it.
var readers = []object.Reader{
	gardener.Reader,
	terraform.Reader,
	source.NewReader(eks.Provider, gke.Provider),
	eks.Reader,
	gke.Reader,
	kops.Reader,
}

// Run checks the files. Only bad options are refused: what is wrong with a file is a finding.
func Run(ctx context.Context, req *pb.CheckRequest, limits limit.Limits) (*pb.CheckResponse, error) {
	options, err := acceptRequest(req)
	if err != nil {
		return nil, err
	}
	inventory, err := Load(ctx, req.GetFiles(), options, limits)
	if err != nil {
		return nil, err
	}
	return Judge(ctx, inventory, options, Settings{req.GetWaivers(), req.GetUnmatchedPaths(), req.GetOptions().GetNow().AsTime()})
}

// Inventory is files, read and joined.
type Inventory struct {
	limits  limit.Limits
	reports []*pb.FileReport
	sources []*document.Source
	// waiverPaths holds what waivers' patterns are matched against, by file name.
	waiverPaths map[string]string
	// loaded holds the findings that no option changes.
	loaded *object.Results
	judges []object.Judge
}

// Load reads the files and joins their objects. Of the options it looks only at Terraform's, which Judge then does not.
func Load(ctx context.Context, inputs []*pb.InputFile, options object.Options, limits limit.Limits) (*Inventory, error) {
	files, err := readFiles(ctx, inputs, options, limits)
	if err != nil {
		return nil, err
	}
	inventory := &Inventory{waiverPaths: map[string]string{}, loaded: object.NewResults(ctx, limits), limits: limits}
	in := &object.Inputs{ByKind: map[object.Kind][]*object.Object{}}
	for _, f := range files {
		inventory.reports, in.Files = append(inventory.reports, f.Report), append(in.Files, f.File)
		inventory.waiverPaths[f.Name] = cmp.Or(f.input.GetWaiverPath(), f.Path())
		if f.source != nil {
			inventory.sources = append(inventory.sources, f.source)
		}
		for _, o := range f.objects {
			in.ByKind[o.Kind] = append(in.ByKind[o.Kind], o)
		}
	}
	for _, reader := range readers {
		inventory.judges = append(inventory.judges, reader.Load(in, inventory.loaded))
	}
	for _, reader := range readers {
		if reader.Finish != nil {
			inventory.judges = append(inventory.judges, reader.Finish(in, inventory.loaded))
		}
	}
	inventory.judges = slices.DeleteFunc(inventory.judges, func(judge object.Judge) bool { return judge == nil })
	for _, f := range files {
		inventory.loaded.ReportUnreadable(f.File)
		for _, o := range f.objects {
			inventory.loaded.ReportDuplicateKeys(o)
		}
	}
	return inventory, inventory.loaded.Err()
}

// Judge makes the decisions. It changes nothing that it is given, so it can be repeated, also concurrently.
func Judge(ctx context.Context, inventory *Inventory, options object.Options, settings Settings) (*pb.CheckResponse, error) {
	out, resp := object.NewResults(ctx, inventory.limits), &pb.CheckResponse{}
	out.AddCopies(inventory.loaded)
	for _, judge := range inventory.judges {
		if err := judge(options, out); err != nil {
			return nil, err
		}
	}
	// Large JSON is built as it is read, so the quota can end in the middle of a decision, which then saw too little.
	if slices.ContainsFunc(inventory.sources, func(s *document.Source) bool { return s.Err() != nil }) {
		return nil, &limit.Exceeded{
			Flag: limit.MemoryBudgetFlag, Problem: "the files hold more values than one call may have: send fewer at a time",
		}
	}
	reportUnmatchedPaths(settings, out)
	applyWaivers(settings, inventory.waiverPaths, out)
	if err := out.Err(); err != nil {
		return nil, err
	}
	slices.SortStableFunc(out.Findings, compareFindings)
	slices.SortStableFunc(out.Subjects, func(a, b *pb.CheckedSubject) int { return compareLocations(a.GetLocation(), b.GetLocation()) })
	for _, report := range inventory.reports {
		resp.Files = append(resp.Files, proto.CloneOf(report))
	}
	resp.Findings, resp.Subjects, resp.Verdict = out.Findings.Capped(), out.Subjects, verdict(resp.GetFiles(), out)
	for i, f := range resp.GetFindings() {
		for _, subject := range out.Decided[f] {
			subject.FindingIndexes = append(subject.FindingIndexes, int32(i))
		}
	}
	return resp, nil
}

// verdict is INCOMPLETE before all else: a gate must not pass what it did not see.
func verdict(files []*pb.FileReport, out *object.Results) pb.Verdict {
	sawAny := slices.ContainsFunc(files, func(f *pb.FileReport) bool { return f.GetStatus() == pb.FileStatus_FILE_STATUS_CHECKED })
	// Source of which nothing could be judged is skipped, but whoever has waived that has accepted it.
	sawAny = sawAny || slices.ContainsFunc(out.Findings, source.SaysNotEvaluated)
	if !sawAny || slices.ContainsFunc(out.Findings, func(f *pb.Finding) bool { return out.Incomplete[f] && f.GetWaiverReason() == "" }) {
		return pb.Verdict_VERDICT_INCOMPLETE
	}
	return out.Findings.Verdict()
}

func compareFindings(a, b *pb.Finding) int {
	here, there := a.GetLocation(), b.GetLocation()
	return cmp.Or(compareLocations(here, there), cmp.Compare(a.GetRule(), b.GetRule()), cmp.Compare(here.GetSubject(), there.GetSubject()))
}

func compareLocations(a, b *pb.SourceLocation) int {
	return cmp.Or(cmp.Compare(a.GetFile(), b.GetFile()), cmp.Compare(a.GetLine(), b.GetLine()), cmp.Compare(a.GetColumn(), b.GetColumn()))
}
