package walk

// The files in which a version manager names kOps' release.

import (
	"path/filepath"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/text/marks"
)

// addToolVersionsAbove adds those that hold for a named path: beside it, and above it up to its repository's top.
func (w *walker) addToolVersionsAbove(path string) {
	folder := w.folderOf(path)
	top := w.repositories.rootOf(w.tree.absolute(folder))
	for {
		for _, name := range marks.Shared.ToolFiles {
			w.addFound(filepath.Join(folder, name), toolVersions)
		}
		if top == "" || w.tree.absolute(folder) == top {
			return
		}
		folder = filepath.Join(folder, "..")
	}
}

// setContent gives a file what has been read of it. Of tool versions only kOps' release is ever kept.
func (f *File) setContent(data []byte, err error) {
	f.data = data
	f.Err = err
	if f.role == toolVersions {
		f.data = marks.OnlyKopsRelease(data)
	}
}

// dropOtherToolVersions forgets those that were found and say nothing of kOps.
func (c *collector) dropOtherToolVersions() {
	c.Files = slices.DeleteFunc(c.Files, func(f *File) bool {
		isOther := f.role == toolVersions && f.Discovered && f.data == nil && f.SkipReason == "" && !isOfBase(f.Err)
		if isOther {
			delete(c.byPath, filepath.Clean(f.Path))
		}
		return isOther
	})
}
