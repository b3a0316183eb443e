//go:build unix

package cli_test

// Runs the commands of the recipes in docs/pull-requests.md.

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// recipe returns the first code block under a heading.
func recipe(t *testing.T, heading string) string {
	_, section, _ := strings.Cut(string(testkit.Read(t, "docs", "pull-requests.md")), "# "+heading+"\n")
	match := regexp.MustCompile("(?ms)^```[a-z]+\n(.*?)^```").FindStringSubmatch(section)
	if match == nil {
		t.Fatalf("the page has no recipe under %q", heading)
	}
	return match[1]
}

// mockGH keeps one pull request's comments in a file, and takes the three calls of `gh api` that the recipe makes.
const mockGH = `#!/usr/bin/env bash
set -eu
comments=$RUNNER_TEMP/comments.json
file=${*: -1}
change() { jq --rawfile body "${file#body=@}" "$1" "$comments" > "$comments.new" && mv "$comments.new" "$comments"; }
case "$*" in
"api --paginate repos/shop/infra/issues/7/comments --jq "*) jq "$5" "$comments" ;;
"api --silent repos/shop/infra/issues/7/comments --field body=@"*)
  change '. + [{id: (length + 1), user: {login: "github-actions[bot]"}, body: $body}]' ;;
"api --silent --method PATCH repos/shop/infra/issues/comments/"*) change ".[${5##*/} - 1].body = \$body" ;;
*) echo "gh: unexpected call: $*" >&2; exit 1 ;;
esac
`

func TestRecipeForGitHubKeepsOneComment(t *testing.T) {
	t.Parallel()
	requireProgram(t, "jq")
	var workflow struct {
		Jobs map[string]struct{ Steps []workflowStep }
	}
	testkit.Must(t, yaml.Load([]byte(recipe(t, "GitHub")), &workflow))
	steps := workflow.Jobs["check"].Steps

	r := newRunner(t)
	r.checkOut("merged")
	testkit.Must(t, os.WriteFile(filepath.Join(r.temp, "gh"), []byte(mockGH), 0o700))
	r.env = append(r.env, "PATH="+r.temp+":"+os.Getenv("PATH"), "GITHUB_REPOSITORY=shop/infra")
	r.contexts["github.event.pull_request.number"] = "7"
	r.must(`echo '[{"id": 1, "user": {"login": "someone"}, "body": "mine <!-- plumbline-check -->"},
		{"id": 2, "user": {"login": "github-actions[bot]"}, "body": "a plan"}]' > "$RUNNER_TEMP/comments.json"`)

	for _, c := range []struct{ prepare, verdict string }{
		{":", "FAIL"},
		{"git remote set-url origin ./nowhere && mv .git ../away", "INCOMPLETE"},
		{"mv ../away .git && git checkout -q " + r.commitOf("main") + " -- shop", "PASS"},
	} {
		r.must(c.prepare)
		r.runAction("pull_request", steps[1].With)
		code, output := r.runStep(steps[2])
		r.expect(code, output, 0, "")
		got := r.must(`jq -r 'map(.body | split(": ")[:2] | join(": ")) | join("; ")' "$RUNNER_TEMP/comments.json"`)
		if want := "mine <!-- plumbline-check -->; a plan; **Plumbline: " + c.verdict + "**"; got != want {
			t.Errorf("the comments are %q, want %q", got, want)
		}
	}
}

func TestRecipeForGitLabWritesItsReport(t *testing.T) {
	var jobs map[string]struct {
		Script    []string
		Artifacts struct{ Reports struct{ Codequality string } }
	}
	testkit.Must(t, yaml.Load([]byte(recipe(t, "GitLab")), &jobs))
	job := jobs["plumbline"]
	for _, branch := range []string{"proposal", "merged"} {
		t.Run(branch, func(t *testing.T) {
			t.Parallel()
			r := newRunner(t)
			r.checkOut(branch)
			r.env = append(r.env, "CI_MERGE_REQUEST_DIFF_BASE_SHA="+r.commitOf("fork"))
			if branch == "merged" {
				r.env = append(r.env, "CI_MERGE_REQUEST_TARGET_BRANCH_SHA="+r.commitOf("main"))
			}
			code, output := r.shell(strings.Join(job.Script, "\n"))
			r.expect(code, output, 1, "1 cluster replaced")
			r.requireOnlyTheProposal(r.must("cat " + job.Artifacts.Reports.Codequality))
		})
	}
}

