// Package walk turns the paths that a user names into the files of a CheckRequest.
package walk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

const (
	lockFile = ".terraform.lock.hcl"
	// ConfigFile is the name of Plumbline's own settings, which are no input.
	ConfigFile = ".plumbline.yaml"
)

var skippedFolders = []string{".git", ".terraform", ".terragrunt-cache", "node_modules"}

// File is a file to check.
type File struct {
	Path string
	// Discovered is true unless the user named the file.
	Discovered bool
	// SkipReason says why a path that was met is not read.
	SkipReason string
	// Err says why the path could not be opened or listed.
	Err error
}

// Find returns each file once: the named ones, the lock file beside any that may be a plan, and the
// YAML, JSON and lock files in folders. It does not descend into a folder that excluded accepts.
func Find(paths []string, excluded func(path string) bool) (files []File, left []string) {
	positions := map[string]int{}
	add := func(f File) {
		i, seen := positions[filepath.Clean(f.Path)]
		switch {
		case seen && i >= 0:
			if !f.Discovered {
				files[i] = f
			}
		case seen:
		case excluded(f.Path):
			positions[filepath.Clean(f.Path)], left = -1, append(left, f.Path)
		default:
			positions[filepath.Clean(f.Path)], files = len(files), append(files, f)
		}
	}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil || !info.IsDir() {
			add(File{Path: path, Err: err})
			if lock := filepath.Join(filepath.Dir(path), lockFile); err == nil && !isYAML(path) && isRegular(lock) {
				add(File{Path: lock, Discovered: true})
			}
			continue
		}
		// The separator makes the walk follow a named symbolic link. The function never returns an error.
		root := path + string(filepath.Separator)
		_ = filepath.WalkDir(root, func(found string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				add(File{Path: found, Err: err})
			case found == root:
			case entry.IsDir() && slices.Contains(skippedFolders, entry.Name()):
				return filepath.SkipDir
			case entry.IsDir() && excluded(found):
				left = append(left, found)
				return filepath.SkipDir
			case isInput(entry.Name()) && (entry.Type().IsRegular() || isRegular(found)):
				add(File{Path: found, Discovered: true})
			case entry.Type()&fs.ModeSymlink != 0 && !isRegular(found):
				add(File{Path: found, Discovered: true, SkipReason: describeLink(found)})
			}
			return nil
		})
	}
	return files, left
}

// describeLink says why a symbolic link is not followed. One to a folder could lead in a circle, or out of the repository.
func describeLink(path string) string {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return "a symbolic link that leads nowhere"
	case info.IsDir():
		return "a symbolic link to a folder; name it to have it checked"
	default:
		return "a symbolic link to something that is not a file"
	}
}

func isYAML(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".yaml" || extension == ".yml"
}

func isInput(name string) bool {
	return name != ConfigFile && (name == lockFile || isYAML(name) || strings.EqualFold(filepath.Ext(name), ".json"))
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// Name is a path as it stands in requests and findings.
func Name(path string) string { return strings.ToValidUTF8(filepath.ToSlash(path), "\ufffd") }

// ErrTooLarge is the error for content past the size that the caller allows.
var ErrTooLarge = errors.New("the file is too large")

// Read returns the file as an input, unless it is larger than most.
func (f File) Read(most int64) (*pb.InputFile, error) {
	if f.Err != nil {
		return nil, f.Err
	}
	if f.SkipReason != "" {
		// As discovered, it is skipped even by a server that does not know the reason's field.
		return &pb.InputFile{Name: Name(f.Path), Content: &pb.InputFile_SkipReason{SkipReason: f.SkipReason}, Discovered: true}, nil
	}
	opened, err := os.Open(f.Path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = opened.Close() }() // nothing was written
	data, err := ReadAll(opened, most)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	return &pb.InputFile{Name: Name(f.Path), Content: &pb.InputFile_Data{Data: data}, Discovered: f.Discovered}, nil
}

// ReadAll reads a file or a pipe to its end, unless that is more than most bytes away.
func ReadAll(r io.Reader, most int64) ([]byte, error) {
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
			if info.Size() > most {
				return nil, ErrTooLarge
			}
			// In one piece: a plan is too large to grow a buffer for.
			data := make([]byte, info.Size())
			n, err := io.ReadFull(file, data)
			if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
				err = nil // standard input may have been read from already
			}
			return data[:n], err
		}
	}
	data, err := io.ReadAll(io.LimitReader(r, most+1))
	if int64(len(data)) > most {
		return nil, ErrTooLarge
	}
	return data, err
}

// RepositoryRoot returns the nearest folder with a .git, from an absolute folder upwards; "" if there is none.
func RepositoryRoot(folder string) string {
	for child := ""; folder != child; child, folder = folder, filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return folder
		}
	}
	return ""
}
