package needs

// What the source in one folder says of its modules and its backend.

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/terraform/reads"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/marks"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// folder is the source in one folder, with the files that Terraform keeps beside it.
type folder struct {
	name string
	// source is by cleaned name.
	source            map[string]*pb.InputFile
	manifest          *pb.InputFile
	selectedWorkspace *pb.InputFile
	// unit is its terragrunt.hcl; nil if it has none.
	unit *pb.InputFile
	// variableFiles are those in it and below it. They are listed only if some source may read a file.
	variableFiles []*pb.InputFile
	// options are the request's.
	options *pb.CheckOptions

	// sources are those of the modules that it calls.
	sources   []string
	backend   syntax.Backend
	workspace string
	// readers are the names of the source that may read a file.
	readers []string
	// isUnit is true if its terragrunt.hcl has a source, or was kept back.
	isUnit bool
	// isWithheld is true if the caller kept back a file that may name the backend or the workspace.
	isWithheld bool
}

// read takes the names of all the folders of source in the request.
func (f *folder) read(isGiven map[string]bool, quota *limit.Quota) error {
	names := f.visibleNames()
	f.readWorkspace(names)
	if withheld := f.unit.GetWithheld(); withheld != nil {
		f.sources = append(f.sources, withheld.GetModulePaths()...)
		f.isWithheld = true
		f.isUnit = true
	}

	texts := make([][]byte, len(names))
	backends := make([][]int, len(names))
	backendCount := 0
	for i, name := range names {
		texts[i] = textOf(f.source[name])
		backends[i] = backendMentions(texts[i])
		backendCount += len(backends[i])
	}

	var parsed []*syntax.File
	kept := 0
	defer func() { quota.Give(kept) }()
	isRemote := false
	for i, name := range names {
		if withheld := f.source[name].GetWithheld(); withheld != nil {
			f.sources = append(f.sources, withheld.GetModulePaths()...)
			f.isWithheld = true
			continue
		}
		text := texts[i]
		if reads.MayRead(text) {
			f.readers = append(f.readers, name)
		}
		// Of several backends, only a parse tells which one holds.
		hasRemote := backendCount == 1 && len(backends[i]) == 1 && isRemoteBackendAt(text, backends[i][0])
		isRemote = isRemote || hasRemote
		paths, suffices := f.skim(text, isGiven)
		if suffices && (hasRemote || len(backends[i]) == 0) && !tfname.IsOverride(name) {
			f.sources = append(f.sources, paths...)
			continue
		}
		file, size, err := parse(name, text, nil, quota)
		if err != nil {
			return err
		}
		kept += size
		if file == nil { // Check still needs its modules, to tell whether the root makes a cluster
			f.sources = append(f.sources, marks.ModulePaths(text)...)
		} else {
			parsed = append(parsed, file)
		}
	}
	f.sources = append(f.sources, syntax.ModuleSources(parsed)...)
	f.backend = syntax.BackendOf(parsed)
	f.backend.IsRemote = f.backend.IsRemote || isRemote
	return quota.Take(valuesPerFile * len(f.sources))
}

// visibleNames returns those of the source, in order, without the files that OpenTofu's hide.
func (f *folder) visibleNames() []string {
	isHidden := func(name string) bool { return f.source[tfname.HiddenBy(name)] != nil }
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f.source)), isHidden)
}

func (f *folder) readWorkspace(names []string) {
	first := f.unit
	if first == nil {
		first = f.source[names[0]]
	}
	f.workspace = cmp.Or(first.GetOptions().GetTerraform().GetWorkspace(), f.options.GetTerraform().GetWorkspace())
	if f.workspace == "" {
		f.workspace = string(bytes.TrimSpace(textOf(f.selectedWorkspace)))
		f.isWithheld = f.selectedWorkspace.GetWithheld() != nil
	}
}

// parse returns nil for a file that does not parse. size is what it has taken from the quota for the file that
// it returns.
func parse(name string, text []byte, wanted []string, quota *limit.Quota) (file *syntax.File, size int, err error) {
	tokens := min(len(text), syntax.LargestFile) // each byte may be one
	if err := quota.Take(tokens); err != nil {
		return nil, 0, err
	}
	file, fault := syntax.ParseSource(name, text, strings.HasSuffix(name, ".json"), wanted)
	if fault == nil {
		file.IsOverride = tfname.IsOverride(name)
		size = min(file.Size(), tokens)
	}
	quota.Give(tokens - size)
	return file, size, nil
}

// relativePath begins with a literal, which makes the search fast.
var relativePath = regexp.MustCompile(`"\.\.?([/\\][^"\n]*)?"`)

// skim returns the modules that a file may call, and whether that list will do. It will, unless the file may name a
// module that the request lacks. To parse every file here as well as in Check would double its time; and a path that
// is no call, as in a comment, does no harm if it leads to source that was given anyway.
func (f *folder) skim(text []byte, isGiven map[string]bool) (paths []string, suffices bool) {
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	if !has("module") {
		return nil, true
	}
	if has(`\u`) || has(`\U`) { // an escape may spell a path
		return nil, false
	}
	for _, quoted := range relativePath.FindAll(text, -1) {
		way := cleanPath(string(bytes.Trim(quoted, `"`)))
		if !isGiven[f.join(way)] {
			return nil, false
		}
		paths = append(paths, "./"+way)
	}
	return paths, true
}

// statePath returns the way from the folder to its current state; "" if that is remote or not known.
func (f *folder) statePath() string {
	if f.isWithheld {
		return ""
	}
	return f.backend.StatePath(f.workspace)
}
