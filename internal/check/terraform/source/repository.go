package source

// Which folders are roots, and which files belong to each.

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/check/terraform"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// Repository is all of a request's source, variable files and state.
type Repository struct {
	providers   []*Provider
	storedTypes []string
	budget      *eval.Budget

	files map[string]*input.File // by name
	// modules is by folder.
	modules map[string]*module
	// links holds the real folder of each module that is called through a symbolic link.
	links map[string]string
	roots []*root
	// byFolder holds the roots to which files can belong.
	byFolder map[string]*root
	// variableOwners holds the root that each variable file belongs to, by path.
	variableOwners map[string]*root
	variableFiles  map[string]*input.File

	loneStates []*state
	lonePlans  map[*input.File]bool
}

// root is a module that none calls: a root proper, or a fragment.
type root struct {
	module *module
	tree   *tree

	lock, manifest *input.File
	variableFiles  []*input.File
	states         []*state
	plans          []*plan
	// chosen is the one among the states that is used; nil if none is.
	chosen *state

	outcome
}

// file is the root's first, whose options are the root's.
func (r *root) file() *input.File { return r.module.files[0] }

// isFragment reports whether the module may be a library or a paste.
func (r *root) isFragment() bool {
	configured := r.module.source != nil && r.module.source.ConfiguresRoot
	return !configured && r.lock == nil && len(r.states)+len(r.variableFiles)+len(r.plans) == 0
}

func load(in *reader.Inputs, out *reader.Results, providers []*Provider) *Repository {
	r := &Repository{
		providers: providers, storedTypes: slices.Clone(terraform.JudgedTypes), budget: eval.NewBudget(out.Context(), out.Quota().Take),
		files: map[string]*input.File{}, modules: map[string]*module{}, byFolder: map[string]*root{},
		variableOwners: map[string]*root{}, variableFiles: map[string]*input.File{}, lonePlans: map[*input.File]bool{},
	}
	for _, provider := range providers {
		r.storedTypes = append(r.storedTypes, provider.StoredTypes...)
	}
	r.links = map[string]string{}
	for _, f := range in.Files {
		if f.LinkTarget != "" {
			r.links[f.Path()] = f.LinkTarget
		}
	}
	r.findRoots(r.readModules(in.Files, out), out)
	r.assignFiles(in.Files)
	for root := range reader.Each(out, r.roots) {
		root.tree = r.newTree(root, out)
	}
	declaredBy := r.declarations()
	for _, s := range r.readStates(in, out) {
		if owner := r.ownerOfState(s, declaredBy); owner != nil && !isOff(s.file) {
			owner.states = append(owner.states, s)
		} else {
			r.loneStates = append(r.loneStates, s)
		}
	}
	if len(r.roots) == 0 {
		return r
	}
	for o := range reader.Each(out, in.ByKind[terraform.PlanKind]) {
		p := r.readPlan(o, out)
		if owner := r.ownerOfState(p.prior, declaredBy); owner != nil {
			owner.plans = append(owner.plans, p)
		} else {
			r.lonePlans[o.File] = true
		}
	}
	return r
}

