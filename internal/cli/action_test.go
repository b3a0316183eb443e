package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestTheActionBuildsAndRunsTheCommand(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("needs bash")
	}
	var action struct {
		Runs struct{ Steps []struct{ Run string } }
	}
	testkit.Must(t, yaml.Load(testkit.Read(t, "action.yml"), &action))
	work, temp := t.TempDir(), t.TempDir()
	testkit.Must(t, os.WriteFile(filepath.Join(work, "a $b.yaml"), []byte("nodeTerminationHandler: {enableScheduledEventDraining: false}"), 0o600))

	for command, want := range map[string]struct {
		exitCode int
		output   string
	}{"check": {1, "::error file=a $b.yaml,line=1"}, "upgrade": {0, "kOps 1.28.4 → "}} {
		script := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", action.Runs.Steps[1].Run)
		script.Dir, script.Env = work, append(os.Environ(), "GITHUB_ACTION_PATH="+testkit.Path("."), "RUNNER_TEMP="+temp,
			"PLUMBLINE_ACTION_COMMAND="+command, "PLUMBLINE_ACTION_PATHS=a $b.yaml\n", "PLUMBLINE_ACTION_ARGUMENTS=--kops-version=1.28.4")
		output, err := script.CombinedOutput()
		if script.ProcessState.ExitCode() != want.exitCode || !strings.Contains(string(output), want.output) {
			t.Errorf("%s: %v: %s", command, err, output)
		}
	}
}
