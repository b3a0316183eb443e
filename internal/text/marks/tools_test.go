package marks_test

import (
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/text/marks"
)

func TestOnlyKopsRelease(t *testing.T) {
	for text, want := range map[string]string{
		"nodejs 22.1.0\r\nkops 1.33.0 1.32.0 # hunter2\r\nhelm 3\r\n":         "\nkops 1.33.0\n",
		"\xef\xbb\xbfkops\tv1.34.0-beta.1":                                    "kops\tv1.34.0-beta.1\n",
		"[env]\nTOKEN = \"hunter2\"\n[tools] # hunter2\nkops = \"1.33\"\n":    "[env]\n\n[tools]\nkops = \"1.33\"\n",
		"[tools]\n\"aqua:kubernetes/kops\" = 'latest'\n":                      "[tools]\n\"aqua:kubernetes/kops\" = 'latest'\n",
		"[tools]\nkops = [\n  \"1.33.0\",\n]\n[env]\n":                        "[tools]\nkops = \"1.33.0\"\n\n\n[env]\n",
		"[tools]\nkops = { token = \"hunter2\", version = \"1.33.0\" }\n":     "[tools]\nkops = \"1.33.0\"\n",
		"[tools.kops]\nversion = \"1.33.0\"\ntoken = \"hunter2\"\n":           "[tools.kops]\nversion = \"1.33.0\"\n",
		"tools.kops = \"1.33.0\"\nkeys = [\n[\"hunter2\"]\n]\n":               "tools.kops = \"1.33.0\"\n",
		"[env]\nkops = \"hunter2\"\nKOPS_STATE_STORE = \"s3://state\"\n":      "",
		"# kops 1.33.0\nkops-helper 1.0.0\n[tools]\nterraform = \"1.15.5\"\n": "",
	} {
		if got := string(marks.OnlyKopsRelease([]byte(text))); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
