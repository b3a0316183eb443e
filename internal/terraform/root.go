package terraform

import (
	"path"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/terraform/constraint"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// Root is a module that no other calls, with the files that belong to it.
type Root struct {
	// File is its first file of source, whose options are the root's.
	File *input.File
	// Files are those that it is judged from, or would be if all of them could be read.
	Files []*input.File
	// Environments is empty if one of its files of source or variables can't be read.
	Environments []*Environment
	// Gaps holds what can't be judged in one of its environments, whatever is asked.
	Gaps []Gap
	// UnreadCalls are the calls of modules whose code is not among the files, and that show no sign of a cluster.
	UnreadCalls []UnreadCall

	module   *module
	tree     *tree
	lock     lockFile
	manifest manifestText
	// variableFiles and states are all that lie in it, whether they are used or not.
	variableFiles []*input.File
	states        []*state
	plans         []*Environment
	// releases holds the providers' releases by their sources.
	releases map[string]release.Used
}

// UnreadCall is a call of a module whose code is not among the files.
type UnreadCall struct {
	Address string
	Place   input.Place
	// IsPublic is true of a public module in a release whose inputs are not known.
	IsPublic bool
}

// IsFragment reports whether the module may be a library or a paste, since nothing shows that it is applied itself.
func (r *Root) IsFragment() bool {
	isConfigured := r.module.source != nil && r.module.source.ConfiguresRoot
	return !isConfigured && r.lock == nil && len(r.states)+len(r.variableFiles)+len(r.plans) == 0
}

// IsNamed reports whether the user named any of its source.
func (r *Root) IsNamed() bool {
	return slices.ContainsFunc(r.tree.modules, func(m *module) bool { return slices.ContainsFunc(m.files, isNamed) })
}

// HasPlan reports whether a plan belongs to it.
func (r *Root) HasPlan() bool { return len(r.plans) > 0 }

// PlaceOf returns the place of a whole file, for a finding about the root.
func (r *Root) PlaceOf(f *input.File) input.Place {
	return input.Place{In: &input.Object{File: r.File, Subject: f.Name}, Source: &input.SourcePlace{File: f}}
}

// open chooses the root's files and, if they can be read, evaluates its environments.
func (l *loader) open(root *Root) {
	variables := l.sortVariableFiles(root)
	root.Files = variables.all()
	isReadable := !slices.ContainsFunc(root.Files, hasFault)
	for _, m := range root.tree.modules {
		root.Files = append(root.Files, m.files...)
		isReadable = isReadable && m.source != nil
	}
	chosen := root.chooseState()
	for _, s := range root.states {
		switch {
		case s == chosen, s.file.Fault != nil:
			root.Files = append(root.Files, s.file)
		case root.HasPlan():
			s.file.MarkSkipped("Terraform state, in whose place the plan's is used")
		default:
			s.file.MarkSkipped("one of several Terraform states of its root; name the one to use")
		}
	}
	if !isReadable || l.ctx.Err() != nil {
		return
	}
	root.releases = map[string]release.Used{}
	root.Environments = root.environmentsOf(variables, chosen)
	for _, environment := range root.Environments {
		environment.open(l, root, len(variables.given) > 0)
	}
	root.sortUnreadCalls()
}

// chooseState returns the only state, else the only named one, else that of the workspace; nil if there is none.
func (r *Root) chooseState() *state {
	if r.HasPlan() {
		return nil
	}
	usual := path.Join(r.module.folder, tfname.DefaultState)
	if workspace := r.File.Terraform.GetWorkspace(); workspace != "" && workspace != "default" {
		usual = path.Join(r.module.folder, tfname.WorkspacesFolder, workspace, tfname.DefaultState)
	}
	for _, isUnfit := range []func(*state) bool{
		func(*state) bool { return false },
		func(s *state) bool { return s.file.Discovered },
		func(s *state) bool { return s.file.Path() != usual },
	} {
		fitting := slices.DeleteFunc(slices.Clone(r.states), isUnfit)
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

// providerRelease returns that of the lock file, else of an exact constraint, else the newest that is allowed.
func (r *Root) providerRelease(tool *release.Tool, source string) release.Used {
	if used, isKnown := r.releases[source]; isKnown {
		return used
	}
	constraints := r.tree.constraints[path.Base(source)]
	used := release.Used{Text: r.lock.releaseOf(source), Origin: pb.ReleaseOrigin_RELEASE_ORIGIN_LOCK_FILE}
	if used.Text == "" {
		used.Text = constraint.Exact(constraints).String()
		used.Origin = pb.ReleaseOrigin_RELEASE_ORIGIN_CONSTRAINT
	}
	if used.Text == "" {
		used = release.Assumed(tool.OrNewest(constraint.NewestOfProvider(constraints, tool)))
	}
	r.releases[source] = used
	return used
}
