package terraform

// Which folders are roots, and which files belong to each.

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// Repository is all of Terraform's files in one request.
type Repository struct {
	Roots []*Root
	// Environments holds those of the plans, then the others of the roots, and last that of state without source.
	Environments []*Environment
	// Strays are the variable files that no root uses, though they lie near one and set its variables.
	Strays []Stray
	// DeletedRoots are the base's that the change deletes. Their deletions are among the Environments.
	DeletedRoots []*Root
	// ChangedCalls are those of the deleted roots.
	ChangedCalls []ChangedCall

	// successors holds the roots by the first files of those that they succeed in the base.
	successors map[*input.File]*Root
}

// Stray is a variable file, and the root that it seems to be meant for.
type Stray struct {
	File *input.File
	Root *Root
	// IsChanged is true if the file differs from the base's.
	IsChanged bool
}

// loader joins the files.
type loader struct {
	ctx    context.Context
	quota  *limit.Quota
	budget *eval.Budget
	base   Base
	readFiles

	// files holds source and variable files by name, and variableFiles those that a root may use, by path.
	files, variableFiles map[string]*input.File
	// modules, locks and rootIn are by folder.
	modules map[string]*module
	locks   map[string]lockFile
	rootIn  map[string]*Root
	roots   []*Root
	// links holds the real folder of each module that is called through a symbolic link.
	links map[string]string
	// declaredBy holds the roots that declare each resource, and each call of a module whose code is not read.
	declaredBy map[string][]*Root
}

// Load joins source with its variable files, state and plans. It marks the files that it has no use for as skipped,
// and those that prove malformed as unreadable. If ctx ends meanwhile, the result is not whole.
func Load(
	ctx context.Context, files []*input.File, objects map[input.Kind][]*input.Object, base Base, quota *limit.Quota,
) *Repository {
	l := &loader{
		ctx:           ctx,
		quota:         quota,
		base:          base,
		budget:        eval.NewBudget(ctx, quota.Take),
		readFiles:     newReadFiles(files),
		files:         map[string]*input.File{},
		variableFiles: map[string]*input.File{},
		modules:       map[string]*module{},
		locks:         map[string]lockFile{},
		rootIn:        map[string]*Root{},
		links:         map[string]string{},
		declaredBy:    map[string][]*Root{},
	}
	for _, f := range files {
		if isSource(f) || isVariables(f) || isTerragrunt(f) {
			l.budget.AllowFor(len(f.Data))
		}
	}
	l.findRoots(l.withUnits(l.readModules(files)))
	l.assignFiles(files)
	for _, root := range l.roots {
		l.followCalls(root)
	}
	withoutSource := l.assignStates(files, objects[StateKind])
	repository := &Repository{Roots: l.roots}
	if !base.IsSelf { // a plan belongs to the change
		repository.Environments = l.assignPlans(objects[PlanKind])
	}
	l.pairByFolder()
	for _, root := range l.roots {
		l.chooseFiles(root)
	}
	if base.Repository != nil {
		l.pairMovedRoots()
		l.addDeletions(repository)
	}
	for _, root := range l.roots {
		l.open(root)
		for _, environment := range root.Environments {
			if environment.Plan == nil {
				repository.Environments = append(repository.Environments, environment)
			}
		}
	}
	repository.Environments = append(repository.Environments, withoutSource)
	repository.Strays = l.findStrays(l.skipUnusedFiles())
	return repository
}

// findRoots takes the modules that none calls, and then those that only a circle of calls leads to.
func (l *loader) findRoots(modules []*module) {
	isCalled := map[*module]bool{}
	for _, m := range modules {
		for _, child := range l.localChildren(m) {
			isCalled[child] = true
		}
	}
	isReached := map[*module]bool{}
	for _, takesCalled := range []bool{false, true} {
		for _, m := range modules {
			if isReached[m] || isCalled[m] != takesCalled {
				continue
			}
			root := &Root{File: m.files[0], loader: l, module: m}
			l.roots = append(l.roots, root)
			if l.rootIn[m.folder] == nil {
				l.rootIn[m.folder] = root
			}
			for queue := []*module{m}; len(queue) > 0; queue = queue[1:] {
				if !isReached[queue[0]] {
					isReached[queue[0]] = true
					queue = append(queue, l.localChildren(queue[0])...)
				}
			}
		}
	}
}

// rootAbove returns the nearest root at or above a folder; nil if there is none.
func (l *loader) rootAbove(folder string) *Root {
	for l.rootIn[folder] == nil && folder != path.Dir(folder) && path.Base(folder) != ".." {
		folder = path.Dir(folder)
	}
	return l.rootIn[folder]
}

