// Package walk turns the paths that a user names into the files of a CheckRequest. It knows files only by the table in
// package marks, and asks the service what Terraform source needs. The Python and TypeScript clients do the same.
package walk

import (
	"io/fs"
	"os"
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
	// byPath and isExcluded are by cleaned path.
	byPath     map[string]*File
	isExcluded map[string]bool
}

// Find lists each file once, and reads none: the named ones, those that Terraform keeps beside them, and the inputs in
// the named folders.
func Find(paths []string, rules Rules) Found { return find(paths, rules).Found }

func find(paths []string, rules Rules) *walker {
	w := &walker{Rules: rules, byPath: map[string]*File{}, isExcluded: map[string]bool{}}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err == nil && info.IsDir() {
			w.addFolder(path)
		} else {
			w.addNamed(path, err)
		}
	}
	return w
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

func (w *walker) addNamed(path string, err error) {
	w.add(&File{Path: path, Err: err, role: roleOf(path)})
	if err != nil {
		return
	}
	folder := filepath.Dir(path)
	if !marks.Shared.YAMLName.Fits(filepath.Base(path)) { // anything else may be a plan
		w.addFound(filepath.Join(folder, marks.Shared.LockFile), document)
	}
	if roleOf(path) != source {
		return
	}
	for _, companion := range entriesOf(folder) {
		if role := roleOf(companion); role != document {
			w.addFound(companion, role)
		}
	}
}

func (w *walker) addFolder(path string) {
	// The separator makes the walk follow a named symbolic link. The function never returns an error.
	root := path + string(filepath.Separator)
	_ = filepath.WalkDir(root, func(found string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			w.add(&File{Path: found, Err: err})
		case found == root:
		case entry.IsDir() && slices.Contains(marks.Shared.SkippedFolders, entry.Name()):
			return filepath.SkipDir
		case entry.IsDir() && w.Excludes(found):
			w.Excluded = append(w.Excluded, found)
			return filepath.SkipDir
		case entry.Type()&fs.ModeSymlink != 0 && !isRegular(found):
			w.add(&File{Path: found, Discovered: true, SkipReason: describeLink(found)})
		case isInput(entry.Name()):
			w.addFound(found, roleOf(found))
		}
		return nil
	})
}

// addFound adds a file that nobody named, if it is a regular one.
func (w *walker) addFound(path string, role role) {
	if !isRegular(path) {
		return
	}
	f := &File{Path: path, Discovered: true, role: role}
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
func describeLink(path string) string {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return marks.Shared.Texts.BrokenLink
	case info.IsDir():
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

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// entriesOf returns the paths in a folder, in name order.
func entriesOf(folder string) []string {
	entries, _ := os.ReadDir(folder) // Check reports a module that is missing from its files
	paths := make([]string, len(entries))
	for i, entry := range entries {
		paths[i] = filepath.Join(folder, entry.Name())
	}
	return paths
}

// Name is a path as it stands in requests and findings.
func Name(path string) string { return strings.ToValidUTF8(filepath.ToSlash(path), "\ufffd") }

// RepositoryRoot returns the nearest folder with a .git, from an absolute folder upwards; "" if there is none.
func RepositoryRoot(folder string) string {
	for {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return folder
		}
		parent := filepath.Dir(folder)
		if parent == folder {
			return ""
		}
		folder = parent
	}
}
