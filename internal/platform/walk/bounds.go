package walk

// Keeping a walk inside the checked folders and their repository.

import (
	"io/fs"
	"path/filepath"
	"strings"
)

// addBounds lets the walk read in the folder of a named path, and in its repository.
func (w *walker) addBounds(path string) {
	folder := w.tree.realPath(w.folderOf(path))
	if folder == "" {
		return
	}
	w.bounds[folder] = true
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