// assignFiles gives the roots their lock files, lists of downloaded modules, selected workspaces and variable files.
func (l *loader) assignFiles(files []*input.File) {
	for _, f := range files {
		locked, isLock := f.Content.(lockFile)
		manifest, isManifest := f.Content.(manifestText)
		workspace, isWorkspace := f.Content.(selectedWorkspace)
		switch {
		case isLock:
			l.locks[f.Folder()] = locked
			if root := l.rootIn[f.Folder()]; root != nil {
				root.lock = locked
				root.hasChangedLock = !f.IsUnchanged
			}
		case isOff(f):
		case isManifest:
			if root := l.rootIn[path.Clean(strings.TrimSuffix(f.Path(), tfname.ModuleManifest))]; root != nil {
				root.manifest = manifest
			}
		case isWorkspace:
			if root := l.rootIn[path.Clean(strings.TrimSuffix(f.Path(), tfname.SelectedWorkspace))]; root != nil {
				root.selectedWorkspace = workspace
			}
		case isSource(f):
			l.files[f.Name] = f
		case isVariables(f):
			l.files[f.Name] = f
			wasSent := f.Content != nil || f.Fault != nil
			if wasSent && (f.IsGivenAsVariables || !tfname.IsDownloaded(f.Path())) {
				l.variableFiles[f.Path()] = f
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(l.variableFiles)) {
		if root := l.rootAbove(path.Dir(name)); root != nil {
			root.variableFiles = append(root.variableFiles, l.variableFiles[name])
		}
	}
}

// assignStates gives the roots their states. It returns the environment of those that were named and have no source.
func (l *loader) assignStates(files []*input.File, objects []*input.Object) *Environment {
	var states []*state
	isRead := map[*input.File]bool{}
	for _, o := range objects {
		states = append(states, readState(o))
		isRead[o.File] = true
	}
	for _, f := range files {
		if f.Fault != nil && !isRead[f] && !isSource(f) && !isVariables(f) && isMarkedAsState(f, f.Data) {
			states = append(states, &state{file: f})
		}
	}
	withoutSource := &Environment{state: &state{}}
	for _, s := range states {
		owner := l.ownerOf(s)
		switch {
		case s.file.IsInUntouchedRoot:
			s.file.MarkSkipped(Untouched)
		case owner != nil && !isOff(s.file):
			owner.states = append(owner.states, s)
		case s.file.Discovered && isOff(s.file):
			s.file.MarkSkipped(turnedOff.Problem)
		case s.file.Discovered && s.file.Fault != nil && namesCluster(s.file): // it stays unreadable
		case s.file.Discovered:
			s.file.MarkSkipped("Terraform state that belongs to no source")
		case s.file.Fault == nil && !s.hasJudged():
			s.file.MarkSkipped("Terraform state with nothing that Plumbline judges")
		default:
			withoutSource.state.instances = append(withoutSource.state.instances, s.instances...)
		}
	}
	return withoutSource
}

func (s *state) hasJudged() bool {
	return slices.ContainsFunc(s.instances, func(instance *stored) bool { return isJudged(instance.address.Last().Type) })
}

// assignPlans returns an environment for each plan, and gives it to the plan's root if there is one.
func (l *loader) assignPlans(objects []*input.Object) []*Environment {
	var environments []*Environment
	for _, o := range objects {
		environment := &Environment{Plan: readPlan(o, l.locks[o.File.Folder()])}
		environments = append(environments, environment)
		if len(l.roots) == 0 {
			continue
		}
		environment.state = environment.Plan.priorState()
		if owner := l.ownerOf(environment.state); owner != nil {
			owner.plans = append(owner.plans, environment)
			o.File.Root = owner.File
		}
	}
	return environments
}

// ownerOf returns the root above a state's file, or else the only one that shares an address with it; nil if none.
func (l *loader) ownerOf(s *state) *Root {
	if tfname.IsDownloaded(s.file.Path()) { // the terraform.tfstate there holds only the backend's settings
		return nil
	}
	owner := l.rootAbove(s.file.Folder())
	if owner != nil {
		return owner
	}
	for _, address := range s.declarations {
		for i := range address {
			for _, sharer := range l.declaredBy[address[:i+1].String()] {
				if owner != nil && sharer != owner {
					return nil
				}
				owner = sharer
			}
		}
	}
	return owner
}

// skipUnusedFiles marks the variable files and the downloaded source that no root uses.
// It returns the sound variable files among them.
func (l *loader) skipUnusedFiles() (unused []*input.File) {
	isUsed := map[*input.File]bool{}
	for _, root := range l.roots {
		for _, f := range root.Files {
			isUsed[f] = true
		}
	}
	for _, f := range l.files {
		isFoundBroken := f.Fault != nil && f.Discovered
		switch {
		case isUsed[f]:
		case isVariables(f) && (f.Content != nil || isFoundBroken):
			f.MarkSkipped("a variable file that no source uses; one outside its root needs --var-file")
			if f.Content != nil {
				unused = append(unused, f)
			}
		case isFoundBroken && l.modules[f.Folder()] != nil && l.modules[f.Folder()].isDownloaded:
			f.MarkSkipped(downloadedNotNeeded)
		}
	}
	return unused
}
