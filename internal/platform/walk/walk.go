// Package walk turns the paths that a user names into the files of a CheckRequest.
package walk

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/tfname"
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
	// IsWithheld is true of a file that named source needs, and that must not be sent.
	IsWithheld bool
	// Err says why the path could not be opened or listed.
	Err error
}

// Rules say which files are wanted.
type Rules struct {
	// Excludes accepts the files and folders to leave out.
	Excludes func(path string) bool
	// Terraform gives the options that hold for a path.
	Terraform func(path string) *pb.TerraformOptions
	// WithholdTerraform leaves out the source, variable files and state that nobody named, since they hold secrets.
	WithholdTerraform bool
}

// Found is the result of a walk.
type Found struct {
	Files    []File
	Excluded []string
	// Withheld is true if WithholdTerraform left anything out.
	Withheld bool
}

type walker struct {
	Rules
	Found
	// positions holds the index of each file; -1 for an excluded one.
	positions map[string]int
	// modules holds the folders whose source has been listed, and aliases how often each real folder has.
	modules map[string]bool
	aliases map[string]int
}

// Find returns each file once: the named ones, the lock file beside any that may be a plan, the inputs in folders,
// and what Terraform source among these needs.
func Find(paths []string, rules Rules) Found {
	w := &walker{Rules: rules, positions: map[string]int{}, modules: map[string]bool{}, aliases: map[string]int{}}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			w.addFolder(path)
		} else {
			w.addNamed(path, err)
		}
	}
	w.addWhatSourceNeeds()
	return w.Found
}

func (w *walker) add(f File) {
	i, seen := w.positions[filepath.Clean(f.Path)]
	switch {
	case seen && i >= 0:
		if !f.Discovered {
			w.Files[i] = f
		}
	case seen:
	case w.Excludes(f.Path):
		w.positions[filepath.Clean(f.Path)], w.Excluded = -1, append(w.Excluded, f.Path)
	default:
		w.positions[filepath.Clean(f.Path)], w.Files = len(w.Files), append(w.Files, f)
	}
}

func (w *walker) addNamed(path string, err error) {
	w.add(File{Path: path, Err: err})
	if err != nil {
		return
	}
	if lock := filepath.Join(filepath.Dir(path), lockFile); !isYAML(path) && isRegular(lock) {
		w.add(File{Path: lock, Discovered: true})
	}
	if tfname.IsSource(Name(path)) {
		for _, companion := range append(filesIn(filepath.Dir(path), isTerraform), w.workspaceState(filepath.Dir(path))) {
			if w.isWanted(companion) {
				w.add(File{Path: companion, Discovered: true, IsWithheld: w.WithholdTerraform})
			}
		}
	}
}

func (w *walker) addFolder(path string) {
	// The separator makes the walk follow a named symbolic link. The function never returns an error.
	root := path + string(filepath.Separator)
	_ = filepath.WalkDir(root, func(found string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			w.add(File{Path: found, Err: err})
		case found == root:
		case entry.IsDir() && slices.Contains(skippedFolders, entry.Name()):
			return filepath.SkipDir
		case entry.IsDir() && w.Excludes(found):
			w.Excluded = append(w.Excluded, found)
			return filepath.SkipDir
		case entry.Type()&fs.ModeSymlink != 0 && !isRegular(found):
			w.add(File{Path: found, Discovered: true, SkipReason: describeLink(found)})
		case isInput(entry.Name()) || isTerraform(entry.Name()):
			w.addDiscovered(found)
		}
		return nil
	})
}

func (w *walker) addDiscovered(path string) {
	switch {
	case !w.isWanted(path):
	case w.WithholdTerraform && (isTerraform(filepath.Base(path)) || isState(path)):
		w.Withheld = true
	default:
		w.add(File{Path: path, Discovered: true})
	}
}

// isWanted is for a file that nobody named.
func (w *walker) isWanted(path string) bool {
	if !isRegular(path) {
		return false
	}
	isState := isState(path)
	if !isState && !isTerraform(filepath.Base(path)) {
		return true
	}
	return w.Terraform(path).GetMode() != pb.TerraformMode_TERRAFORM_MODE_OFF && (!isState || w.isCurrentState(path))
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

// RepositoryRoot returns the nearest folder with a .git, from an absolute folder upwards; "" if there is none.
func RepositoryRoot(folder string) string {
	for child := ""; folder != child; child, folder = folder, filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return folder
		}
	}
	return ""
}
