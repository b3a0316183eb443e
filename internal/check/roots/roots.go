// Package roots hands the changes in Terraform's files to the readers of each provider, and reports what they could
// not judge.
package roots

import (
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/decision/eks"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/terraform"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// ChangeReader turns the changes of one provider's resources into tasks.
type ChangeReader interface {
	// Read returns nothing for a change that is not the reader's.
	Read(change *terraform.Change) []Reading
	// Rest comes after all changes. It returns the tasks for the reader's other files, such as descriptions.
	Rest() []*reader.Task
}

// Reading is what a ChangeReader makes of one part of a resource.
type Reading struct {
	// Part names the part, if the resource has several that are judged on their own.
	Part string
	// Task is nil if there is nothing to decide, or nothing can be decided.
	Task *reader.Task
	// Gaps holds the values in source that are not known.
	Gaps []terraform.Gap
	// Fault is the value in a plan or state that is malformed.
	Fault *input.FieldError
	// MayExist is true if nothing shows whether the resource exists, so that no change to it is judged.
	MayExist bool
	// Uncompared holds the paths of the unknown values that were taken to be as state has them.
	Uncompared []string
	// DependsOnModuleRelease is true if another release of the public module could get another answer.
	DependsOnModuleRelease bool
}

// NewReader returns the reader of all Terraform's files.
func NewReader(providers ...func(*reader.Inputs, *reader.Results) ChangeReader) reader.Reader {
	return reader.Reader{
		ReadFile:        terraform.ReadFile,
		RecogniseByKeys: terraform.Recognise,
		IsMarked:        terraform.IsMarked,
		CheckFile:       terraform.CheckFile,
		Load: func(in *reader.Inputs, out *reader.Results) []*reader.Task {
			l := &loader{out: out, coverage: map[*terraform.Root]*coverage{}}
			for _, open := range providers {
				l.readers = append(l.readers, open(in, out))
			}
			return l.load(in)
		},
	}
}

type loader struct {
	readers  []ChangeReader
	out      *reader.Results
	tasks    []*reader.Task
	coverage map[*terraform.Root]*coverage
}

func (l *loader) load(in *reader.Inputs) []*reader.Task {
	base := terraform.Base{IsSelf: in.IsBase()}
	if in.Base != nil && !in.IsBase() {
		base.Repository = in.Base.Terraform
	}
	repository := terraform.Load(l.out.Context(), in.Files, in.ByKind, base, l.out.Quota())
	in.Terraform = repository
	for _, root := range slices.Concat(repository.Roots, repository.DeletedRoots) {
		l.coverage[root] = newCoverage(root)
	}
	for environment := range reader.Each(l.out, repository.Environments) {
		if environment.Plan != nil {
			reportPlan(environment.Plan, l.out)
		}
		for _, resourceType := range terraform.JudgedTypes {
			for change := range reader.Each(l.out, environment.Changes(resourceType)) {
				l.read(change)
			}
		}
		for _, renamed := range environment.RenamedClusters() {
			reportRenamed(renamed, l.out)
		}
	}
	roots := repository.Roots
	if base.Repository != nil {
		roots = l.keepChanged(repository)
	}
	for _, r := range l.readers {
		l.tasks = append(l.tasks, r.Rest()...)
	}
	for root := range reader.Each(l.out, roots) {
		l.coverage[root].report(l.out)
	}
	reportChangedCalls(repository.ChangedCalls, l.out)
	for stray := range reader.Each(l.out, repository.Strays) {
		reportStray(stray, l.out)
	}
	l.settleFiles(roots, in.Files)
	return l.tasks
}

// keepChanged returns the roots that the change bears on. It drops the tasks of the others, which were read only
// because that could not be told without evaluating them.
func (l *loader) keepChanged(repository *terraform.Repository) []*terraform.Root {
	var changed []*terraform.Root
	isUnchanged := map[*input.File]bool{} // by a root's first file
	for _, root := range repository.Roots {
		if root.IsChanged() {
			changed = append(changed, root)
			for _, f := range slices.Concat(root.Files, root.FormerFiles()) {
				f.IsInChangedRoot = true
			}
			continue
		}
		isUnchanged[root.File] = true
		for _, f := range root.Files {
			f.MarkSkipped(terraform.Untouched) // a changed root that shares the file settles it again
		}
	}
	l.tasks = slices.DeleteFunc(l.tasks, func(task *reader.Task) bool { return isUnchanged[task.Subject.In.File] })
	l.out.Roots = len(repository.Roots) + len(repository.DeletedRoots)
	l.out.ChangedRoots = len(changed) + len(repository.DeletedRoots)
	return changed
}

func (l *loader) read(change *terraform.Change) {
	covered := l.coverage[change.Environment.Root]
	isSource := change.Basis == terraform.FromSource
	for _, r := range l.readers {
		for _, reading := range r.Read(change) {
			l.out.Reserve()
			switch {
			case change.Environment.IsBesidePlan:
				reading.Task = onlyErrors(reading.Task)
			case isSource:
				covered.add(change, reading)
			case len(reading.Gaps) > 0: // in what source has come to say since its plan
				covered.add(change.Written, reading)
			default:
				l.out.ReportInvalid(reading.Fault)
			}
			if reading.Task != nil {
				l.addTask(reading.Task, change)
			}
		}
	}
}

// addTask also has one task of each root and provider carry the constraints of the root's modules.
func (l *loader) addTask(task *reader.Task, change *terraform.Change) {
	l.tasks = append(l.tasks, task)
	if change.Written != nil {
		change = change.Written
	}
	covered := l.coverage[change.Environment.Root]
	if change.Basis == terraform.FromSource && change.After.IsSet() && task.Tool != nil &&
		!covered.hasRequirements[change.Provider] {
		covered.hasRequirements[change.Provider] = true
		task.Requirements = change.Requirements()
	}
}

// onlyErrors returns a task that reports the errors of another, where nothing else says the same.
// It records no decision.
func onlyErrors(task *reader.Task) *reader.Task {
	if task == nil {
		return nil
	}
	judge := func(options *pb.CheckOptions, out *reader.Results) {
		all := out.Scratch()
		all.DropsDecisions = true
		task.Judge(options, all)
		for _, f := range all.Findings {
			if f.Rule.Severity == rule.Error {
				f.IsSecondOpinion = true
				out.Add(f)
			}
		}
	}
	return &reader.Task{Subject: task.Subject, Tool: task.Tool, Release: task.Release, Judge: judge}
}

// reportPlan reports what a plan lacks.
func reportPlan(plan *terraform.Plan, out *reader.Results) {
	for fault := range reader.Each(out, plan.Faults) {
		out.ReportInvalid(fault)
	}
	for address := range reader.Each(out, plan.Deferred()) {
		message := "Terraform has deferred " + quote.Value(address.Text()) +
			" to a later plan, so what will happen to it was not checked."
		remedy := rule.Say("Check the plan that follows this one too, before you apply it.")
		out.ReportIncomplete(reader.PlanIncomplete.Finding("", message, remedy), plan.As(address.Text()).Place(address))
	}
	if !plan.IsErrored() {
		return
	}
	errored := plan.Get("errored")
	clusters := plan.Unplanned(terraform.EKSCluster)
	for address := range reader.Each(out, clusters) {
		out.ReportIncomplete(eks.PlanErrored(address), plan.As(address).Place(errored))
	}
	if len(clusters) == 0 {
		const message = "Terraform failed while it made this plan, so the resources that it did not reach were not checked."
		remedy := rule.Say("Fix Terraform's error and plan again.")
		out.ReportIncomplete(reader.PlanIncomplete.Finding("", message, remedy), plan.Place(errored))
	}
}