// planOf is a plan with one action on a cluster whose name holds the word that Atlantis looks for.
func planOf(action, after string) string {
	return `{"format_version": "1.2", "terraform_version": "1.15.5", "planned_values": {}, "resource_changes": [{
		"address": "aws_eks_cluster.failover", "mode": "managed", "type": "aws_eks_cluster", "name": "failover",
		"change": {"actions": ["` + action + `"], "before": {"name": "failover"}, "after": ` + after + `}}]}`
}

func TestRecipeForAtlantisSaysFailExactlyIfItFails(t *testing.T) {
	t.Parallel()
	var settings struct {
		Workflows map[string]struct {
			PolicyCheck struct{ Steps []any } `yaml:"policy_check"`
		}
	}
	testkit.Must(t, yaml.Load([]byte(recipe(t, "Atlantis")), &settings))
	script := settings.Workflows["plumbline"].PolicyCheck.Steps[1].(map[string]any)["run"].(string)
	for _, c := range []struct {
		plan  string
		fails bool
		text  string
	}{
		{planOf("delete", "null"), true, "1 cluster deleted"},
		{planOf("no-op", `{"name": "failover"}`), false, "PASS"},
		{`{"format_version": "1.2", "resource_ch`, true, "INCOMPLETE"},
	} {
		showFile := testkit.WriteFile(t, "failover-default.json", c.plan)
		code, output := newRunner(t).shell(`sh -c "$SCRIPT"`, "SCRIPT="+script, "SHOWFILE="+showFile)
		saysFail := strings.Contains(strings.ToLower(output), "fail")
		if saysFail != c.fails || (code != 0) != c.fails || !strings.Contains(output, c.text) {
			t.Errorf("want %q, but it exits %d with:\n%s", c.text, code, output)
		}
	}
}

func TestRecipeForHCPTerraformFollowsTheRedirect(t *testing.T) {
	t.Parallel()
	requireProgram(t, "curl")
	api := http.NewServeMux()
	api.HandleFunc("GET /api/v2/runs/run-1/plan/json-output", func(w http.ResponseWriter, req *http.Request) {
		if req.Header.Get("Authorization") != "Bearer admin" {
			http.NotFound(w, req)
			return
		}
		http.Redirect(w, req, "/archive", http.StatusTemporaryRedirect)
	})
	api.HandleFunc("GET /api/v2/runs/run-unfinished/plan/json-output", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusNoContent)
	})
	api.HandleFunc("GET /archive", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(planOf("delete", "null")))
	})
	server := httptest.NewServer(api)
	defer server.Close()

	for _, c := range []struct {
		token, run string
		code       int
		text       string
	}{
		{"admin", "run-1", 1, "1 cluster deleted"},
		{"reader", "run-1", 3, "404"},
		{"admin", "run-unfinished", 3, "INCOMPLETE"},
	} {
		r := newRunner(t)
		code, output := r.shell(recipe(t, "HCP Terraform"), "TFE_ADDRESS="+server.URL, "TFE_TOKEN="+c.token, "RUN_ID="+c.run)
		r.expect(code, output, c.code, c.text)
	}
}

func TestTheHooksCommandJudgesWhatIsNotCommitted(t *testing.T) {
	t.Parallel()
	var hooks []struct {
		Entry     string
		AlwaysRun bool `yaml:"always_run"`
	}
	testkit.Must(t, yaml.Load(testkit.Read(t, ".pre-commit-hooks.yaml"), &hooks))
	if !hooks[0].AlwaysRun {
		t.Error("pre-commit would skip the hook for a commit that only deletes files")
	}
	r := newRunner(t)
	r.must("git init -q -b main .")
	for _, c := range []struct {
		prepare string
		code    int
		text    string
	}{
		{"echo Hello > README.md", 0, "PASS"},
		{`echo 'resource "aws_eks_cluster" "this" { name = "shop" }' > main.tf && git add -A`, 0, "PASS"},
		{"git commit -qm Begin && git rm -q main.tf", 1, "1 cluster deleted"},
	} {
		r.must(c.prepare)
		code, output := r.shell(hooks[0].Entry)
		r.expect(code, output, c.code, c.text)
	}
}
