package walk

// Where files stand in their repository.

import (
	"os"
	"path/filepath"
)

// RepositoryRoot returns the nearest folder with a .git, from an absolute folder upwards; "" if there is none.
func RepositoryRoot(folder string) string { return repositories{}.rootOf(folder) }

// repositories remembers the RepositoryRoot of each folder.
type repositories map[string]string

func (r repositories) rootOf(folder string) string {
	if root, isKnown := r[folder]; isKnown {
		return root
	}
	root := ""
	if _, err := os.Lstat(filepath.Join(folder, gitFolder)); err == nil {
		root = folder
	} else if parent := filepath.Dir(folder); parent != folder {
		root = r.rootOf(parent)
	}
	r[folder] = root
	return root
}

const gitFolder = ".git"

// repositoryPath returns a path from the top of its repository. Outside any, the working folder takes the top's place;
// and outside that too, the result is "".
func (w *walker) repositoryPath(path string) string {
	folder := w.tree.realPath(filepath.Dir(path))
	if folder == "" {
		folder = w.tree.absolute(filepath.Dir(path))
	}
	absolute := child(folder, filepath.Base(path))
	// The working folder's repository comes first: a file in a submodule is known by its path in the outer one.
	top := w.repositories.rootOf(w.tree.workingFolder)
	if top == "" || !isWithin(top, absolute) {
		top = w.repositories.rootOf(folder)
	}
	if top == "" {
		top = w.tree.workingFolder
	}
	way, isBelow := below(top, absolute)
	if !isBelow {
		return ""
	}
	return Name(way)
}
