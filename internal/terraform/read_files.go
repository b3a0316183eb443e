package terraform

// The files that source reads, as with file().

import (
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/reads"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// readBySource is the content of a file that is of use only because source reads it.
type readBySource struct{}

// readFiles is the loader's record of the files that source may read.
type readFiles struct {
	sent     []*pb.InputFile
	fileOf   map[*pb.InputFile]*input.File
	hasUnits bool
	// index is nil until it is asked for.
	index   *reads.Index
	readsOf map[*module]reads.Reads
}

func newReadFiles(files []*input.File) readFiles {
	r := readFiles{fileOf: map[*pb.InputFile]*input.File{}, readsOf: map[*module]reads.Reads{}}
	for _, f := range files {
		if isUntouched(f) {
			continue
		}
		r.sent = append(r.sent, f.Given)
		r.fileOf[f.Given] = f
		r.hasUnits = r.hasUnits || tfname.IsUnit(f.Path()) && !isOff(f)
	}
	return r
}

func (l *loader) sentFiles() *reads.Index {
	if l.index == nil {
		l.index = reads.NewIndex(l.sent, l.parseConfig, l.budget)
	}
	return l.index
}

// addReadFiles adds to a root's files those that it may read, so that they are known before it is evaluated. Any other
// joins them when it is read.
func (r *Root) addReadFiles() {
	l := r.loader
	u := r.module.unit
	if u == nil {
		r.view = l.sentFiles().ViewFrom(r.File.Given)
	} else {
		r.view = u.View
	}
	isListed := map[*input.File]bool{}
	for _, f := range r.Files {
		isListed[f] = true
	}
	r.view.OnUse = func(sent *pb.InputFile) {
		if f := l.fileOf[sent]; !isListed[f] {
			isListed[f] = true
			r.addReadFile(f)
		}
	}
	if !r.IsOurs {
		return
	}
	add := func(folder string, patterns []string) {
		for _, pattern := range patterns {
			for _, sent := range r.view.Matches(folder, pattern) {
				r.view.OnUse(sent)
			}
		}
	}
	for _, m := range r.tree.modules {
		add(m.sourceFolder(), l.reads(m).Patterns(m == r.module && u == nil))
	}
	if u != nil {
		add(u.Folder(), slices.Concat(u.Patterns(l.reads(r.module)), l.reads(r.module).Patterns(false)))
	}
}

// addTracedFiles adds the files whose paths only an evaluation gives, if they may be all that a change touches.
func (r *Root) addTracedFiles(variables variableFiles) {
	if !r.File.IsCompared || r.hasChangedFile() || !slices.ContainsFunc(r.tree.modules, (*module).mayRead) {
		return
	}
	var files reads.VariableFiles
	for _, f := range slices.Concat(variables.automatic, variables.given) {
		files.Automatic = append(files.Automatic, hclsyntax.Attributes(assignmentsOf(f)))
	}
	for _, f := range variables.spare {
		files.Others = append(files.Others, hclsyntax.Attributes(assignmentsOf(f)))
	}
	evaluated := eval.Root{
		Module:    r.tree.top,
		Workspace: r.workspace(),
		Files:     r.view, // which adds each file as it is read
		Unit:      r.evaluatedUnit(),
	}
	reads.Trace(evaluated, files, r.File.Terraform, r.loader.budget)
}

// mayRead reports whether the module's text may call a function that reads a file.
func (m *module) mayRead() bool {
	return slices.ContainsFunc(m.files, func(f *input.File) bool { return reads.MayRead(f.Data) })
}

// addReadFile takes a file whatever its format: that it is no valid YAML says nothing of a template.
func (r *Root) addReadFile(f *input.File) {
	sent := f.Given
	isOfUse := f.Content != nil || f.Report.GetStatus() == pb.FileStatus_FILE_STATUS_CHECKED
	switch {
	case !reads.HasContent(sent) && f.Fault == nil:
		return
	case !isOfUse && reads.HasContent(sent) && !isSource(f) && !isVariables(f) && !tfname.IsState(f.Path()):
		f.Content = readBySource{}
		f.Data = reads.ContentOf(sent)
		f.Fault = nil
	}
	r.Files = append(r.Files, f)
}

// OnlyReads reports whether one of the root's files is another reader's, such as a manifest that source reads too.
func (r *Root) OnlyReads(f *input.File) bool {
	isState := slices.ContainsFunc(r.states, func(s *state) bool { return s.file == f })
	return f.Content == nil && !isState && f.Report.GetStatus() == pb.FileStatus_FILE_STATUS_CHECKED
}

// reads returns what the user's own module may read.
func (l *loader) reads(m *module) reads.Reads {
	found, isKnown := l.readsOf[m]
	if isKnown || m == nil || m.source == nil || m.isDownloaded {
		return found
	}
	l.readsOf[m] = nil // modules may call each other
	hasReads := func(child *module) bool { return len(l.reads(child)) > 0 }
	if m.mayRead() || slices.ContainsFunc(l.localChildren(m), hasReads) {
		called := func(source string) reads.Reads { return l.reads(l.localModule(m, source)) }
		l.readsOf[m] = reads.OfModule(m.source, called, l.budget)
	}
	return l.readsOf[m]
}

// wayTo returns path.module for a call. That is the path as the sources spell it, unless a link or a download leads
// elsewhere.
func (b *treeBuilder) wayTo(c, caller *call, m *module) string {
	if m == nil {
		return ""
	}
	top := b.root.module.sourceFolder()
	spelled := path.Join(caller.way, input.CleanPath(c.source()))
	if path.Join(top, spelled) == m.folder {
		return spelled
	}
	return eval.Way(top, m.folder)
}
