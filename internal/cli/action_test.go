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
	work := t.TempDir()
	temp := t.TempDir()
	testkit.Must(t, os.WriteFile(filepath.Join(work, "a $b.yaml"), []byte("nodeTerminationHandler: {enableScheduledEventDraining: false}"), 0o600))

	for _, c := range []struct {
		command, format string
		exitCode        int
		output          string
	}{
		{"check", "", 1, "::error file=a $b.yaml,line=1"},
		{"", "junit", 1, "<testsuites"},
		{"upgrade", "", 0, "kOps 1.28.4 → "},
	} {
		script := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", action.Runs.Steps[1].Run)
		script.Dir = work
		script.Env = append(os.Environ(), "GITHUB_ACTION_PATH="+testkit.Path("."), "RUNNER_TEMP="+temp,
			"PLUMBLINE_ACTION_COMMAND="+c.command, "PLUMBLINE_ACTION_FORMAT="+c.format,
			"PLUMBLINE_ACTION_PATHS=a $b.yaml\n", "PLUMBLINE_ACTION_ARGUMENTS=--kops-version=1.28.4")
		output, err := script.CombinedOutput()
		if script.ProcessState.ExitCode() != c.exitCode || !strings.Contains(string(output), c.output) {
			t.Errorf("%s %s: %v: %s", c.command, c.format, err, output)
		}
	}
}
