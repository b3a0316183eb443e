package walk

// Keeping a walk inside the checked folders and their repository.

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/text/marks"
)

// ErrLinkOut is the error for a named file that is a symbolic link out of its repository. Whoever changes that
// repository could otherwise have any file of this machine quoted.
var ErrLinkOut = errors.New("it is " + marks.Shared.Texts.LinkOut)

// addBounds lets the walk read in a named folder or that of named source, and in the repository of any named path.
func (w *walker) addBounds(path string) {
	folder := w.tree.realPath(w.folderOf(path))
	if folder == "" {
		return
	}
	if w.folderOf(path) == path || roleOf(path) == source {
		w.bounds[folder] = true
	}
	if top := w.repositories.rootOf(folder); top != "" {
		w.bounds[top] = true
	}
	if top := w.repositories.rootOf(w.tree.workingFolder); top != "" && isWithin(top, folder) {
		w.bounds[top] = true // the folder may be a submodule's
	}
}

// isInBounds reports whether a real path lies in a checked folder or its repository, and is not Git's own.
func (w *walker) isInBounds(realPath string) bool {
	for !w.bounds[realPath] {
		parent := filepath.Dir(realPath)
		if parent == realPath || strings.EqualFold(filepath.Base(realPath), gitFolder) {
			return false
		}
		realPath = parent
	}
	return true
}

// leadsOut reports whether a path leaves the bounds through a symbolic link of their repository.
func (w *walker) leadsOut(path string) bool {
	realPath := w.tree.realPath(path)
	if realPath == "" || w.isInBounds(realPath) {
		return false
	}
	for ; filepath.Dir(path) != path; path = filepath.Dir(path) {
		folder := w.tree.realPath(filepath.Dir(path))
		mode, err := w.tree.store.typeOf(filepath.Join(folder, filepath.Base(path)))
		isLink := err == nil && mode&fs.ModeSymlink != 0
		if isLink && w.isInBounds(folder) && w.repositories.rootOf(folder) != "" {
			return true
		}
	}
	return false
}

// isNamedLinkOut lets a user name a file through a linked folder. The settings, which may give variables, can't.
func (w *walker) isNamedLinkOut(f *File) bool {
	if f.isGivenAsVariables {
		return w.leadsOut(f.Path)
	}
	return !f.Discovered && w.leadsOut(filepath.Join(w.tree.realPath(filepath.Dir(f.Path)), filepath.Base(f.Path)))
}