// readModules returns the user's own modules, in order of their folders; a file of another name comes last, as a module alone.
func (r *Repository) readModules(files []*input.File, out *reader.Results) []*module {
	var own, alone []*module
	for _, f := range files {
		if isOff(f) || !isSource(f) && !isVariables(f) {
			continue
		}
		r.files[f.Name] = f
		switch folder := f.Folder(); {
		case !isSource(f):
		case !tfname.IsSource(f.Path()):
			alone = append(alone, &module{folder: folder, files: []*input.File{f}, isAlone: true})
		case r.modules[folder] == nil:
			r.modules[folder] = &module{folder: folder}
			fallthrough
		default:
			r.modules[folder].files = append(r.modules[folder].files, f)
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(r.modules)) {
		m := r.modules[folder]
		m.selectFiles()
		// Whoever names a downloaded file without its root asks for it to be judged.
		above, _, _ := strings.Cut("/"+folder, "/"+tfname.DataFolder+"/")
		m.isDownloaded = tfname.IsDownloaded(folder) &&
			(!slices.ContainsFunc(m.files, isNamed) || r.modules[path.Clean(strings.TrimPrefix(above, "/"))] != nil)
		switch {
		case len(m.files) == 0:
			delete(r.modules, folder)
		case !m.isDownloaded:
			own = append(own, m)
		}
	}
	for m := range reader.Each(out, slices.Concat(own, alone)) {
		m.read(out)
	}
	return slices.Concat(own, alone)
}

// findRoots takes the modules that none calls, and then those that only a circle of calls leads to.
func (r *Repository) findRoots(modules []*module, out *reader.Results) {
	called, reached := map[*module]bool{}, map[*module]bool{}
	for _, m := range modules {
		for _, child := range r.localChildren(m) {
			called[child] = true
		}
	}
	for _, takeCalled := range []bool{false, true} {
		for m := range reader.Each(out, modules) {
			if reached[m] || called[m] != takeCalled {
				continue
			}
			r.roots = append(r.roots, &root{module: m})
			for queue := []*module{m}; len(queue) > 0; queue = queue[1:] {
				if !reached[queue[0]] {
					reached[queue[0]], queue = true, append(queue, r.localChildren(queue[0])...)
				}
			}
		}
	}
	for _, root := range r.roots {
		if r.byFolder[root.module.folder] == nil {
			r.byFolder[root.module.folder] = root
		}
	}
}

func (r *Repository) localChildren(m *module) []*module {
	var children []*module
	if m.source != nil {
		for _, call := range m.source.Calls {
			if child := r.localModule(m, syntax.Text(syntax.Expression(call, "source"))); child != nil {
				children = append(children, child)
			}
		}
	}
	return children
}

// localModule returns nil unless the source is a path, and the folder there was sent.
func (r *Repository) localModule(caller *module, source string) *module {
	if !tfname.IsLocalModule(source) {
		return nil
	}
	folder := path.Join(caller.folder, input.CleanPath(source))
	return r.modules[cmp.Or(r.links[folder], folder)]
}

// rootAbove returns the nearest root at or above a folder; nil if there is none.
func (r *Repository) rootAbove(folder string) *root {
	for child := ""; folder != child && path.Base(child) != ".."; child, folder = folder, path.Dir(folder) {
		if root := r.byFolder[folder]; root != nil {
			return root
		}
	}
	return nil
}

func (r *Repository) assignFiles(files []*input.File) {
	for _, f := range files {
		_, isManifest := f.Content.(manifestText)
		_, isLock := terraform.LockedRelease(f, "")
		switch {
		case isOff(f):
		case isManifest:
			if root := r.byFolder[path.Clean(strings.TrimSuffix(f.Path(), tfname.ModuleManifest))]; root != nil {
				root.manifest = f
			}
		case isLock:
			if root := r.byFolder[f.Folder()]; root != nil {
				root.lock = f
			}
		case isVariables(f) && (f.Content != nil || f.Fault != nil) && (f.IsGivenAsVariables || !tfname.IsDownloaded(f.Path())):
			r.variableFiles[f.Path()] = f
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.variableFiles)) {
		if root := r.rootAbove(path.Dir(name)); root != nil {
			r.variableOwners[name], root.variableFiles = root, append(root.variableFiles, r.variableFiles[name])
		}
	}
}

// declarations holds the roots that declare each resource, and each call of a module whose code is not read.
func (r *Repository) declarations() map[string][]*root {
	declaredBy := map[string][]*root{}
	for _, root := range r.roots {
		if root.tree != nil {
			for _, address := range root.tree.declarations {
				declaredBy[address] = append(declaredBy[address], root)
			}
		}
	}
	return declaredBy
}

// ownerOfState returns the root above the file, or else the only one that shares an address with it; nil if there is none.
func (r *Repository) ownerOfState(s *state, declaredBy map[string][]*root) *root {
	if tfname.IsDownloaded(s.file.Path()) { // the terraform.tfstate there holds only the backend's settings
		return nil
	}
	owner := r.rootAbove(s.file.Folder())
	if owner != nil {
		return owner
	}
	for _, address := range s.addresses {
		for i := range address {
			for _, sharer := range declaredBy[address[:i+1].String()] {
				if owner != nil && sharer != owner {
					return nil
				}
				owner = sharer
			}
		}
	}
	return owner
}

// chosenState returns the only named one, else that of the workspace, else none.
func (r *root) chosenState() *state {
	if len(r.plans) > 0 {
		return nil
	}
	usual := path.Join(r.module.folder, tfname.DefaultState)
	if workspace := r.file().Terraform.GetWorkspace(); workspace != "" && workspace != "default" {
		usual = path.Join(r.module.folder, tfname.WorkspacesFolder, workspace, tfname.DefaultState)
	}
	for _, fits := range []func(*state) bool{
		func(*state) bool { return true },
		func(s *state) bool { return !s.file.Discovered },
		func(s *state) bool { return s.file.Path() == usual },
	} {
		if fitting := slices.DeleteFunc(slices.Clone(r.states), func(s *state) bool { return !fits(s) }); len(fitting) == 1 {
			if fitting[0].file.Fault != nil {
				return nil
			}
			return fitting[0]
		}
	}
	return nil
}

// LoneInstances returns the instances of a type in the state files that were named and belong to no source.
func (r *Repository) LoneInstances(resourceType string) []*Stored {
	var instances []*Stored
	for _, s := range r.loneStates {
		for _, stored := range s.instances {
			if !s.file.Discovered && stored.address.Last().Type == resourceType {
				instances = append(instances, stored)
			}
		}
	}
	return instances
}
