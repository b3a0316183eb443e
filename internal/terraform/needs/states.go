package needs

// Which of the states that were found Terraform would not use.

import (
	"cmp"
	"path"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// stateIndex finds the root that a state belongs to. Every key is a cleaned path.
type stateIndex struct {
	byFolder map[string]*folder
	// byDefaultState is by the places where the default workspace's state is or once was.
	byDefaultState map[string]*folder
	// byWorkspacesFolder is by the folders that hold the other workspaces.
	byWorkspacesFolder map[string]*folder
	isCurrent          map[string]bool
	isFound            map[string]bool
}

func unneededStates(states []string, folders []*folder) []*pb.UnneededState {
	index := newStateIndex(states, folders)
	var unneeded []*pb.UnneededState
	for _, name := range states {
		if reason := index.whyUnneeded(cleanPath(name)); reason != "" {
			unneeded = append(unneeded, &pb.UnneededState{Name: name, Reason: reason})
		}
	}
	return unneeded
}

func newStateIndex(states []string, folders []*folder) *stateIndex {
	index := &stateIndex{
		byFolder:           map[string]*folder{},
		byDefaultState:     map[string]*folder{},
		byWorkspacesFolder: map[string]*folder{},
		isCurrent:          map[string]bool{},
		isFound:            map[string]bool{},
	}
	for _, name := range states {
		index.isFound[cleanPath(name)] = true
	}
	for _, f := range folders {
		index.byFolder[f.name] = f
		if f.isWithheld || f.backend.IsComputed {
			continue // any of its states may be the current one
		}
		index.byDefaultState[f.join(tfname.DefaultState)] = f
		index.byWorkspacesFolder[f.join(tfname.WorkspacesFolder)] = f
		if !f.backend.IsRemote {
			index.byDefaultState[f.join(f.backend.StatePath(tfname.DefaultWorkspace))] = f
			index.byWorkspacesFolder[f.join(f.backend.WorkspacesFolder())] = f
			index.isCurrent[f.join(f.statePath())] = true
		}
	}
	return index
}

// whyUnneeded returns "" for state that Check may use.
func (index *stateIndex) whyUnneeded(name string) string {
	if len(index.byFolder) == 0 {
		return "Terraform state that belongs to no source"
	}
	if index.isCurrent[name] {
		return ""
	}
	owner := index.byDefaultState[name]
	if owner == nil && path.Base(name) == tfname.DefaultState {
		owner = index.byWorkspacesFolder[path.Dir(path.Dir(name))]
	}
	if owner == nil && tfname.IsState(name) {
		owner = index.rootWithCurrentStateAbove(name)
	}
	switch {
	case owner == nil:
		return ""
	case owner.backend.IsRemote:
		return "local state of a root whose backend is remote; for the present state, " +
			"run `terraform state pull > state.json`"
	default:
		workspace := cmp.Or(owner.workspace, tfname.DefaultWorkspace)
		return "not the state of the workspace " + quote.Value(workspace) + ", which Terraform keeps in " +
			quote.Value(owner.statePath())
	}
}

// rootWithCurrentStateAbove returns the nearest folder of source above a file, if that folder's own state was found.
func (index *stateIndex) rootWithCurrentStateAbove(name string) *folder {
	// No root lies this far above its state, and the bound keeps the search short whatever the name.
	const mostLevels = 16
	for range mostLevels {
		name = path.Dir(name)
		f := index.byFolder[name]
		if f != nil && f.statePath() != "" && index.isFound[f.join(f.statePath())] {
			return f
		}
		if f != nil || path.Base(name) == ".." {
			break
		}
	}
	return nil
}

// join returns the place that a path in the folder's source stands for.
func (f *folder) join(name string) string {
	if path.IsAbs(name) {
		return name
	}
	return path.Join(f.name, name)
}
