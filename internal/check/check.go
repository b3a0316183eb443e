// Package check recognises users' files, joins the objects in them, and makes the decisions they call for.
package check

import (
	"cmp"
	"context"
	"slices"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/disruption"
	"github.com/plumbline-k8s/plumbline/internal/check/eks"
	"github.com/plumbline-k8s/plumbline/internal/check/gardener"
	"github.com/plumbline-k8s/plumbline/internal/check/gke"
	"github.com/plumbline-k8s/plumbline/internal/check/kops"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/roots"
	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
)

// readers are the kinds of file that Check knows. The first to recognise a document has it.
var readers = []reader.Reader{
	gardener.Reader,
	roots.NewReader(eks.Open, gke.Open, disruption.Open),
	eks.Reader,
	gke.Reader,
	kops.Reader,
}

// Run checks the files. Only bad options are refused: what is wrong with a file is a finding.
func Run(ctx context.Context, req *pb.CheckRequest, limits limit.Limits) (*pb.CheckResponse, error) {
	options, err := Accept(req)
	if err != nil {
		return nil, err
	}
	var inventory *Inventory
	if req.GetBase() != nil {
		inventory, err = loadChange(ctx, req, options, limits)
	} else {
		inventory, err = Load(ctx, req.GetFiles(), options, limits)
	}
	if err != nil {
		return nil, err
	}
	return Judge(ctx, inventory, options, SettingsOf(req))
}

// Inventory is files, read and joined.
type Inventory struct {
	// Loaded holds the findings that no option changes.
	Loaded *reader.Results
	Tasks  []*reader.Task

	limits  limit.Limits
	reports []*pb.FileReport
	// sources holds the text of the files that have objects, by name. Several files may share one.
	sources map[string][]*document.Source
	// files, waiverPaths and repositoryPaths are by file name.
	files                        map[string]*file
	waiverPaths, repositoryPaths map[string]string
	inputs                       *reader.Inputs

	// base is nil if the request has none.
	base *base
	// untouchedRoots counts Terraform's that were not even parsed.
	untouchedRoots int
}

// Load reads the files and joins their objects. Of the options it looks only at Terraform's, which Judge then does not.
func Load(
	ctx context.Context, inputs []*pb.InputFile, options reader.Options, limits limit.Limits,
) (*Inventory, error) {
	files, err := listFiles(inputs, options, limits)
	if err != nil {
		return nil, err
	}
	if err := readAll(ctx, files, limits); err != nil {
		return nil, err
	}
	return join(ctx, files, &reader.Inputs{}, limits)
}

// join hands files that have been read to the readers. It takes inputs that hold at most their base.
func join(ctx context.Context, files []*file, in *reader.Inputs, limits limit.Limits) (*Inventory, error) {
	inventory := &Inventory{
		Loaded:          reader.NewResults(ctx, limits),
		limits:          limits,
		sources:         map[string][]*document.Source{},
		files:           map[string]*file{},
		waiverPaths:     map[string]string{},
		repositoryPaths: map[string]string{},
		inputs:          in,
	}
	in.ByKind = map[input.Kind][]*input.Object{}
	for _, f := range files {
		in.Files = append(in.Files, f.File)
		inventory.reports = append(inventory.reports, f.Report)
		inventory.files[f.Name] = f
		inventory.notePaths(f)
		if f.source != nil {
			inventory.sources[f.Name] = append(inventory.sources[f.Name], f.source)
		}
		for _, o := range f.objects {
			in.ByKind[o.Kind] = append(in.ByKind[o.Kind], o)
		}
	}
	for _, r := range readers {
		if r.Load != nil {
			inventory.Tasks = append(inventory.Tasks, r.Load(in, inventory.Loaded)...)
		}
	}
	for _, f := range files {
		f.failIfWithheldCluster()
		inventory.Loaded.ReportUnreadable(f.File)
		for _, o := range f.objects {
			inventory.Loaded.ReportDuplicateKeys(o)
		}
	}
	return inventory, inventory.Loaded.Err()
}

func (inventory *Inventory) notePaths(f *file) {
	inventory.waiverPaths[f.Name] = f.waiverPath()
	inventory.repositoryPaths[f.Name] = cmp.Or(f.given.GetRepositoryPath(), f.Path())
}

