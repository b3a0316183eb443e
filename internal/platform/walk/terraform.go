package walk

// The files that go with Terraform source. The Python and TypeScript clients find the same ones, by the same patterns.

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

const (
	// largestSource is more than Check reads of one file.
	largestSource = 4 << 20
	stateHead     = 4 << 10
	// mostAliases bounds the paths by which symbolic links may lead to one folder.
	mostAliases = 8
)

var (
	localSource = regexp.MustCompile(`\bsource"?\s*[=:]\s*"(\.\.?(?:[/\\][^"\n]*)?)"`)
	backend     = regexp.MustCompile(`(?m)^[ \t]*(?:backend\s+"?(\w+)"?|cloud)\s*\{|"backend"\s*:\s*\{\s*"(\w+)"|"cloud"\s*:\s*\{`)
	stateStart  = regexp.MustCompile(`"lineage"\s*:|"terraform_version"\s*:\s*"[^"]*",\s*"values"`)
	declaration = regexp.MustCompile(`(?m)^\s*variable\s+"?([\w-]+)`)
)

func isTerraform(name string) bool {
	return (tfname.IsSource(name) || tfname.IsVariables(name) || tfname.IsState(name)) && !tfname.IsHidden(name)
}

func isSource(name string) bool { return tfname.IsSource(name) && !tfname.IsHidden(name) }

// IsTerraform reports whether the file is named as Terraform's source, variable files and state are.
func (f File) IsTerraform() bool { return isTerraform(filepath.Base(f.Path)) }

// head returns the start of a file for the patterns to search; nothing if it cannot be read. UTF-16 is ASCII between zeros.
func head(path string, most int64) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil // reading it for the request reports that
	}
	defer func() { _ = file.Close() }() // nothing was written
	data, _ := io.ReadAll(io.LimitReader(file, most))
	return bytes.ReplaceAll(data, []byte{0}, nil)
}

func isState(path string) bool {
	return tfname.IsState(Name(path)) || filepath.Ext(path) == ".json" && stateStart.Match(head(path, stateHead))
}

// workspaceState is where a root's state is with a local backend.
func (w *walker) workspaceState(folder string) string {
	workspace := cmp.Or(w.Terraform(filepath.Join(folder, tfname.DefaultState)).GetWorkspace(), "default")
	if workspace == "default" {
		return filepath.Join(folder, tfname.DefaultState)
	}
	return filepath.Join(folder, tfname.WorkspacesFolder, workspace, tfname.DefaultState)
}

// isCurrentState is false of empty state, of another workspace's, and of what a move to a remote backend left behind.
func (w *walker) isCurrentState(path string) bool {
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		return false
	}
	folder := filepath.Dir(path)
	if filepath.Base(filepath.Dir(folder)) == tfname.WorkspacesFolder {
		folder = filepath.Dir(filepath.Dir(folder))
	} else if filepath.Base(path) != tfname.DefaultState {
		return true
	}
	return filepath.Clean(path) == w.workspaceState(folder) && !slices.ContainsFunc(filesIn(folder, isSource), hasRemoteBackend)
}

func hasRemoteBackend(source string) bool {
	return slices.ContainsFunc(backend.FindAllSubmatch(head(source, largestSource), -1), func(match [][]byte) bool {
		return string(match[1])+string(match[2]) != "local"
	})
}

func filesIn(folder string, accepts func(name string) bool) []string {
	entries, _ := os.ReadDir(folder) // a module that cannot be listed is reported as not sent
	var paths []string
	for _, entry := range entries {
		if path := filepath.Join(folder, entry.Name()); accepts(entry.Name()) && isRegular(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func (w *walker) addTerraformFiles(folder string, accepts func(name string) bool) {
	for _, path := range filesIn(folder, accepts) {
		w.addDiscovered(path)
	}
}

// addWhatSourceNeeds adds the given variable files, and the modules that are called, with those that these call.
func (w *walker) addWhatSourceNeeds() {
	hasManifest := map[string]bool{}
	for i := 0; i < len(w.Files); i++ {
		f := w.Files[i]
		for _, path := range w.Terraform(f.Path).GetVarFiles() {
			if position, isListed := w.positions[filepath.Clean(path)]; !isListed || position < 0 { // even if it is excluded
				w.positions[filepath.Clean(path)], w.Files = len(w.Files), append(w.Files, File{Path: path})
			} else {
				w.Files[position].IsWithheld = false
			}
		}
		if f.IsWithheld || !tfname.IsSource(Name(f.Path)) || !isRegular(f.Path) || tfname.IsDownloaded(Name(f.Path)) {
			continue
		}
		folder := filepath.Dir(f.Path)
		for _, match := range localSource.FindAllSubmatch(head(f.Path, largestSource), -1) {
			w.addModule(filepath.Join(folder, filepath.FromSlash(string(bytes.ReplaceAll(match[1], []byte(`\`), []byte("/"))))))
		}
		if !hasManifest[folder] && !w.WithholdTerraform {
			hasManifest[folder] = true
			w.addDownloadedModules(folder)
		}
	}
}

// addModule adds only files of source, so that a module's path cannot be used to have anything else sent.
func (w *walker) addModule(folder string) {
	target, err := filepath.EvalSymlinks(folder)
	if err != nil || w.modules[folder] || w.aliases[target] >= mostAliases {
		return
	}
	w.modules[folder] = true
	w.aliases[target]++
	w.addTerraformFiles(folder, isSource)
}

func (w *walker) addDownloadedModules(root string) {
	path := filepath.Join(root, filepath.FromSlash(tfname.ModuleManifest))
	var manifest struct{ Modules []struct{ Dir string } }
	if !isRegular(path) || json.Unmarshal(head(path, largestSource), &manifest) != nil {
		return
	}
	w.addDiscovered(path)
	for _, module := range manifest.Modules {
		if dir := filepath.FromSlash(module.Dir); filepath.IsLocal(dir) && tfname.IsDownloaded(Name(filepath.Clean(dir))) {
			w.addTerraformFiles(filepath.Join(root, dir), isSource)
		}
	}
}

// Declares reports whether a file of source may declare a variable.
func Declares(name string, data []byte, variable string) bool {
	if !bytes.Contains(data, []byte(variable)) && bytes.IndexByte(data, 0) < 0 {
		return false
	}
	text := bytes.TrimLeft(bytes.ReplaceAll(data, []byte{0}, nil), "\ufeff\xff\xfe")
	if tfname.IsSource(name) && filepath.Ext(name) == ".json" {
		var source struct{ Variable map[string]json.RawMessage }
		return json.Unmarshal(text, &source) == nil && source.Variable[variable] != nil
	}
	return slices.ContainsFunc(declaration.FindAllSubmatch(text, -1), func(match [][]byte) bool { return string(match[1]) == variable })
}
