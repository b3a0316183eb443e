//go:build unix

package cli_test

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// The walk forgets a large file that shows nothing of ours. Source may still turn out to read it, on either side.
func TestALargeFileThatSourceReadsIsJudged(t *testing.T) {
	names := func(name string) []byte {
		return []byte(`{"name": "` + name + `", "padding": "` + strings.Repeat("x", 1<<20) + `"}`)
	}
	source := "provider \"aws\" {}\nresource \"aws_eks_cluster\" \"this\" {\n  name = jsondecode(file(\"names.json\")).name\n}\n"
	s := newStage(t, "", []txtar.File{
		{Name: "main.tf", Data: []byte(source)},
		{Name: "dump.json", Data: names("unused")},
		{Name: "before:names.json", Data: names("shop")},
		{Name: "after:names.json", Data: names("store")},
	})
	out := string(s.run(s.commandOf("% plumbline check --verbose --base main .")).stdout)
	for _, want := range []string{"1 cluster replaced", "dump.json: it is large"} {
		if !strings.Contains(out, want) {
			t.Errorf("the output lacks %q:\n%s", want, out)
		}
	}
}
