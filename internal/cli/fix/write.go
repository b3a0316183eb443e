package fix

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

var (
	errChanged    = errors.New("it has changed since it was read")
	errNotRegular = errors.New("it is not a regular file")
	errLinked     = errors.New("links lead to it from places that need different edits")
)

// resolveLinks sets each file's target. One that is an input under several names is edited only if all of them agree.
func resolveLinks(files []*editedFile, inputs []*pb.InputFile, paths map[string]string) {
	targets, names := map[string]string{}, map[string][]string{}
	for _, input := range inputs {
		absolute, _ := filepath.Abs(paths[input.GetName()]) // without a working folder, the next call fails too
		if target, err := filepath.EvalSymlinks(absolute); err == nil && input.GetData() != nil {
			targets[input.GetName()], names[target] = target, append(names[target], input.GetName())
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

// write replaces the file in one step, so that a failure leaves it as it was.
func (f *editedFile) write() error {
	info, err := os.Stat(f.target)
	if err != nil {
		return withoutPath(err)
	}
	if !info.Mode().IsRegular() {
		return errNotRegular
	}
	switch now, err := os.ReadFile(f.target); {
	case err != nil:
		return withoutPath(err)
	case bytes.Equal(now, f.after): // it was written under another name
		return nil
	case !bytes.Equal(now, f.before):
		return errChanged
	}
	if err := atomicwriter.WriteFile(f.target, f.after, info.Mode()); err != nil {
		return withoutPath(err)
	}
	restoreOwner(f.target, info)
	return nil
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
