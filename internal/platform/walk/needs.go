package walk

// Following the service's answer to what Terraform source needs. The answer is not trusted: it can add only files that
// are named as source is, state that a root of the walk points to, and files whose names the source spells.

import (
	"bytes"
	"context"
	"path"
	"path/filepath"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/marks"
)

// addWhatSourceNeeds reads every file, and asks about source until none needs a file that is missing.
func (c *collector) addWhatSourceNeeds(ctx context.Context) error {
	files, err := c.readNewFiles(ctx)
	if err != nil {
		return err
	}
	c.noteVariableFiles(files)
	all := questionsAbout(files)
	if err := c.askFirst(ctx, all, files); err != nil {
		return err
	}
	for answered := all; len(answered) > 0; {
		hasGrown, modules, err := c.follow(ctx, answered)
		if err != nil {
			return err
		}
		all = append(all, modules...)
		answered = c.nextQuestions(all, hasGrown, len(all)-len(modules))
		if _, err := c.ask(ctx, answered, nil); err != nil {
			return err
		}
	}
	return nil
}

// askFirst settles the state too: only the walk finds roots, and a base has no state of its own.
func (c *collector) askFirst(ctx context.Context, questions []*question, files []*File) error {
	if c.change != nil {
		_, err := c.ask(ctx, questions, nil)
		return err
	}
	states := slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return !f.mayBeUnneededState() })
	resp, err := c.ask(ctx, questions, states)
	if err != nil {
		return err
	}
	leaveOut(resp.GetUnneededStates(), states)
	byFolder := questionsByFolder(questions)
	for _, need := range resp.GetStates() {
		if root := byFolder[need.GetRoot()]; root != nil {
			c.addState(root.source, path.Clean(need.GetPath()))
		}
	}
	return nil
}

// follow adds and reads what the answers name. It returns the questions that have grown by a file which may name
// others, and those about the new modules.
func (c *collector) follow(
	ctx context.Context, answered []*question,
) (hasGrown map[*question]bool, modules []*question, err error) {
	answered = slices.DeleteFunc(slices.Clone(answered), func(q *question) bool { return len(q.source) == 0 })
	neededBy := map[*question][]*File{}
	for _, q := range answered {
		for _, need := range q.answer.modules {
			if need.GetDownloaded() {
				c.addSource(filepath.Join(filepath.Dir(q.source[0].Path), need.GetPath()))
			}
		}
		neededBy[q] = c.addNeededFiles(q)
	}
	if _, err := c.readNewFiles(ctx); err != nil {
		return nil, nil, err
	}
	hasGrown = map[*question]bool{}
	for _, q := range answered {
		hasGrown[q] = q.show(slices.DeleteFunc(neededBy[q], func(f *File) bool { return !f.mayNameFiles() }))
		q.calls = nil
		for _, need := range q.answer.modules {
			if !need.GetDownloaded() {
				q.calls = append(q.calls, Name(c.addLocalModule(filepath.Dir(q.source[0].Path), need.GetPath())))
			}
		}
	}
	files, err := c.readNewFiles(ctx)
	return hasGrown, questionsAbout(files), err
}

// nextQuestions returns those that have grown, or now grow by their modules or variable files, and those from
// firstNew on.
func (c *collector) nextQuestions(all []*question, hasGrown map[*question]bool, firstNew int) []*question {
	byFolder := questionsByFolder(all)
	var next []*question
	for i, q := range all {
		shown := q.readingModules(byFolder)
		if q.mayTakePaths(shown) {
			shown = append(shown, c.variableFilesFor(q)...)
		}
		if q.show(shown) || hasGrown[q] || i >= firstNew {
			next = append(next, q)
		}
	}
	return next
}

func questionsByFolder(questions []*question) map[string]*question {
	byFolder := make(map[string]*question, len(questions))
	for _, q := range questions {
		byFolder[q.folder] = q
	}
	return byFolder
}

// mayBeUnneededState is false of damaged JSON that is only like state: it may be a plan, so Check must see it.
func (f *File) mayBeUnneededState() bool {
	if f.role != state || !f.Discovered || f.isGivenAsVariables || f.SkipReason != "" {
		return false
	}
	return roleOf(f.Path) == state || f.asDocument().IsWholeJSON()
}

func leaveOut(unneeded []*pb.UnneededState, files []*File) {
	reasons := map[string]string{}
	for _, s := range unneeded {
		reasons[s.GetName()] = s.GetReason()
	}
	for _, f := range files {
		if reason := reasons[Name(f.Path)]; reason != "" && f.role == state && f.Discovered {
			f.skip(reason)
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
	if !c.tree.isRegular(f.Path) {
		return
	}
	if roleOf(f.Path) != state && !c.leadsOut(f.Path) {
		f.data, _ = ReadFile(f.Path, c.options.LargestFile) // what can't be read does not show itself to be state
	}
	if roleOf(f.Path) == state || f.asDocument().Kind() == marks.State {
		c.addFound(f.Path, state)
	}
}

// addSource adds the source in a folder, and reports whether there is any.
func (c *collector) addSource(folder string) bool {
	paths := slices.DeleteFunc(c.tree.pathsIn(folder), func(path string) bool {
		return !marks.Shared.SourceName.Fits(filepath.Base(path))
	})
	for _, path := range paths {
		c.addFound(path, source)
	}
	return len(paths) > 0
}

// addLocalModule adds a module under the name of its real folder, from which Terraform follows the module's own calls.
// It returns that name; "" if there is no such folder.
func (c *collector) addLocalModule(caller, way string) string {
	written := filepath.Join(caller, way)
	target := c.tree.realFolder(caller, way)
	if target == "" {
		return ""
	}
	if c.leadsOut(filepath.Join(c.tree.realPath(caller), way)) {
		c.add(&File{Path: written, Discovered: true, SkipReason: marks.Shared.Texts.LinkOut})
		return ""
	}
	hasSource := c.addSource(target)
	if !hasSource || target == written {
		return target
	}
	c.add(&File{Path: written, Discovered: true})
	if link := c.byPath[written]; link != nil && link.Discovered {
		link.linkTarget = target
	}
	return target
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
