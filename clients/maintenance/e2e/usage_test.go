package e2e

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestWrongUsage(t *testing.T) {
	cases := []struct {
		args string
		want string
	}{
		{"", "--namespace and --target-kubeconfig are required"},
		{"--namespace a --target-kubeconfig no", "--target-kubeconfig: stat no"},
		{"--namespace a --target-kubeconfig no --machine-health-timeout 0s", "must be positive"},
		{"--machine-health-timeout 1d", "unknown unit"},
		{"serve", "only flags"},
	}
	for _, c := range cases {
		expectExit(t, strings.Fields(c.args), 2, c.want)
	}
}

func TestEveryFlagIsDocumented(t *testing.T) {
	help, err := exec.CommandContext(t.Context(), binary, "--help").Output()
	testkit.Must(t, err)
	matches := regexp.MustCompile(`(?m)^ +(--[a-z-]+)`).FindAllStringSubmatch(string(help), -1)
	if len(matches) < 10 {
		t.Errorf("the help has only %d flags", len(matches))
	}
	page := string(testkit.Read(t, "docs", "maintenance.md"))
	for _, match := range matches {
		flag := match[1]
		if !strings.Contains(page, "`"+flag) {
			t.Errorf("maintenance.md lacks %s", flag)
		}
	}
}
