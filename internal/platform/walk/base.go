package walk

// The files as they were before a change.

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/text/marks"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

// Base is the working tree as it was before a change. It is not safe for concurrent use.
type Base struct {
	// top is the folder of the working tree that the base knows. What lies outside it is taken to have stayed as it is.
	top string
	// folder holds the base on disk, and is no part of the change; "" if there is none.
	folder  string
	history history
	// working is the changed side, and former the base.
	working, former *tree
}

// history is the store of what lay in a base's top.
type history interface {
	store
	// isShared reports whether a file of the base is the very one that the working tree has at its path.
	isShared(path string) bool
	// isUntracked reports whether the base can't tell that a file which it lacks is new.
	isUntracked(path string) bool
	// reader is for a file that is not shared. current is the working tree's content, if it has been read.
	reader(path string) func(current []byte, most int64) ([]byte, error)
}

func newBase(top string, working *tree, past history) *Base {
	b := &Base{top: top, history: past, working: working}
	b.former = newTree(baseStore{b})
	return b
}

// baseStore is the history in a base's top, and the disk outside it.
type baseStore struct{ *Base }

func (s baseStore) at(path string) store {
	if isWithin(s.top, path) {
		return s.history
	}
	return s.working.store
}

func (s baseStore) typeOf(path string) (fs.FileMode, error) { return s.at(path).typeOf(path) }
func (s baseStore) linkTarget(path string) (string, error)  { return s.at(path).linkTarget(path) }
func (s baseStore) list(folder string) ([]entry, error)     { return s.at(folder).list(folder) }

// BaseError says that the base itself could not be had, so that the change can't be judged.
type BaseError struct{ Err error }

func (e *BaseError) Error() string { return e.Err.Error() }
func (e *BaseError) Unwrap() error { return e.Err }

func isOfBase(err error) bool {
	_, isBaseError := errors.AsType[*BaseError](err)
	return isBaseError
}

// ErrOutsideBase is the error for a folder to check of which the base knows nothing.
var ErrOutsideBase = errors.New("it lies outside the folder that the base stands for")

// Has reports whether the base has something at a path.
func (b *Base) Has(path string) bool { return b.former.realPath(path) != "" }

// ReadFile reads a file as it was, unless it has more than most bytes.
func (b *Base) ReadFile(path string, most int64) ([]byte, error) {
	found, err := b.former.locate(path)
	if err != nil {
		return nil, err
	}
	isLinkOut := isWithin(b.top, b.former.absolute(path)) && !isWithin(b.top, found.path)
	if !found.mode.IsRegular() || isLinkOut && found.path != b.working.realPath(path) {
		return nil, notFound(path)
	}
	return b.reader(found.path)(nil, most)
}

func (b *Base) isShared(realPath string) bool {
	return !isWithin(b.top, realPath) || b.history.isShared(realPath)
}

// reader returns a function that is safe to call beside others.
func (b *Base) reader(realPath string) func(current []byte, most int64) ([]byte, error) {
	if b.isShared(realPath) {
		return diskReader(realPath)
	}
	return b.history.reader(realPath)
}

func diskReader(path string) func([]byte, int64) ([]byte, error) {
	return func(_ []byte, most int64) ([]byte, error) { return ReadFile(path, most) }
}

// covers reports whether the base knows what a path was.
func (b *Base) covers(path string) bool {
	current, former := b.working.realPath(path), b.former.realPath(path)
	return isWithin(b.top, cmp.Or(current, former)) && isWithin(b.top, cmp.Or(former, current))
}

// isKeptOutOfGit is true of state, variable files and what `terraform init` writes, given the way from a base's top.
// That a base lacks them does not make them new.
func isKeptOutOfGit(way string) bool {
	role := roleOf(way)
	return role == state || role == variables || tfname.IsDownloaded(filepath.ToSlash(way))
}

func isLockFile(path string) bool { return filepath.Base(path) == marks.Shared.LockFile }

func notFound(path string) error { return &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist} }

// isOnDisk reports whether a folder of the base is one in the working tree too, and not a link or a file by now.
func isOnDisk(working *tree, folder string) bool {
	found, err := working.locate(folder)
	return err == nil && found.mode.IsDir() && found.path == folder
}

func sortedEntries(modes map[string]fs.FileMode) []entry {
	entries := make([]entry, 0, len(modes))
	for _, name := range slices.Sorted(maps.Keys(modes)) {
		entries = append(entries, entry{name, modes[name]})
	}
	return entries
}
