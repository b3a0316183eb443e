package fix

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

var (
	errChanged    = errors.New("it has changed since it was read")
	errNotRegular = errors.New("it is not a regular file")
	errReadOnly   = errors.New("it is read-only")
	errOwner      = errors.New("a new copy of it could not be given to its owner and group; run --fix as its owner")
	errLinked     = errors.New("links lead to it from places that need different edits")
)

// resolveLinks sets each file's target. One that is an input under several names is edited only if all of them agree.
func resolveLinks(files []*editedFile, inputs []*pb.InputFile, paths map[string]string) {
	targets := map[string]string{}
	names := map[string][]string{}
	for _, input := range inputs {
		absolute, _ := filepath.Abs(paths[input.GetName()]) // without a working folder, the next call fails too
		if target, err := filepath.EvalSymlinks(absolute); err == nil && input.GetData() != nil {
			targets[input.GetName()] = target
			names[target] = append(names[target], input.GetName())
		}
	}
	after := map[string][]byte{}
	for _, f := range files {
		after[f.File] = f.after
	}
	for _, f := range files {
		f.target = targets[f.File]
		if f.target == "" {
			f.Err = errNotRegular
		}
		for _, name := range names[f.target] {
			if f.Err == nil && !bytes.Equal(after[name], f.after) {
				f.Err = errLinked
			}
		}
	}
}

// write puts the edited text in the file's place, unless the file is no longer what was checked.
func (f *editedFile) write() error {
	info, err := os.Stat(f.target)
	if err != nil {
		return withoutPath(err)
	}
	if !info.Mode().IsRegular() {
		return errNotRegular
	}
	const ownerMayWrite = 0o200
	if info.Mode()&ownerMayWrite == 0 {
		return errReadOnly
	}
	now, err := os.ReadFile(f.target)
	switch {
	case err != nil:
		return withoutPath(err)
	case bytes.Equal(now, f.after): // it was written under another name
		return nil
	case !bytes.Equal(now, f.before):
		return errChanged
	default:
		return withoutPath(replace(f.target, f.after, info))
	}
}

// replace swaps a file for a new one in one step, so that a failure leaves it as it was.
// The libraries for this either don't build on Windows or can't set the owner before the swap.
func replace(path string, data []byte, original fs.FileInfo) error {
	temporary, err := os.CreateTemp(filepath.Dir(path), ".plumbline-*.tmp")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temporary.Name()) }() // after the rename there is nothing to remove
	fillErr := fill(temporary, data, original)
	closeErr := temporary.Close()
	if err := cmp.Or(fillErr, closeErr); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), path)
}

// fill gives a new file its content, and the owner and mode of the original.
func fill(file *os.File, data []byte, original fs.FileInfo) error {
	if _, err := file.Write(data); err != nil {
		return err
	}
	if err := copyOwner(file, original); err != nil {
		return errOwner
	}
	if err := file.Chmod(original.Mode()); err != nil { // after the owner, since a new owner clears setuid and setgid
		return err
	}
	return file.Sync()
}

// withoutPath drops the name of a temporary file, which would tell the user nothing.
func withoutPath(err error) error {
	if pathErr, isPathErr := errors.AsType[*fs.PathError](err); isPathErr {
		return pathErr.Err
	}
	if linkErr, isLinkErr := errors.AsType[*os.LinkError](err); isLinkErr {
		return linkErr.Err
	}
	return err
}
