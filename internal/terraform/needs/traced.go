package needs

// The files that only the evaluation of a root shows it to read. That is slow, so it is done only for a root whose text
// leaves a path open.

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/public"
	"github.com/plumbline-k8s/plumbline/internal/terraform/reads"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// tracer holds what is parsed for one root.
type tracer struct {
	*fileFinder
	root    *folder
	view    *reads.View
	modules map[*folder]*syntax.Module
	// held is what it has taken from the quota.
	held int
}

// assignVariableFiles gives each one to the folders of source above it, up to the nearest that nothing calls.
func (finder *fileFinder) assignVariableFiles(files []*pb.InputFile, isCalled map[*folder]bool) {
	for _, file := range files {
		name := cleanPath(file.GetName())
		if !tfname.IsVariables(name) || !reads.HasContent(file) {
			continue
		}
		for name != path.Dir(name) && path.Base(name) != ".." {
			name = path.Dir(name)
			if f := finder.folders[name]; f != nil {
				f.variableFiles = append(f.variableFiles, file)
				if !isCalled[f] {
					break
				}
			}
		}
	}
}

// traced returns patterns from a root's folder. A plain root has no unit, and is its own module.
func (finder *fileFinder) traced(root, module *folder, unit *reads.Unit) []string {
	if module == nil || len(module.source) == 0 || unit != nil && unit.Settings == nil {
		return nil
	}
	t := &tracer{fileFinder: finder, root: root, modules: map[*folder]*syntax.Module{}}
	defer func() { finder.quota.Give(t.held) }()
	evaluated := eval.Root{Workspace: root.workspace}
	if unit == nil {
		t.view = finder.index.ViewFrom(root.reader())
	} else {
		t.view = unit.View
		evaluated.Unit = &eval.Unit{Name: unit.Name}
	}
	if !t.leavesPathOpen(module) {
		return nil
	}
	evaluated.Files = t.view
	evaluated.Module = t.tree(module, ".", nil)
	if evaluated.Module.Source == nil {
		return nil
	}
	names := reads.Trace(evaluated, t.variableFiles(module, unit), root.terraformOptions(), finder.budget)
	return t.view.PatternsOf(names)
}

// terraformOptions returns the request's, with the folder's own laid over them.
func (f *folder) terraformOptions() *pb.TerraformOptions {
	options := &pb.TerraformOptions{}
	proto.Merge(options, f.options.GetTerraform())
	proto.Merge(options, f.reader().GetOptions().GetTerraform())
	return options
}

// leavesPathOpen reports whether a module or one below it reads a file whose path is not wholly written, or a template
// that reads another; or whether it may give a path to a downloaded module.
func (t *tracer) leavesPathOpen(module *folder) bool {
	mayRead := func(file *pb.InputFile) bool { return reads.MayRead(reads.ContentOf(file)) }
	namesDataFile := func(file *pb.InputFile) bool { return eval.NamesDataFile(textOf(file)) }
	hasDownloads := t.root.manifest != nil
	reached := []*folder{module}
	for i := 0; i < len(reached) && t.budget.Spend(1) == nil; i++ {
		f := reached[i]
		if !t.reads(f).IsExact() {
			return true
		}
		for _, pattern := range t.reads(f).Patterns(i == 0) {
			if slices.ContainsFunc(t.view.Matches(f.name, pattern), mayRead) {
				return true
			}
		}
		if hasDownloads && slices.ContainsFunc(slices.Collect(maps.Values(f.source)), namesDataFile) {
			return true
		}
		for _, source := range f.sources {
			if called := t.called(f, source); called != nil && !slices.Contains(reached, called) {
				reached = append(reached, called)
			}
		}
	}
	return hasDownloads && slices.ContainsFunc(t.root.variableFiles, namesDataFile)
}

// tree returns a module with the local ones that it calls. way leads to it from the root.
func (t *tracer) tree(f *folder, way string, callers []*folder) *eval.Module {
	const deepestCall = 16
	const stepsPerCall = 64
	node := &eval.Module{Folder: way, Children: map[string]*eval.Module{}}
	if f == nil || len(callers) > deepestCall || slices.Contains(callers, f) || t.budget.Spend(stepsPerCall) != nil {
		return node
	}
	node.Source = t.module(f)
	if node.Source == nil {
		return node
	}
	for _, name := range slices.Sorted(maps.Keys(node.Source.Calls)) {
		source := syntax.Text(syntax.Expression(node.Source.Calls[name], "source"))
		child := t.tree(t.called(f, source), path.Join(way, cleanPath(source)), append(callers, f))
		child.IsDownloaded = t.root.manifest != nil && !tfname.IsLocalModule(source) && !public.MakesClusters(source)
		node.Children[name] = child
	}
	return node
}

// module parses a folder once. It returns nil if the files contradict each other.
func (t *tracer) module(f *folder) *syntax.Module {
	module, isParsed := t.modules[f]
	if !isParsed {
		var size int
		module, size = t.parseModule(f, f.visibleNames())
		t.held += size
		t.modules[f] = module
	}
	return module
}

func (t *tracer) variableFiles(module *folder, unit *reads.Unit) reads.VariableFiles {
	var files reads.VariableFiles
	own := t.root.variableFiles
	if module != t.root {
		own = slices.Concat(module.variableFiles, own)
	}
	for _, file := range own {
		folder := path.Dir(cleanPath(file.GetName()))
		if reads.IsAutomatic(file.GetName()) && (folder == t.root.name || folder == module.name) {
			files.Automatic = append(files.Automatic, t.assignments(file))
		} else {
			files.Others = append(files.Others, t.assignments(file))
		}
	}
	if unit != nil {
		for _, argument := range unit.Settings.Arguments() {
			if argument.File != "" {
				files.Automatic = append(files.Automatic, t.assignments(t.view.File(argument.File)))
			}
		}
	}
	for _, name := range t.root.terraformOptions().GetVarFiles() {
		if file := t.index.File(name); reads.HasContent(file) {
			files.Others = append(files.Others, t.assignments(file))
		}
	}
	return files
}

// assignments returns none for a file that is missing or does not parse, which Check reports.
func (t *tracer) assignments(file *pb.InputFile) hclsyntax.Attributes {
	const bytesPerStep = 16
	text := textOf(file)
	tokens := min(len(text), syntax.LargestFile) // each byte may be one
	if t.err != nil || t.budget.Spend(tokens/bytesPerStep) != nil {
		return nil
	}
	t.err = t.quota.Take(tokens)
	if t.err != nil {
		return nil
	}
	t.held += tokens
	assignments, _ := syntax.ParseVariables(file.GetName(), text, strings.HasSuffix(file.GetName(), ".json"))
	return assignments
}
