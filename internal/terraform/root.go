package terraform

import (
	"cmp"
	"path"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/reads"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// Root is a module that no other calls, with the files that belong to it.
type Root struct {
	// File is its first file of source, whose options are the root's.
	File *input.File
	// Files are those that it is judged from, or would be if all of them could be read.
	Files []*input.File
	// IsOurs is true if its source, a module that it calls, or its state names a cluster or a pool.
	IsOurs bool
	// IsReadable is false if a file without which nothing can be evaluated can't be read.
	IsReadable bool
	// Environments is empty unless the root is ours and readable.
	Environments []*Environment
	// Gaps holds what can't be judged in one of its environments, whatever is asked.
	Gaps []Gap
	// UnreadCalls are the calls of modules whose code is not among the files, and which are not known to make a cluster.
	UnreadCalls []UnreadCall
	// PublicCalls are the calls that are judged by their inputs.
	PublicCalls []PublicCall
	// ChangedCalls are those that hold a cluster or a pool, and whose change the files can't show.
	ChangedCalls []ChangedCall
	// RemovedEnvironments are the base's variable files that the change deletes, though each made a cluster or a pool.
	RemovedEnvironments []*input.File

	// former is the same root in the base, and successor the same one after the change. Either may be nil.
	former, successor *Root
	hasChangedLock    bool
	hasGivenVariables bool

	loader   *loader
	module   *module
	tree     *tree
	view     *reads.View
	lock     lockFile
	manifest manifestText
	// selectedWorkspace counts only if the options name none.
	selectedWorkspace selectedWorkspace
	// variableFiles and states are all that lie in it, whether they are used or not.
	variableFiles    []*input.File
	states           []*state
	plans            []*Environment
	hasSeveralStates bool
	// releases holds the providers' releases by their sources.
	releases map[string]release.Used
}

// IsFragment reports whether the module may be a library or a paste, since nothing shows that it is applied itself.
func (r *Root) IsFragment() bool {
	isConfigured := r.module.source != nil && r.module.source.ConfiguresRoot
	return !isConfigured && r.lock == nil && len(r.states)+len(r.variableFiles)+len(r.plans) == 0
}

// NeedsCaller reports whether the module has a variable without a default.
func (r *Root) NeedsCaller() bool {
	for _, variable := range r.module.source.Variables {
		if syntax.Expression(variable, "default") == nil {
			return true
		}
	}
	return false
}

// Folder is the one that its source lies in.
func (r *Root) Folder() string { return r.module.folder }

// workspace is empty if it is not known.
func (r *Root) workspace() string {
	return cmp.Or(r.File.Terraform.GetWorkspace(), string(r.selectedWorkspace))
}

// IsNamed reports whether the user named any of its source.
func (r *Root) IsNamed() bool {
	return slices.ContainsFunc(r.tree.modules, func(m *module) bool { return slices.ContainsFunc(m.files, isNamed) })
}

// HasSeveralStates reports whether it has no state to use because nothing says which of several is meant.
func (r *Root) HasSeveralStates() bool { return r.hasSeveralStates }

// HasPlan reports whether a plan belongs to it.
func (r *Root) HasPlan() bool { return len(r.plans) > 0 }

// PlaceOf returns the place of a whole file, for a finding about the root.
func (r *Root) PlaceOf(f *input.File) input.Place {
	return input.Place{In: &input.Object{File: r.File, Subject: f.Name}, Source: &input.SourcePlace{File: f}}
}

// place returns the place of a value in source, for a finding about the subject.
func (r *Root) place(subject string, at eval.Place, field string) input.Place {
	place := r.PlaceOf(r.File)
	place.In.Subject = quote.Cut(subject)
	if f := r.loader.files[at.Filename]; f != nil {
		place.Source.File = f
		place.Source.Position = document.Position{Line: at.Start.Line, Column: at.Start.Column}
	}
	place.Source.Field = field
	place.Source.IsDefault = at.IsDefault
	place.Source.IsShared = len(r.loader.roots) > 1 && place.Source.File.Folder() != r.File.Folder()
	return place
}

// chooseFiles gives a root its files and, if it is ours and they can be read, its environments.
func (l *loader) chooseFiles(root *Root) {
	variables := l.sortVariableFiles(root)
	root.Files = variables.all()
	for _, m := range root.tree.modules {
		root.Files = append(root.Files, m.files...)
	}
	chosen := root.selectState()
	// An environment that can't be read hides no other. Beside state, it may be the one that goes with the state.
	isSound := func(f *input.File) bool { return !hasFault(f) }
	hasEnvironment := !slices.ContainsFunc(variables.spare, hasFault) ||
		chosen == nil && slices.ContainsFunc(variables.spare, isSound)
	root.IsReadable = hasEnvironment &&
		!slices.ContainsFunc(slices.Concat(variables.automatic, variables.given), hasFault) &&
		!slices.ContainsFunc(root.tree.modules, func(m *module) bool { return m.source == nil })
	root.IsOurs = root.isOurs() || root.former != nil && root.former.IsOurs
	root.addReadFiles()
	root.noteUnitsGaps()
	root.hasGivenVariables = len(variables.given) > 0
	if root.IsOurs && root.IsReadable {
		root.releases = map[string]release.Used{}
		root.Environments = append(root.plannedEnvironments(variables), root.writtenEnvironments(variables, chosen)...)
		root.addTracedFiles(variables)
	}
}

// open evaluates a root's environments.
func (l *loader) open(root *Root) {
	if !root.IsReadable || l.ctx.Err() != nil {
		root.Environments = nil
		return
	}
	if l.base.Repository != nil {
		root.pairEnvironments()
	}
	for _, environment := range root.Environments {
		if l.base.IsSelf {
			environment.comparison = newComparison(environment)
		}
		environment.open(root)
	}
	root.sortCalls()
	if root.former != nil && root.former.IsReadable && !root.HasPlan() {
		root.ChangedCalls = changedCalls(root.former, root)
	}
}

// selectState adds the state to use, and those that can't be read, to the root's files, and skips the others.
// It returns nil if there is none to use.
func (r *Root) selectState() *state {
	var backend syntax.Backend
	if r.module.source != nil {
		backend = r.module.source.Backend
	}
	current := path.Join(r.module.folder, backend.StatePath(r.workspace()))
	var candidates []*state
	for _, s := range r.states {
		isOfWorkspace := path.Dir(s.file.Folder()) == path.Join(r.module.folder, backend.WorkspacesFolder())
		isLocal := isOfWorkspace || s.file.Path() == path.Join(r.module.folder, tfname.DefaultState)
		if s.file.Discovered && isLocal && s.file.Path() != current && !backend.IsComputed {
			s.file.MarkSkipped("local state that Terraform does not use with this backend and workspace")
		} else {
			candidates = append(candidates, s)
		}
	}
	chosen := chooseState(candidates, current)
	r.hasSeveralStates = chosen == nil && len(candidates) > 1
	if chosen != nil {
		r.plans = slices.DeleteFunc(r.plans, func(plan *Environment) bool { return plan.predates(chosen) })
	}
	for _, s := range candidates {
		switch {
		case s.file.Fault != nil, s == chosen && !r.HasPlan():
			r.Files = append(r.Files, s.file)
		case r.HasPlan():
			s.file.MarkSkipped("Terraform state, in whose place the plan's is used")
		default:
			s.file.MarkSkipped("one of several Terraform states of its root; name the one to use")
		}
	}
	if r.HasPlan() {
		return nil
	}
	return chosen
}

// chooseState returns the only state, else the only named one, else that at Terraform's own path; nil if there is
// none, or it can't be read.
func chooseState(states []*state, usual string) *state {
	for _, isUnfit := range []func(*state) bool{
		func(*state) bool { return false },
		func(s *state) bool { return s.file.Discovered },
		func(s *state) bool { return s.file.Path() != usual },
	} {
		fitting := slices.DeleteFunc(slices.Clone(states), isUnfit)
		switch {
		case len(fitting) != 1:
		case fitting[0].file.Fault != nil:
			return nil
		default:
			return fitting[0]
		}
	}
	return nil
}
