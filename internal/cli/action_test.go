//go:build unix

package cli_test

import (
	"strings"
	"testing"
)

func TestTheActionJudgesOnlyThePullRequest(t *testing.T) {
	for _, c := range []struct{ name, event, branch, prepare string }{
		{"shallow clone of the merge commit", "pull_request", "merged", ":"},
		{"shallow clone of the head", "pull_request_target", "proposal", ":"},
		{"commit on top of the merge commit", "pull_request", "merged", "git commit -q --allow-empty -m Format"},
		{"merge group", "merge_group", "merged", ":"},
		{
			"full clone that can't fetch", "pull_request", "proposal",
			"git fetch -q --unshallow origin && git remote set-url origin ./nowhere",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			r := newRunner(t)
			r.checkOut(c.branch)
			r.must(c.prepare)
			code, output := r.runAction(c.event, nil)
			r.expect(code, output, 1, "::error file=shop/main.tf,line=2")
			r.requireOnlyTheProposal(output)
			summary := r.must(`cat "$GITHUB_STEP_SUMMARY"`)
			r.requireOnlyTheProposal(summary)
			if !strings.HasPrefix(summary, "**Plumbline: FAIL**: 1 cluster replaced;") {
				t.Errorf("the summary is:\n%s", summary)
			}
		})
	}
}

func TestTheActionNeverPassesWithoutItsBase(t *testing.T) {
	for _, c := range []struct{ name, event, branch, prepare, advice string }{
		{"target branch checked out", "pull_request_target", "main", ":", "does not hold the pull request"},
		{"fetch fails", "pull_request", "merged", "git remote set-url origin ./nowhere", "fetch-depth: 0"},
		{"no clone", "pull_request", "merged", "rm -rf .git", "Run actions/checkout first"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			r := newRunner(t)
			r.checkOut(c.branch)
			r.must(c.prepare)
			code, output := r.runAction(c.event, nil)
			r.expect(code, output, 3, c.advice)
			code, report := r.shell(`cat "$RUNNER_TEMP/plumbline.md"`)
			r.expect(code, report, 0, "**Plumbline: INCOMPLETE**")
		})
	}
}

func TestTheActionsBaseCanBeNamed(t *testing.T) {
	t.Parallel()
	r := newRunner(t)
	r.checkOut("merged")
	for _, c := range []struct {
		event  string
		inputs map[string]string
		code   int
		text   string
	}{
		{"push", nil, 0, "changes were not judged"},
		{"push", map[string]string{"base": strings.Repeat("0", 40)}, 0, "changes were not judged"},
		{"push", map[string]string{"base": r.commitOf("fork")}, 1, "2 clusters replaced"},
		{"pull_request", map[string]string{"base": "none"}, 0, "changes were not judged"},
		{"pull_request", map[string]string{"arguments": "--base\nHEAD"}, 0, "0 of 2 Terraform roots changed."},
	} {
		code, output := r.runAction(c.event, c.inputs)
		r.expect(code, output, c.code, c.text)
	}
}

func TestTheActionPassesItsInputsAsWords(t *testing.T) {
	t.Parallel()
	r := newRunner(t)
	r.must(`echo 'nodeTerminationHandler: {enableScheduledEventDraining: false}' > 'a $b.yaml'`)
	for _, c := range []struct {
		command, format string
		code            int
		text            string
	}{
		{"check", "", 1, "::error file=a $b.yaml,line=1"},
		{"", "junit", 1, "<testsuites"},
		{"upgrade", "", 0, "kOps 1.28.4 → "},
	} {
		code, output := r.runAction("push", map[string]string{
			"command": c.command, "format": c.format, "summary": "false",
			"paths": "a $b.yaml\n", "arguments": "--kops-version=1.28.4",
		})
		r.expect(code, output, c.code, c.text)
	}
	r.must(`test ! -e "$GITHUB_STEP_SUMMARY"`)
}
