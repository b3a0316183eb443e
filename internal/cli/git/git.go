// Package git reads the base of a change from a repository. It needs only the git program, changes nothing in the
// repository, and fetches nothing.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/plumbline-k8s/plumbline/internal/platform/walk"
)

// ErrNoRepository is the error for a working folder that lies in no working tree.
var ErrNoRepository = errors.New("the working folder is in no Git repository")

// Repository is a working tree and its history.
type Repository struct {
	top string
	// folder is where git runs, and env its environment.
	folder    string
	env       []string
	isShallow bool
	// isPartial is known once askIfPartial is done.
	isPartial    bool
	askIfPartial sync.Once
	objects      *objectReader
	// submodules are those that have been opened.
	submodules []*Repository
}

// readOnly keeps git from writing and from fetching, and its messages in the language in which they are recognised.
var readOnly = []string{
	"GIT_OPTIONAL_LOCKS=0",
	"GIT_NO_LAZY_FETCH=1",
	"GIT_ALLOW_PROTOCOL=none", // for a git that is older than GIT_NO_LAZY_FETCH
	"GIT_LITERAL_PATHSPECS=0",
	"GIT_FLUSH=1",
	"LC_ALL=C",
}

// Open finds the repository of the working folder. The caller closes it.
func Open(ctx context.Context) (*Repository, error) {
	r := &Repository{env: append(os.Environ(), readOnly...)}
	workingFolder, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	nearestTop := walk.RepositoryRoot(workingFolder)
	// A hook may have GIT_DIR alone, with which git takes any folder that it runs in for the top.
	if os.Getenv("GIT_DIR") != "" && os.Getenv("GIT_WORK_TREE") == "" {
		r.folder = nearestTop
	}
	output, err := r.run(ctx, "rev-parse", "--is-shallow-repository", "--show-toplevel")
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("the git program is not on the PATH\nInstall Git, or give the base with --base-dir")
	case says(err, "not a git repository (or any"), says(err, "must be run in a work tree"):
		return nil, ErrNoRepository
	case err != nil:
		return nil, fmt.Errorf("%w\n`git status` must work in this folder", err)
	}
	shallow, top, _ := strings.Cut(output, "\n")
	r.isShallow = shallow == "true"
	r.top = filepath.FromSlash(top)
	r.objects = &objectReader{repository: r}
	return r, nil
}

// openSubmodule takes the way from the top to a submodule that is checked out.
func (r *Repository) openSubmodule(way string) *Repository {
	isOfOuterRepository := func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"}, name)
	}
	top := filepath.Join(r.top, way)
	submodule := &Repository{top: top, folder: top, env: slices.DeleteFunc(slices.Clone(r.env), isOfOuterRepository)}
	submodule.objects = &objectReader{repository: submodule}
	r.submodules = append(r.submodules, submodule)
	return submodule
}

// Close ends the processes that read files.
func (r *Repository) Close() {
	r.objects.close()
	for _, submodule := range r.submodules {
		submodule.Close()
	}
}

func (r *Repository) command(ctx context.Context, args ...string) *exec.Cmd {
	// A file system monitor is a program of the repository's choice, and may write there.
	command := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor="}, args...)...)
	command.Dir = r.folder
	command.Env = r.env
	return command
}

// run returns git's output without the last line break.
func (r *Repository) run(ctx context.Context, args ...string) (string, error) {
	var stderr bytes.Buffer
	command := r.command(ctx, args...)
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		return "", &failure{subcommand: args[0], message: strings.TrimSpace(stderr.String()), err: err}
	}
	return strings.TrimSuffix(string(output), "\n"), nil
}

// failure is a run of git that did not succeed.
type failure struct {
	subcommand string
	// message is what git wrote to standard error.
	message string
	err     error
}

func (f *failure) Error() string {
	if f.message == "" {
		return fmt.Sprintf("git %s: %v", f.subcommand, f.err)
	}
	return fmt.Sprintf("git %s: %s", f.subcommand, f.message)
}

func (f *failure) Unwrap() error { return f.err }

// says reports whether git failed with a message that has some text.
func says(err error, text string) bool {
	failed, isFailure := errors.AsType[*failure](err)
	return isFailure && strings.Contains(failed.message, text)
}

// isNo reports whether git answered a question with "no", which it does by exit code 1.
func isNo(err error) bool {
	exit, hasExited := errors.AsType[*exec.ExitError](err)
	return hasExited && exit.ExitCode() == 1 && !says(err, "error:") && !says(err, "fatal:")
}
