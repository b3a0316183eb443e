package walk

// A base that is a copy of the working folder as it was.

import (
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

var errNoFolder = errors.New("it is not a folder")

// FolderBase returns the base that a folder holds, which stands for the working folder. So do the folders above the
// two, as far as their names are alike: /old/envs/prod for /new/envs/prod makes /old stand for /new. State, variable
// files and downloaded modules that it lacks stand on both sides.
func FolderBase(folder string) (*Base, error) {
	if folder == "" {
		return nil, notFound(folder)
	}
	working := newTree(newDisk())
	found, err := working.locate(folder)
	if err != nil {
		return nil, err
	}
	if !found.mode.IsDir() {
		return nil, &fs.PathError{Op: "open", Path: folder, Err: errNoFolder}
	}
	c := &folderCopy{working: working, top: working.workingFolder, copyTop: found.path}
	for c.top != c.copyTop && filepath.Base(c.top) == filepath.Base(c.copyTop) && filepath.Dir(c.top) != c.top {
		c.top = filepath.Dir(c.top)
		c.copyTop = filepath.Dir(c.copyTop)
	}
	base := newBase(c.top, working, c)
	base.folder = c.copyTop
	return base, nil
}

// folderCopy shows the files of copyTop as those of top.
type folderCopy struct {
	working      *tree
	top, copyTop string
}

func (c *folderCopy) inCopy(path string) string {
	way, _ := below(c.top, path)
	return filepath.Join(c.copyTop, way)
}

func (c *folderCopy) has(path string) bool {
	_, err := c.working.store.typeOf(c.inCopy(path))
	return !errors.Is(err, fs.ErrNotExist)
}

// borrows reports whether something that the copy lacks is taken from the working tree. Any folder is, for the sake
// of what it holds. A downloaded module that the copy has is not mixed with another release's files.
func (c *folderCopy) borrows(path string, mode fs.FileMode) bool {
	way, _ := below(c.top, path)
	if roleOf(path) == source && tfname.IsDownloaded(filepath.ToSlash(way)) {
		return !c.has(filepath.Dir(path))
	}
	return mode.IsDir() || isKeptOutOfGit(way)
}

func (c *folderCopy) typeOf(path string) (fs.FileMode, error) {
	if c.has(path) {
		return c.working.store.typeOf(c.inCopy(path))
	}
	mode, err := c.working.store.typeOf(path)
	if err != nil || !isOnDisk(c.working, filepath.Dir(path)) || !c.borrows(path, mode) {
		return 0, notFound(path)
	}
	return mode, nil
}

func (c *folderCopy) linkTarget(path string) (string, error) {
	if !c.has(path) {
		return c.working.store.linkTarget(path)
	}
	target, err := c.working.store.linkTarget(c.inCopy(path))
	if way, isBelow := below(c.copyTop, target); isBelow {
		target = filepath.Join(c.top, way)
	}
	return target, err
}

func (c *folderCopy) list(folder string) ([]entry, error) {
	modes := map[string]fs.FileMode{}
	if isOnDisk(c.working, folder) {
		current, _ := c.working.store.list(folder) // the changed side reports that
		for _, e := range current {
			if c.borrows(filepath.Join(folder, e.name), e.mode) {
				modes[e.name] = e.mode
			}
		}
	}
	if !c.has(folder) {
		return sortedEntries(modes), nil
	}
	copied, err := c.working.store.list(c.inCopy(folder))
	for _, e := range copied {
		modes[e.name] = e.mode
	}
	return sortedEntries(modes), err
}

func (c *folderCopy) isShared(path string) bool { return !c.has(path) }

func (*folderCopy) isUntracked(string) bool { return true }

func (c *folderCopy) reader(path string) func([]byte, int64) ([]byte, error) {
	return diskReader(c.inCopy(path))
}
