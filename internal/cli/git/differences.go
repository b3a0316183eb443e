package git

// How the base differs from the working tree.

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/platform/walk"
)

// The modes of a tree's entries that are not those of a file.
const (
	absentMode    = "000000"
	linkMode      = "120000"
	submoduleMode = "160000"
)

// Base says how the merge base of a revision and HEAD differs from the working tree. Its files can be read until the
// context ends or the repository is closed.
func (r *Repository) Base(ctx context.Context, revision string) (*walk.Revision, error) {
	commit, err := r.baseOf(ctx, revision)
	if err != nil {
		return nil, err
	}
	base := &walk.Revision{Top: r.top, Former: map[string]walk.FormerFile{}, Unknown: map[string]error{}}
	if err := r.compare(ctx, commit, "", base); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, r.remedyForMissing(ctx, commit))
	}
	return base, nil
}

// compare adds the differences from a commit to the base. prefix is the way from the base's top to this repository.
func (r *Repository) compare(ctx context.Context, commit, prefix string, base *walk.Revision) error {
	// Unlike `git diff` this never writes the index, and so it also lists files that were only touched.
	changes, err := r.run(ctx, "diff-index", "--raw", "-z", "--no-abbrev", "--no-renames", "--no-ext-diff",
		"--no-textconv", "--ignore-submodules=none", commit, "--")
	if err != nil {
		return err
	}
	fields := strings.Split(changes, "\x00")
	for ; len(fields) >= 2; fields = fields[2:] {
		// Each change is ":MODE MODE ID ID STATUS", with the commit's side first, and then its path.
		header := strings.Fields(strings.TrimPrefix(fields[0], ":"))
		if len(header) != 5 {
			return fmt.Errorf("git diff-index wrote %q, which describes no change", fields[0])
		}
		mode, id, way := header[0], header[2], fields[1]
		switch mode {
		case absentMode:
			base.Added = append(base.Added, path.Join(prefix, way))
		case submoduleMode:
			r.compareSubmodule(ctx, way, id, path.Join(prefix, way), base)
		default:
			read := r.blobReader(ctx, commit, id, way)
			base.Former[path.Join(prefix, way)] = walk.FormerFile{IsLink: mode == linkMode, Read: read}
		}
	}
	untracked, err := r.run(ctx, "ls-files", "-z", "--others", "--exclude-standard", "--full-name", "--", ":/")
	if err != nil {
		return err
	}
	for way := range strings.SplitSeq(untracked, "\x00") {
		if way != "" {
			base.Untracked = append(base.Untracked, path.Join(prefix, way))
		}
	}
	return nil
}

// compareSubmodule adds nothing for one that is not checked out, whose files neither side has.
func (r *Repository) compareSubmodule(ctx context.Context, way, commit, prefix string, base *walk.Revision) {
	if _, err := os.Lstat(filepath.Join(r.top, way, ".git")); err != nil {
		return
	}
	submodule := r.openSubmodule(way)
	if err := submodule.compare(ctx, commit, prefix, base); err != nil {
		base.Unknown[prefix] = fmt.Errorf("the submodule %s can't be compared with its commit %s (%w)\n"+
			"Run `git fetch origin %[2]s` in its folder", prefix, commit, err)
	}
}

func (r *Repository) blobReader(ctx context.Context, commit, id, way string) func(int64) ([]byte, error) {
	return func(most int64) ([]byte, error) {
		data, err := r.objects.read(ctx, id, most)
		if err != nil {
			return nil, fmt.Errorf("%s can't be read as it was: %w\n%s", way, err, r.remedyForMissing(ctx, commit))
		}
		return data, nil
	}
}

// remedyForMissing says what to do if a commit's trees or files can't be read. Git is asked only once.
func (r *Repository) remedyForMissing(ctx context.Context, commit string) string {
	r.askIfPartial.Do(func() {
		_, err := r.run(ctx, "config", "--get-regexp", `^(remote\..*\.promisor|extensions\.partialclone)$`)
		r.isPartial = err == nil
	})
	if r.isPartial {
		return "This is a partial clone. Run `git diff --shortstat " + commit + "`, which fetches what it lacks"
	}
	return "Run `git fsck` to see what is damaged, and `git fetch --refetch` to get it again"
}
