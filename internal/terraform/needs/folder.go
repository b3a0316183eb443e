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
	// options are the request's.
	options *pb.CheckOptions

	// sources are those of the modules that it calls.
	sources   []string
	backend   syntax.Backend
	workspace string
	// isWithheld is true if the caller kept back a file that may name the backend or the workspace.
	isWithheld bool
}

func (f *folder) read(quota *limit.Quota) error {
	names := slices.Sorted(maps.Keys(f.source))
	f.workspace = cmp.Or(
		f.source[names[0]].GetOptions().GetTerraform().GetWorkspace(),
		f.options.GetTerraform().GetWorkspace(),
	)
	if f.workspace == "" {
		f.workspace = string(bytes.TrimSpace(textOf(f.selectedWorkspace)))
		f.isWithheld = f.selectedWorkspace.GetWithheld() != nil
	}

	var parsed []*syntax.File
	kept := 0
	defer func() { quota.Give(kept) }()
	for _, name := range names {
		if f.source[tfname.HiddenBy(name)] != nil {
			continue
		}
		if withheld := f.source[name].GetWithheld(); withheld != nil {
			f.sources = append(f.sources, withheld.GetModulePaths()...)
			f.isWithheld = true
			continue
		}
		text := textOf(f.source[name])
		if !tfname.IsOverride(name) && !mayMatter(text) {
			continue
		}
		file, size, err := parse(name, text, quota)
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
	return quota.Take(valuesPerFile * len(f.sources))
}

// parse returns nil for a file that does not parse. size is what it has taken from the quota for the file that
// it returns.
func parse(name string, text []byte, quota *limit.Quota) (file *syntax.File, size int, err error) {
	tokens := min(len(text), syntax.LargestFile) // each byte may be one
	if err := quota.Take(tokens); err != nil {
		return nil, 0, err
	}
	file, fault := syntax.ParseSource(name, text, strings.HasSuffix(name, ".json"), nil)
	if fault == nil {
		file.IsOverride = tfname.IsOverride(name)
		size = min(file.Size(), tokens)
	}
	quota.Give(tokens - size)
	return file, size, nil
}

// Each pattern begins with a literal, which makes the search fast.
var (
	relativePath = regexp.MustCompile(`"\.\.?["/\\]`)
	backendBlock = regexp.MustCompile(`backend(\s*["/]|[ \t]+\w+\s*[{/])`)
	cloudBlock   = regexp.MustCompile(`cloud("\s*:|\s*\{|\s*/\*)`)
)

// mayMatter reports whether a file may call a local module or name a backend. Most do neither, and to parse them here
// as well as in Check would double its time.
func mayMatter(text []byte) bool {
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	if has("module") && (relativePath.Match(text) || has(`\u`) || has(`\U`)) {
		return true
	}
	return has("terraform") && (backendBlock.Match(text) || cloudBlock.Match(text))
}

// statePath returns the way from the folder to its current state; "" if that is remote or not known.
func (f *folder) statePath() string {
	if f.isWithheld {
		return ""
	}
	return f.backend.StatePath(f.workspace)
}
