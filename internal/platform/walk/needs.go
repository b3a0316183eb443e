package walk

// Following the service's answer to what Terraform source needs. The answer is not trusted: it can add only files that
// are named as source is, and state that a root of the walk points to.

import (
	"bytes"
	"context"
	"path"
	"path/filepath"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/marks"
)

// addWhatSourceNeeds reads every file, and asks about new source until no module calls another that is missing.
func (c *collector) addWhatSourceNeeds(ctx context.Context) error {
	files, err := c.readNewFiles(ctx)
	if err != nil {
		return err
	}
	for isFirst := true; ; isFirst = false {
		if len(files) == 0 {
			return nil
		}
		resp, err := c.ask(ctx, files)
		if err != nil {
			return err
		}
		sourceIn := sourceByFolder(files)
		if isFirst && c.change == nil { // only the walk finds roots, and a base has no state of its own
			leaveOut(resp.GetUnneededStates(), files)
			for _, needed := range resp.GetStates() {
				c.addState(sourceIn[needed.GetRoot()], path.Clean(needed.GetPath()))
			}
		}
		for _, needed := range resp.GetModules() {
			if callers := sourceIn[needed.GetCaller()]; needed.GetDownloaded() && len(callers) > 0 {
				c.addSource(filepath.Join(filepath.Dir(callers[0].Path), needed.GetPath()))
			}
		}
		if _, err := c.readNewFiles(ctx); err != nil {
			return err
		}
		for _, needed := range resp.GetModules() {
			if callers := sourceIn[needed.GetCaller()]; !needed.GetDownloaded() && len(callers) > 0 {
				c.addLocalModule(filepath.Dir(callers[0].Path), needed.GetPath())
			}
		}
		files, err = c.readNewFiles(ctx)
		if err != nil {
			return err
		}
	}
}

// mayBeUnneededState is false of damaged JSON that is only like state: it may be a plan, so Check must see it.
func (f *File) mayBeUnneededState() bool {
	if f.role != state || !f.Discovered || f.SkipReason != "" {
		return false
	}
	return roleOf(f.Path) == state || f.asDocument().IsWholeJSON()
}

// sourceByFolder is by the name that the service gives a folder.
func sourceByFolder(files []*File) map[string][]*File {
	byFolder := map[string][]*File{}
	for _, f := range files {
		if f.role == source && f.isReadable() {
			folder := f.sourceFolder()
			byFolder[folder] = append(byFolder[folder], f)
		}
	}
	return byFolder
}

func leaveOut(unneeded []*pb.UnneededState, files []*File) {
	reasons := map[string]string{}
	for _, s := range unneeded {
		reasons[s.GetName()] = s.GetReason()
	}
	for _, f := range files {
		if reason := reasons[Name(f.Path)]; reason != "" && f.role == state && f.Discovered {
			*f = File{Path: f.Path, Discovered: true, SkipReason: reason}
		}
	}
}

// addState adds a root's state, if that lies where it usually does or where the root's own text says.
func (c *collector) addState(rootSource []*File, way string) {
	if len(rootSource) == 0 {
		return
	}
	isWritten := func(place string) bool {
		hasName := path.Base(place) != ".." && path.Base(place) != "."
		return hasName && slices.ContainsFunc(rootSource, func(f *File) bool {
			return bytes.Contains(f.data, []byte(place+`"`)) || bytes.Contains(f.data, []byte(place+`/"`))
		})
	}
	workspacesFolder := path.Dir(path.Dir(way))
	if !marks.Shared.UsualStatePath.Fits(way) && !isWritten(way) && !isWritten(workspacesFolder) {
		return
	}
	f := &File{Path: filepath.FromSlash(way)}
	if !filepath.IsAbs(f.Path) {
		f.Path = filepath.Join(filepath.Dir(rootSource[0].Path), way)
	}
	if roleOf(f.Path) != state && c.tree.isRegular(f.Path) {
		f.data, _ = ReadFile(f.Path, c.options.LargestFile) // what can't be read does not show itself to be state
	}
	if roleOf(f.Path) == state || f.asDocument().Kind() == marks.State {
		c.addFound(f.Path, state)
	}
}

// addSource adds the source in a folder, and reports whether there is any.
func (c *collector) addSource(folder string) bool {
	paths := slices.DeleteFunc(c.tree.pathsIn(folder), func(path string) bool { return roleOf(path) != source })
	for _, path := range paths {
		c.addFound(path, source)
	}
	return len(paths) > 0
}

// addLocalModule adds a module under the name of its real folder, from which Terraform follows the module's own calls.
func (c *collector) addLocalModule(caller, way string) {
	written := filepath.Join(caller, way)
	target := c.tree.realFolder(caller, way)
	if target == "" {
		return
	}
	hasSource := c.addSource(target)
	if !hasSource || target == written {
		return
	}
	c.add(&File{Path: written, Discovered: true})
	if link := c.byPath[written]; link != nil && link.Discovered {
		link.linkTarget = target
	}
}

// realFolder returns where a way from a folder leads once symbolic links are followed; "" if it leads nowhere. The
// result begins as the folder does if it can, so that a module which the walk has found keeps its name.
func (t *tree) realFolder(folder, way string) string {
	start := t.realPath(folder)
	target := t.realPath(filepath.Join(start, way))
	if start == "" || target == "" {
		return ""
	}
	realWay, err := filepath.Rel(start, target)
	if err == nil && t.realPath(filepath.Join(folder, realWay)) == target {
		return filepath.Join(folder, realWay)
	}
	if relative, err := filepath.Rel(t.workingFolder, target); err == nil && !filepath.IsAbs(folder) {
		return relative
	}
	return target
}
