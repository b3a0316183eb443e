// Package walk turns the paths that a user names into the files of a CheckRequest. It knows files only by the table in
// package marks, and asks the service what Terraform source needs. The Python and TypeScript clients do the same.
package walk

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/marks"
)

// Rules say which files are wanted.
type Rules struct {
	// Excludes accepts the files and folders to leave out.
	Excludes func(path string) bool
	// Terraform gives the options that hold for a path.
	Terraform func(path string) *pb.TerraformOptions
}

// Found is the result of a walk.
type Found struct {
	Files    []*File
	Excluded []string
}

type walker struct {
	Rules
	Found
	tree         *tree
	repositories repositories
	// otherSide is that of the change, if one is judged. A named path need be on only one of the two.
	otherSide *tree
	// skippedFolder is the real path of one that the walk does not enter; "" for none.
	skippedFolder string
	// bounds holds the real paths of the checked folders, and of their repositories.
	bounds    map[string]bool
	nameKinds map[string]nameKind
	// byPath and isExcluded are by cleaned path.
	byPath     map[string]*File
	isExcluded map[string]bool
}

func newWalker(files *tree, rules Rules) *walker {
	return &walker{
		Rules:        rules,
		tree:         files,
		repositories: repositories{},
		bounds:       map[string]bool{},
		nameKinds:    map[string]nameKind{},
		byPath:       map[string]*File{},
		isExcluded:   map[string]bool{},
	}
}

// Find lists each file once, and reads none: the named ones, those that Terraform keeps beside them, and the inputs in
// the named folders. It leaves out tool versions, since only their content shows whether a check has them.
func Find(paths []string, rules Rules) Found {
	w := newWalker(newTree(newDisk()), rules)
	w.addPaths(paths)
	w.Files = slices.DeleteFunc(w.Files, func(f *File) bool { return f.role == toolVersions })
	return w.Found
}

func (w *walker) addPaths(paths []string) {
	for _, path := range paths {
		w.addBounds(path)
	}
	for _, path := range paths {
		w.addPath(path)
	}
}

// folderOf returns a named path if it is a folder on either side of the change, and else the folder that holds it.
func (w *walker) folderOf(path string) string {
	if w.tree.isFolder(path) || w.otherSide != nil && w.otherSide.isFolder(path) {
		return path
	}
	return filepath.Dir(path)
}

// addPath adds what a user has named. Whether a file can be opened shows when it is read, since a pipe such as
// /dev/fd/63 leads to no place.
func (w *walker) addPath(path string) {
	found, err := w.tree.locate(path)
	switch {
	case err == nil && found.mode.IsDir():
		w.addFolder(filepath.Clean(path))
	case err != nil && w.otherSide != nil && w.otherSide.isFolder(path):
	case err != nil && w.otherSide != nil && w.otherSide.isRegular(path):
		w.addCompanions(path)
	default:
		w.add(&File{Path: path, role: roleOf(path)})
		if err == nil {
			w.addCompanions(path)
		}
	}
}

// add lists a file, unless it is excluded. If the file is listed already, only naming it changes anything.
func (w *walker) add(f *File) {
	key := filepath.Clean(f.Path)
	listed := w.byPath[key]
	switch {
	case listed != nil:
		if !f.Discovered {
			*listed = *f
		}
	case w.isExcluded[key]:
	case w.Excludes(f.Path):
		w.isExcluded[key] = true
		w.Excluded = append(w.Excluded, f.Path)
	default:
		w.list(f)
	}
}

func (w *walker) list(f *File) {
	w.byPath[filepath.Clean(f.Path)] = f
	w.Files = append(w.Files, f)
}

// addCompanions adds the files that Terraform reads with a named one.
func (w *walker) addCompanions(path string) {
	folder := filepath.Dir(path)
	if !marks.Shared.YAMLName.Fits(filepath.Base(path)) { // anything else may be a plan
		w.addFound(filepath.Join(folder, marks.Shared.LockFile), document)
	}
	if roleOf(path) != source {
		return
	}
	for _, companion := range w.tree.pathsIn(folder) {
		if role := roleOf(companion); role != document && role != toolVersions {
			w.addFound(companion, role)
		}
	}
}

func (w *walker) addFolder(folder string) {
	entries, err := w.tree.list(folder)
	if err != nil {
		w.add(&File{Path: folder, Err: err})
	}
	for _, e := range entries {
		path := child(folder, e.name)
		switch {
		case e.mode.IsDir() && w.skips(path):
		case e.mode.IsDir() && w.Excludes(path):
			w.Excluded = append(w.Excluded, path)
		case e.mode.IsDir():
			w.addFolder(path)
		case e.mode&fs.ModeSymlink != 0 && !w.tree.isRegular(path):
			w.add(&File{Path: path, Discovered: true, SkipReason: w.describeLink(path)})
		default:
			w.addIfInput(path, e.name)
		}
	}
}

// nameKind is what a file's name says of it.
type nameKind struct {
	isInput bool
	role    role
}

// addIfInput remembers what it finds out of a name, since most recur in every root.
func (w *walker) addIfInput(path, name string) {
	kind, isKnown := w.nameKinds[name]
	if !isKnown {
		kind = nameKind{isInput(name), roleOf(name)}
		w.nameKinds[name] = kind
	}
	if kind.isInput {
		w.addFound(path, kind.role)
	}
}

func (w *walker) skips(folder string) bool {
	if slices.Contains(marks.Shared.SkippedFolders, filepath.Base(folder)) {
		return true
	}
	return w.skippedFolder != "" && w.tree.realPath(folder) == w.skippedFolder
}

// addFound adds a file that nobody named, if it is a regular one.
func (w *walker) addFound(path string, role role) {
	if !w.tree.isRegular(path) {
		return
	}
	f := &File{Path: path, Discovered: true, role: role}
	if w.leadsOut(path) {
		f.SkipReason = marks.Shared.Texts.LinkOut
	}
	w.skipIfModeIsOff(f)
	w.add(f)
}

func (w *walker) skipIfModeIsOff(f *File) {
	if f.IsTerraform() && w.Terraform(f.Path).GetMode() == pb.TerraformMode_TERRAFORM_MODE_OFF {
		f.SkipReason = marks.Shared.Texts.ModeOff
	}
}

// describeLink says why a symbolic link is not followed. One to a folder could lead in a circle, or out of the
// repository.
func (w *walker) describeLink(path string) string {
	found, err := w.tree.locate(path)
	switch {
	case err != nil:
		return marks.Shared.Texts.BrokenLink
	case found.mode.IsDir():
		return marks.Shared.Texts.FolderLink
	default:
		return marks.Shared.Texts.OtherLink
	}
}

func isInput(name string) bool {
	if name == marks.Shared.SettingsFile {
		return false
	}
	return name == marks.Shared.LockFile || isYAMLOrJSON(name) || roleOf(name) != document
}

func isYAMLOrJSON(name string) bool {
	return marks.Shared.YAMLName.Fits(name) || marks.Shared.JSONName.Fits(name)
}

// Name is a path as it stands in requests and findings.
func Name(path string) string { return strings.ToValidUTF8(filepath.ToSlash(path), "\ufffd") }
