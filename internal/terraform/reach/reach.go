// Package reach finds the folders of Terraform source that a change can bear on, without parsing the others. It may
// name a folder that proves to be unchanged, but never leaves out one that is not.
package reach

import (
	"context"
	"maps"
	"path"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/terraform/needs"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// Change is both sides of one. Every path in it is cleaned.
type Change struct {
	Files, Base []*pb.InputFile
	Options     *pb.CheckOptions
	// Changed holds the paths of the files that differ between the sides, or that only one has.
	Changed map[string]bool
	// Plans and States are the paths of the files that are known by their content to be such.
	Plans, States []string
}

// Result says which files need not be read.
type Result struct {
	// UntouchedRoots counts the folders of source that nothing calls, and that the change can't bear on.
	UntouchedRoots int

	// isNeeded is by the path of a folder of source, or of a file that source reads.
	isSourceFolder, isNeeded map[string]bool
	graph                    *graph
}

// IsUntouched reports whether a file lies in or below a folder of source that the change can't bear on.
func (r *Result) IsUntouched(name string) bool {
	folders := r.ownersOf(name)
	if tfname.MakesSourceFolder(name) && !tfname.IsDownloaded(name) { // a root's downloads go with it
		folders = folders[:min(len(folders), 1)]
	}
	isNeeded := func(folder string) bool { return r.isNeeded[folder] }
	return len(folders) > 0 && !r.isNeeded[name] && !slices.ContainsFunc(folders, isNeeded)
}

// ownersOf lists the folders of source above a file, up to the nearest one that nothing calls. A variable file, state
// or a plan belongs to the nearest root, and a folder that is called on one side of the change may be a root on the
// other.
func (r *Result) ownersOf(name string) []string {
	var folders []string
	for name != path.Dir(name) && path.Base(name) != ".." {
		name = path.Dir(name)
		if !r.isSourceFolder[name] {
			continue
		}
		folders = append(folders, name)
		if len(r.graph.users[name]) == 0 && !tfname.IsDownloaded(name) {
			break
		}
	}
	return folders
}

// Find follows the changed files up to the roots that use them, and from those down to all that they use.
func Find(ctx context.Context, change Change, limits limit.Limits) (*Result, error) {
	r := &Result{isSourceFolder: map[string]bool{}}
	all := slices.Concat(change.Files, change.Base)
	for _, f := range all {
		if name := input.CleanPath(f.GetName()); tfname.MakesSourceFolder(name) {
			r.isSourceFolder[path.Dir(name)] = true
		}
	}
	if len(r.isSourceFolder) == 0 {
		return r, nil
	}
	g := newGraph(all)
	r.graph = g
	if r.hasLoosePlanOrState(change) {
		return &Result{}, nil
	}
	for _, side := range [][]*pb.InputFile{change.Files, inChangedFolders(change)} {
		req := &pb.ListNeededFilesRequest{Files: withoutDownloads(side), Options: change.Options}
		needed, err := needs.List(ctx, req, limits)
		if err != nil {
			return nil, err
		}
		g.addNeeded(needed)
	}
	g.addVariableFiles(all, change.Options)

	r.isNeeded = follow(slices.Collect(maps.Keys(follow(r.touched(change), g.users))), g.uses)
	for folder := range r.isSourceFolder {
		if !r.isNeeded[folder] && len(g.users[folder]) == 0 && !tfname.IsDownloaded(folder) {
			r.UntouchedRoots++
		}
	}
	return r, nil
}

// hasLoosePlanOrState reports whether one lies outside all source. Only the addresses in every root show whose it is.
func (r *Result) hasLoosePlanOrState(change Change) bool {
	names := slices.Concat(change.Plans, change.States)
	for _, f := range change.Files {
		if name := input.CleanPath(f.GetName()); tfname.IsState(name) && f.GetSkipReason() == "" {
			names = append(names, name)
		}
	}
	return slices.ContainsFunc(names, func(name string) bool { return len(r.ownersOf(name)) == 0 })
}

// touched returns the changed files, and the folders of source that they are a part of. A plan is a change by itself.
func (r *Result) touched(change Change) []string {
	var touched []string
	for _, name := range change.Plans {
		touched = append(touched, r.ownersOf(name)...)
	}
	for name, isChanged := range change.Changed {
		if !isChanged {
			continue
		}
		touched = append(touched, name)
		switch {
		case tfname.IsVariables(name) && len(r.ownersOf(name))+len(r.graph.users[name]) == 0:
			touched = append(touched, r.foldersNear(name)...)
		case tfname.IsVariables(name) || tfname.IsDownloaded(name):
			touched = append(touched, r.ownersOf(name)...)
		case tfname.IsTerraforms(name) && !tfname.IsState(name):
			touched = append(touched, path.Dir(name))
		}
	}
	return touched
}

// foldersNear lists the folders of source that a variable file outside all of them may be meant for.
func (r *Result) foldersNear(name string) []string {
	lineOf := func(folder string) []string { return []string{folder, path.Dir(folder), path.Dir(path.Dir(folder))} }
	isAboveFile := func(folder string) bool { return slices.Contains(lineOf(path.Dir(name)), folder) }
	var folders []string
	for folder := range r.isSourceFolder {
		if slices.ContainsFunc(lineOf(folder), isAboveFile) {
			folders = append(folders, folder)
		}
	}
	return folders
}

// inChangedFolders returns the base's files that may need other things than the present ones do.
func inChangedFolders(change Change) []*pb.InputFile {
	hasChange := map[string]bool{}
	mayBeIncluded := false
	for name, isChanged := range change.Changed {
		hasChange[path.Dir(name)] = hasChange[path.Dir(name)] || isChanged
		mayBeIncluded = mayBeIncluded || isChanged && path.Ext(name) == ".hcl"
	}
	return slices.DeleteFunc(slices.Clone(change.Base), func(f *pb.InputFile) bool {
		name := input.CleanPath(f.GetName())
		return !hasChange[path.Dir(name)] && (!mayBeIncluded || path.Ext(name) != ".hcl")
	})
}

// withoutDownloads keeps the lists of downloaded modules, which tell that a root has some.
func withoutDownloads(files []*pb.InputFile) []*pb.InputFile {
	return slices.DeleteFunc(slices.Clone(files), func(f *pb.InputFile) bool {
		name := input.CleanPath(f.GetName())
		return tfname.IsDownloaded(name) && !tfname.IsManifest(name)
	})
}
