//go:build unix

package cli_test

// A stand-in for a CI runner: a repository with a pull request, shallow clones of it, and a shell.

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// originScript makes a pull request that renames the cluster "shop", in the first of its two commits. Meanwhile main
// renames "maps", which no run may blame on the pull request.
const originScript = `
cluster() {
  mkdir -p "$1"
  printf 'resource "aws_eks_cluster" "this" {\n  name = "%s"\n}\n' "$2" > "$1/main.tf"
  git add -A
  git commit -qm "Name $1 $2"
}
git init -q -b main .
git config uploadpack.allowAnySHA1InWant true
cluster shop shop
cluster maps maps
git tag fork
git checkout -qb proposal
cluster shop store
git commit -q --allow-empty -m Retry
git checkout -q main
cluster maps atlas
git checkout -qb merged
git merge -q --no-ff -m Merge proposal
`

// runner is one job's machine.
type runner struct {
	*testing.T
	origin, workspace, temp string
	env                     []string
	// contexts holds the value of each expression in a workflow, such as "inputs.paths".
	contexts map[string]string
}

func newRunner(t *testing.T) *runner {
	for _, program := range []string{"bash", "git"} {
		requireProgram(t, program)
	}
	r := &runner{T: t, origin: t.TempDir(), workspace: t.TempDir(), temp: t.TempDir(), contexts: map[string]string{}}
	r.env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "GORACE=atexit_sleep_ms=0", "no_proxy=*",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
		"ORIGIN=" + r.origin, "RUNNER_TEMP=" + r.temp, "GITHUB_ACTION_PATH=" + testkit.Path("."),
		"GITHUB_STEP_SUMMARY=" + filepath.Join(r.temp, "summary"), "GITHUB_OUTPUT=" + filepath.Join(r.temp, "output"),
	}
	return r
}

func requireProgram(t *testing.T, name string) {
	if _, err := exec.LookPath(name); err != nil {
		t.Skip("needs " + name)
	}
}

// shell runs a script in the workspace, as GitHub runs a step with `shell: bash`.
func (r *runner) shell(script string, env ...string) (code int, output string) {
	command := exec.CommandContext(r.Context(), "bash", "-eo", "pipefail", "-c", script)
	command.Dir = r.workspace
	command.Env = slices.Concat(r.env, env)
	text, err := command.CombinedOutput()
	if command.ProcessState == nil {
		r.Fatal(err)
	}
	return command.ProcessState.ExitCode(), string(text)
}

// must runs a script that has to succeed, and returns its output.
func (r *runner) must(script string) string {
	r.Helper()
	code, output := r.shell(script)
	if code != 0 {
		r.Fatalf("%s\nexits %d with:\n%s", script, code, output)
	}
	return strings.TrimSpace(output)
}

// checkOut makes the origin, and fetches one commit of it into the workspace, as actions/checkout does.
func (r *runner) checkOut(branch string) {
	r.must(`cd "$ORIGIN"` + originScript)
	r.must(fmt.Sprintf(`git init -q -b main .
		git remote add origin "file://$ORIGIN"
		git fetch -q --no-tags --depth=1 origin %s
		git checkout -q --detach FETCH_HEAD`, branch))
}

func (r *runner) commitOf(revision string) string {
	return r.must(`git -C "$ORIGIN" rev-parse ` + revision)
}

// workflowStep is a step of a workflow or of the Action.
type workflowStep struct {
	Name, Run string
	Env, With map[string]string
}

var expression = regexp.MustCompile(`\$\{\{ (.*?) \}\}`)

// runStep runs a step's script, with the expressions of its environment filled in.
func (r *runner) runStep(step workflowStep) (code int, output string) {
	var env []string
	for _, name := range slices.Sorted(maps.Keys(step.Env)) {
		value := expression.ReplaceAllStringFunc(step.Env[name], func(match string) string {
			return r.contexts[expression.FindStringSubmatch(match)[1]]
		})
		env = append(env, name+"="+value)
	}
	return r.shell(step.Run, env...)
}

// runActionStep runs the step of action.yml that has this name.
func (r *runner) runActionStep(name string, inputs map[string]string) (code int, output string) {
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct{ Steps []workflowStep }
	}
	testkit.Must(r, yaml.Load(testkit.Read(r, "action.yml"), &action))
	for input, declared := range action.Inputs {
		r.contexts["inputs."+input] = declared.Default
	}
	for input, value := range inputs {
		if _, isDeclared := action.Inputs[input]; !isDeclared {
			r.Fatalf("the Action has no input %s", input)
		}
		r.contexts["inputs."+input] = value
	}
	i := slices.IndexFunc(action.Runs.Steps, func(step workflowStep) bool { return step.Name == name })
	if i < 0 {
		r.Fatalf("the Action has no step %q", name)
	}
	return r.runStep(action.Runs.Steps[i])
}

// runAction runs the Action on an event of the pull request, with this test's program in place of a build.
func (r *runner) runAction(event string, inputs map[string]string) (code int, output string) {
	r.must(`mkdir -p "$RUNNER_TEMP/plumbline-action" && ln -sf "$(command -v plumbline)" "$RUNNER_TEMP/plumbline-action/"`)
	r.env = append(r.env, "GITHUB_EVENT_NAME="+event)
	switch event {
	case "pull_request", "pull_request_target":
		r.env = append(r.env, "GITHUB_BASE_REF=main")
		r.contexts["github.event.pull_request.head.sha"] = r.commitOf("proposal")
		r.contexts["github.event.pull_request.base.sha"] = r.commitOf("fork")
	case "merge_group":
		r.contexts["github.event.merge_group.base_sha"] = r.commitOf("main")
	}
	return r.runActionStep("Run Plumbline", inputs)
}

// requireOnlyTheProposal requires that a report tells of the pull request's change, and not of main's.
func (r *runner) requireOnlyTheProposal(report string) {
	r.Helper()
	if !strings.Contains(report, "shop/main.tf") || strings.Contains(report, "maps") {
		r.Errorf("want the change to shop and none to maps, but got:\n%s", report)
	}
}

func (r *runner) expect(code int, output string, wantCode int, wantText string) {
	r.Helper()
	if code != wantCode || !strings.Contains(output, wantText) {
		r.Errorf("want exit %d and %q, but it exits %d with:\n%s", wantCode, wantText, code, output)
	}
}
