package cli_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/plumbline-k8s/plumbline/internal/cli"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func helpOf(t *testing.T, command string) string {
	var out strings.Builder
	if code := cli.Run(t.Context(), append(strings.Fields(command), "--help"), nil, &out, &out); code != 0 {
		t.Fatalf("%s --help exits %d: %s", command, code, &out)
	}
	return out.String()
}

// mustFit fails for each line that is wider than a width, but for the examples, which are never wrapped.
func mustFit(t *testing.T, help string, width int) {
	t.Helper()
	for paragraph := range strings.SplitSeq(help, "\n\n") {
		for line := range strings.SplitSeq(paragraph, "\n") {
			if utf8.RuneCountInString(line) > width && !strings.HasPrefix(paragraph, "Examples:") {
				t.Errorf("wider than %d columns: %s", width, line)
			}
		}
	}
}

func TestHelpFitsOneHundredColumns(t *testing.T) {
	commands := []string{"", "check", "upgrade", "serve", "call", "rules", "explain", "health", "version", "completion zsh"}
	for _, command := range commands {
		mustFit(t, helpOf(t, command), 100)
	}
}

func TestHelpGroupsEveryFlagOfCheckAndUpgrade(t *testing.T) {
	for _, command := range []string{"check", "upgrade"} {
		help := helpOf(t, command)
		_, others, _ := strings.Cut(help, "Other flags:\n")
		if want := "  -h, --help  help for " + command + "\n"; others != want {
			t.Errorf("%s has flags in no group:\n%s", command, others)
		}
		testkit.Golden(t, "internal/cli/testdata/help-"+command+".txt", help)
	}
}