// Judge makes the decisions. It changes nothing that it is given, so it can be repeated, also concurrently.
func Judge(
	ctx context.Context, inventory *Inventory, options reader.Options, settings Settings,
) (*pb.CheckResponse, error) {
	out := inventory.NewResults(ctx, inventory.Loaded.Findings)
	inventory.judgeTasks(options, out)
	if inventory.base != nil {
		inventory.compareWithBase(ctx, out)
	}
	reportUnmatchedPaths(settings, out)
	used, err := inventory.Conclude(out, settings)
	if err != nil {
		return nil, err
	}
	ReportExpiredWaivers(settings, out)
	inventory.reportUnusedWaivers(settings, used, out)
	SortFindings(out.Findings)
	slices.SortStableFunc(out.Subjects, func(a, b *pb.CheckedSubject) int {
		return compareLocations(a.GetLocation(), b.GetLocation())
	})

	listed := out.Findings.Listed()
	resp := &pb.CheckResponse{
		Findings:      listed.Protos(),
		Subjects:      out.Subjects,
		Files:         inventory.Reports(),
		Verdict:       out.Findings.Verdict(),
		UnreadModules: inventory.Loaded.UnreadModules,
		Harms:         harmsOf(listed),
	}
	if inventory.base != nil {
		resp.Scope = &pb.ChangeScope{
			Roots:        int32(inventory.Loaded.Roots + inventory.untouchedRoots),
			ChangedRoots: int32(inventory.Loaded.ChangedRoots),
		}
	}
	for i, fix := range fixesOf(listed, out) {
		resp.Findings[i].Fix = fix
	}
	if inventory.IsIncomplete(out) {
		resp.Verdict = pb.Verdict_VERDICT_INCOMPLETE
	}
	for i, f := range listed {
		for _, subject := range f.Decisions {
			subject.FindingIndexes = append(subject.FindingIndexes, int32(i))
		}
	}
	return resp, out.Err()
}

func (inventory *Inventory) judgeTasks(options reader.Options, out *reader.Results) {
	for task := range reader.Each(out, inventory.Tasks) {
		given := options(task.Subject.In.File)
		task.Judge(given, out)
		if inventory.inputs.Base != nil { // as when a lock file or a module's version is bumped
			roots.CheckRequirements(task, given, out)
		}
	}
}

// NewResults starts results with copies of some of the findings in Loaded.
func (inventory *Inventory) NewResults(ctx context.Context, loaded reader.Findings) *reader.Results {
	out := reader.NewResults(ctx, inventory.limits)
	out.AddCopies(loaded)
	return out
}

// Conclude merges the findings that tasks gave alike, and applies the settings. It returns the waivers that cover
// anything.
func (inventory *Inventory) Conclude(out *reader.Results, settings Settings) (used map[*pb.Waiver]bool, err error) {
	mergeFindings(out)
	applySeverities(settings.Severities, out.Findings)
	for _, f := range out.Findings {
		f.Fingerprint = f.MakeFingerprint(inventory.repositoryPaths)
	}
	// Large JSON is built as it is read, so the quota can end in the middle of a decision, which then saw too little.
	for _, sources := range inventory.sources {
		if slices.ContainsFunc(sources, func(s *document.Source) bool { return s.Err() != nil }) {
			out.Stop(&limit.Exceeded{
				Flag: limit.MemoryBudgetFlag, Problem: "the files hold more values than one call may have: send fewer at a time",
			})
		}
	}
	return applyWaivers(settings, inventory.waiverPaths, out), out.Err()
}

// Reports says what became of each file.
func (inventory *Inventory) Reports() []*pb.FileReport {
	reports := make([]*pb.FileReport, len(inventory.reports))
	for i, report := range inventory.reports {
		reports[i] = proto.CloneOf(report)
	}
	return reports
}

// IsIncomplete reports whether anything went unseen, which a gate must not pass.
func (inventory *Inventory) IsIncomplete(out *reader.Results) bool {
	isChecked := func(f *pb.FileReport) bool { return f.GetStatus() == pb.FileStatus_FILE_STATUS_CHECKED }
	// Source of which nothing could be judged is skipped, but whoever has waived that has accepted it.
	sawAny := inventory.base != nil || slices.ContainsFunc(inventory.reports, isChecked) ||
		slices.ContainsFunc(out.Findings, roots.SaysNotEvaluated)
	isUnseen := func(f *reader.Finding) bool { return f.Incomplete && f.Counts() }
	return !sawAny || slices.ContainsFunc(out.Findings, isUnseen)
}

// SortFindings sorts by place, rule and subject.
func SortFindings(findings reader.Findings) { slices.SortStableFunc(findings, CompareFindings) }

// CompareFindings is the order of SortFindings.
func CompareFindings(a, b *reader.Finding) int {
	return cmp.Or(
		compareLocations(a.Location, b.Location),
		cmp.Compare(a.Rule.ID, b.Rule.ID),
		cmp.Compare(a.Location.GetSubject(), b.Location.GetSubject()),
	)
}

func compareLocations(a, b *pb.SourceLocation) int {
	return cmp.Or(
		cmp.Compare(a.GetFile(), b.GetFile()),
		cmp.Compare(a.GetLine(), b.GetLine()),
		cmp.Compare(a.GetColumn(), b.GetColumn()),
	)
}
