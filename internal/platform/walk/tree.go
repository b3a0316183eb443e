package walk

// The files of one side of a change, with symbolic links followed within that side.

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
)

const separator = string(filepath.Separator)

// entry is a name in a folder, with the type bits of its mode.
type entry struct {
	name string
	mode fs.FileMode
}

// store holds files. Its paths are absolute, and have no symbolic link before their last name.
type store interface {
	// typeOf does not follow a link.
	typeOf(path string) (fs.FileMode, error)
	linkTarget(path string) (string, error)
	// list is in name order.
	list(folder string) ([]entry, error)
}

// disk is the store of the working tree. It remembers its answers, so that the walk of a base repeats no system call.
type disk struct {
	types    map[string]fs.FileMode
	listings map[string][]entry
}

func newDisk() *disk { return &disk{types: map[string]fs.FileMode{}, listings: map[string][]entry{}} }

func (d *disk) typeOf(path string) (fs.FileMode, error) {
	if mode, isKnown := d.types[path]; isKnown {
		return mode, nil
	}
	if d.lacks(path) {
		return 0, notFound(path)
	}
	info, err := os.Lstat(path)
	if err != nil {
		return 0, err
	}
	d.types[path] = info.Mode().Type()
	return info.Mode().Type(), nil
}

// lacks reports whether a listing shows that one of Terraform's own files is not there. Every root is asked for these.
// A name of the user's may be found under another spelling, so only the system can tell.
func (d *disk) lacks(path string) bool {
	const mostEntries = 100 // past these, to ask is quicker
	folder, name := filepath.Split(path)
	entries, isKnown := d.listings[strings.TrimSuffix(folder, separator)]
	isOwnName := strings.HasPrefix(name, ".terraform") || name == tfname.DefaultState
	isNamesake := func(e entry) bool { return strings.EqualFold(e.name, name) }
	return isKnown && isOwnName && len(entries) <= mostEntries && !slices.ContainsFunc(entries, isNamesake)
}

func (*disk) linkTarget(path string) (string, error) { return os.Readlink(path) }

func (d *disk) list(folder string) ([]entry, error) {
	if entries, isKnown := d.listings[folder]; isKnown {
		return entries, nil
	}
	found, err := os.ReadDir(folder)
	entries := make([]entry, len(found))
	for i, e := range found {
		entries[i] = entry{e.Name(), e.Type()}
		d.types[child(folder, e.Name())] = e.Type()
	}
	if err == nil {
		d.listings[folder] = entries
	}
	return entries, err
}

// place is where a path leads once symbolic links are followed.
type place struct {
	path string
	mode fs.FileMode
}

// tree looks up paths as a user writes them. It is not safe for concurrent use.
type tree struct {
	store store
	// workingFolder is absolute, and has no symbolic link.
	workingFolder string
	// places holds those of the paths that were looked up, and of the folders on their way.
	places map[string]place
	// failure is a BaseError that was met on the way to a file, which then seemed not to be there.
	failure error
}

func newTree(files store) *tree {
	workingFolder, _ := os.Getwd() // without one, no relative path is found
	if resolved, err := filepath.EvalSymlinks(workingFolder); err == nil {
		workingFolder = resolved
	}
	return &tree{store: files, workingFolder: workingFolder, places: map[string]place{}}
}

// mostLinks is as many as Linux follows for one path.
const mostLinks = 40

var errTooManyLinks = errors.New("too many levels of symbolic links")

// locate returns where a path leads.
func (t *tree) locate(path string) (place, error) {
	if known, isKnown := t.places[path]; isKnown {
		return known, nil
	}
	absolute := path
	if !filepath.IsAbs(path) {
		absolute = t.workingFolder + separator + path // Join would undo a link before a ".."
	}
	links := 0
	found, err := t.resolve(filepath.FromSlash(absolute), &links)
	if err == nil {
		t.places[path] = found
	}
	return found, err
}

// resolve takes an absolute path, and counts the links that it follows.
func (t *tree) resolve(path string, links *int) (place, error) {
	path = strings.TrimRight(path, separator)
	if path == filepath.VolumeName(path) {
		return place{path + separator, fs.ModeDir}, nil
	}
	if known, isKnown := t.places[path]; isKnown {
		return known, nil
	}
	folder, name := filepath.Split(path)
	parent, err := t.resolve(folder, links)
	if err != nil {
		return place{}, err
	}
	found, err := t.step(parent.path, name, links)
	if err == nil && found.mode.IsDir() {
		t.places[path] = found
	}
	return found, err
}

// step returns where a name in a folder leads.
func (t *tree) step(folder, name string, links *int) (place, error) {
	path := child(folder, name)
	mode, err := t.store.typeOf(path)
	if err != nil {
		return place{}, err
	}
	if mode&fs.ModeSymlink == 0 {
		return place{path, mode}, nil
	}
	*links++
	if *links > mostLinks {
		return place{}, &fs.PathError{Op: "open", Path: path, Err: errTooManyLinks}
	}
	target, err := t.store.linkTarget(path)
	if isOfBase(err) {
		t.failure = err
	}
	if err != nil {
		return place{}, err
	}
	if !filepath.IsAbs(target) {
		target = folder + separator + target
	}
	return t.resolve(filepath.FromSlash(target), links)
}

// realPath returns an absolute path without symbolic links; "" if there is none.
func (t *tree) realPath(path string) string {
	found, _ := t.locate(path)
	return found.path
}

// absolute follows no link in the path.
func (t *tree) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(t.workingFolder, path)
}

func (t *tree) isRegular(path string) bool {
	found, err := t.locate(path)
	return err == nil && found.mode.IsRegular()
}

func (t *tree) isFolder(path string) bool {
	found, err := t.locate(path)
	return err == nil && found.mode.IsDir()
}

// list returns the entries of a folder, in name order.
func (t *tree) list(folder string) ([]entry, error) {
	found, err := t.locate(folder)
	if err != nil {
		return nil, err
	}
	return t.store.list(found.path)
}

// pathsIn returns the paths in a folder, in name order.
func (t *tree) pathsIn(folder string) []string {
	entries, _ := t.list(folder) // Check reports a module that is missing from its files
	paths := make([]string, len(entries))
	for i, e := range entries {
		paths[i] = filepath.Join(folder, e.name)
	}
	return paths
}

// child is filepath.Join for a clean folder and one name, without the cost of cleaning the folder again.
func child(folder, name string) string {
	if name == "." || name == ".." || folder == "." || strings.HasSuffix(folder, separator) {
		return filepath.Join(folder, name)
	}
	return folder + separator + name
}

// below returns the way from a folder to a path, and whether the path is the folder or lies in it. Both are clean.
func below(folder, path string) (string, bool) {
	if path == folder {
		return ".", true
	}
	return strings.CutPrefix(path, strings.TrimSuffix(folder, separator)+separator)
}

func isWithin(folder, path string) bool {
	_, isBelow := below(folder, path)
	return isBelow
}
