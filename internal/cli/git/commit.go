package git

// Which commit is the base.

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var fullCommitID = regexp.MustCompile(`^([0-9a-fA-F]{40}|[0-9a-fA-F]{64})$`)

// baseOf returns the merge base of a revision and HEAD; or the empty tree, for HEAD before the first commit.
func (r *Repository) baseOf(ctx context.Context, revision string) (string, error) {
	// No name of a commit begins so. Git would take the one for an option, and the other for a negation.
	if strings.HasPrefix(revision, "-") || strings.HasPrefix(revision, "^") {
		return "", r.unknownRevision(ctx, revision, nil)
	}
	commit, err := r.run(ctx, "rev-parse", "--verify", revision+"^{commit}")
	switch {
	case err != nil && revision == "HEAD" && r.isUnborn(ctx):
		return r.run(ctx, "hash-object", "-t", "tree", "--stdin")
	case err != nil:
		return "", r.unknownRevision(ctx, revision, err)
	}
	base, err := r.run(ctx, "merge-base", commit, "HEAD")
	switch {
	case err == nil:
		return base, nil
	case !isNo(err):
		return "", fmt.Errorf("%w\n`git log HEAD` must work in this folder", err)
	case r.isShallow && fullCommitID.MatchString(revision):
		return commit, nil
	case r.isShallow:
		return "", fmt.Errorf("this shallow clone has no merge base of %s and HEAD\n"+
			"Run `git fetch --unshallow`, or give the base's full commit id", revision)
	default:
		return "", fmt.Errorf("%s and HEAD have no commit in common\n"+
			"Name the branch that this one was made from, after `git fetch` if it is missing", revision)
	}
}

// isUnborn reports whether HEAD names a branch that has no commit yet. A damaged branch is not that.
func (r *Repository) isUnborn(ctx context.Context) bool {
	if _, err := r.run(ctx, "symbolic-ref", "--quiet", "HEAD"); err != nil {
		return false
	}
	_, err := r.run(ctx, "rev-parse", "--verify", "--quiet", "HEAD")
	return isNo(err)
}

// unknownRevision takes git's own words as the cause; nil if it was not asked.
func (r *Repository) unknownRevision(ctx context.Context, revision string, cause error) error {
	if cause == nil {
		return fmt.Errorf("%q is not the name of a commit\nName a branch or a commit, after `git fetch` if it is missing",
			revision)
	}
	return fmt.Errorf("this repository has no commit %s (%w)\nIf the name is right, run `%s`",
		revision, cause, r.fetchCommand(ctx, revision))
}

// fetchCommand returns the command that brings a missing revision, with the history that leads to it.
func (r *Repository) fetchCommand(ctx context.Context, revision string) string {
	output, _ := r.run(ctx, "remote") // without the list, the advice is for the usual name
	remotes := strings.Fields(output)
	remote := "origin"
	if len(remotes) > 0 && !slices.Contains(remotes, remote) {
		remote = remotes[0]
	}
	if fullCommitID.MatchString(revision) {
		if r.isShallow {
			return "git fetch --depth=1 " + remote + " " + revision
		}
		return "git fetch " + remote + " " + revision
	}
	fetch := "git fetch "
	if r.isShallow {
		fetch += "--unshallow "
	}
	prefix, branch, hasPrefix := strings.Cut(revision, "/")
	switch {
	case strings.ContainsAny(revision, "~^@: ") || revision == "HEAD":
		return fetch + remote
	case hasPrefix && (prefix == remote || slices.Contains(remotes, prefix)):
		return fetch + prefix + " " + branch + ":refs/remotes/" + revision
	default:
		return fetch + remote + " " + revision + ":" + revision
	}
}
