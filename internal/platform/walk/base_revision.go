package walk

// A base that is known by how it differs from the working tree.

import (
	"bytes"
	"errors"
	"io/fs"
	"path/filepath"
)

// Revision says how a commit differs from the working tree. Its paths start at Top, and have forward slashes.
type Revision struct {
	// Top is the repository's folder.
	Top string
	// Former holds the commit's files that the working tree may lack, or have with other content.
	Former map[string]FormerFile
	// Added holds the files and submodules that are tracked, and that the commit lacks.
	Added []string
	// Untracked holds the files and repositories that are neither tracked nor ignored.
	Untracked []string
	// Unknown holds the folders whose former content could not be had, with the cause. It fails only a check that reads
	// a file there.
	Unknown map[string]error
}

// FormerFile is a file or a symbolic link of a commit.
type FormerFile struct {
	IsLink bool
	// Read returns the content or the link's target, or ErrTooLarge past most bytes. It is safe for concurrent use.
	Read func(most int64) ([]byte, error)
}

// RevisionBase returns the working tree as a commit has it. Ignored files stand on both sides, and so do untracked
// state, variable files, lock files and downloaded modules.
func RevisionBase(revision *Revision) *Base {
	working := newTree(newDisk())
	top := working.realPath(revision.Top)
	o := &overlay{
		working:   working,
		former:    map[string]FormerFile{},
		edits:     map[string]map[string]fs.FileMode{},
		untracked: map[string]bool{},
		unknown:   map[string]error{},
	}
	for _, way := range revision.Untracked {
		o.untracked[filepath.Join(top, way)] = true
		if !isKeptOutOfGit(way) && !isLockFile(way) {
			o.set(filepath.Join(top, way), absent)
		}
	}
	for _, way := range revision.Added {
		o.set(filepath.Join(top, way), absent)
	}
	for way, file := range revision.Former {
		o.restore(top, filepath.Join(top, way), file)
	}
	for way, err := range revision.Unknown {
		o.unknown[filepath.Join(top, way)] = err
	}
	return newBase(top, working, o)
}

// absent is the mode of what only the working tree has.
const absent = fs.ModeType

// longestLink is in bytes.
const longestLink = 4096

// overlay is the working tree, with a revision's differences laid over it.
type overlay struct {
	working *tree
	former  map[string]FormerFile
	// edits holds, by folder and then by name, the modes that are not taken from the disk.
	edits     map[string]map[string]fs.FileMode
	untracked map[string]bool
	unknown   map[string]error
}

func (o *overlay) set(path string, mode fs.FileMode) {
	folder := filepath.Dir(path)
	if o.edits[folder] == nil {
		o.edits[folder] = map[string]fs.FileMode{}
	}
	o.edits[folder][filepath.Base(path)] = mode
}

// restore puts back a file, and the folders that lead to it.
func (o *overlay) restore(top, path string, file FormerFile) {
	o.former[path] = file
	if file.IsLink {
		o.set(path, fs.ModeSymlink)
	} else {
		o.set(path, 0)
	}
	for folder := filepath.Dir(path); len(folder) > len(top); folder = filepath.Dir(folder) {
		o.set(folder, fs.ModeDir)
	}
}

func (o *overlay) typeOf(path string) (fs.FileMode, error) {
	folder := filepath.Dir(path)
	mode, isEdited := o.edits[folder][filepath.Base(path)]
	switch {
	case isEdited && mode != absent:
		return mode, nil
	case isEdited || !isOnDisk(o.working, folder):
		return 0, notFound(path)
	default:
		return o.working.store.typeOf(path)
	}
}

func (o *overlay) linkTarget(path string) (string, error) {
	if _, isFormer := o.former[path]; !isFormer {
		return o.working.store.linkTarget(path)
	}
	target, err := o.reader(path)(nil, longestLink)
	return string(target), err
}

func (o *overlay) list(folder string) ([]entry, error) {
	var entries []entry
	var err error
	if isOnDisk(o.working, folder) {
		entries, err = o.working.store.list(folder)
	}
	if len(o.edits[folder]) == 0 {
		return entries, err
	}
	modes := map[string]fs.FileMode{}
	for _, e := range entries {
		modes[e.name] = e.mode
	}
	for name, mode := range o.edits[folder] {
		modes[name] = mode
		if mode == absent {
			delete(modes, name)
		}
	}
	return sortedEntries(modes), err
}

func (o *overlay) isShared(path string) bool {
	_, isFormer := o.former[path]
	return !isFormer && o.whyUnknown(path) == nil
}

func (o *overlay) isUntracked(path string) bool { return o.untracked[path] }

func (o *overlay) whyUnknown(path string) error {
	for folder, err := range o.unknown {
		if isWithin(folder, path) {
			return err
		}
	}
	return nil
}

func (o *overlay) reader(path string) func([]byte, int64) ([]byte, error) {
	return func(current []byte, most int64) ([]byte, error) {
		if err := o.whyUnknown(path); err != nil {
			return nil, &BaseError{err}
		}
		data, err := o.former[path].Read(most)
		if err != nil && !errors.Is(err, ErrTooLarge) {
			return nil, &BaseError{err}
		}
		return withLineEndsOf(current, data), err
	}
}

// withLineEndsOf gives a commit's text the line ends of the working tree's, as a checkout on Windows does.
func withLineEndsOf(current, committed []byte) []byte {
	lineEnds := bytes.Count(current, []byte("\r\n"))
	isConverted := lineEnds > 0 && lineEnds == bytes.Count(current, []byte("\n"))
	if !isConverted || bytes.ContainsAny(committed, "\r\x00") {
		return committed
	}
	return bytes.ReplaceAll(committed, []byte("\n"), []byte("\r\n"))
}
