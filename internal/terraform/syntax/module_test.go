package syntax_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// moduleOf merges a file of source with its overrides.
func moduleOf(t *testing.T, texts ...string) (*syntax.Module, *syntax.Error) {
	t.Helper()
	var files []*syntax.File
	for i, text := range texts {
		file, err := syntax.ParseSource("main.tf", []byte(text), false, []string{"a"})
		if err != nil {
			t.Fatal(err)
		}
		file.IsOverride = i > 0
		files = append(files, file)
	}
	return syntax.NewModule(files)
}

func TestIgnoredChanges(t *testing.T) {
	for _, c := range []struct {
		lists []string
		want  string
	}{
		{[]string{`[x, y[1].z["k"], "old.form"]`}, "[[x] [y 1 z k] [old form]]"},
		{[]string{"[x]", "[]"}, "[[x]]"},
		{[]string{"all", "[y]"}, "[[]]"},
		{[]string{"all"}, "[[]]"},
		{[]string{"[x]", "[y]"}, "[[y]]"},
	} {
		var texts []string
		for _, list := range c.lists {
			texts = append(texts, "resource \"a\" \"b\" {\n lifecycle { ignore_changes = "+list+" }\n}")
		}
		module, _ := moduleOf(t, texts...)
		if got := fmt.Sprint(syntax.IgnoredChanges(module.Resources["a"]["b"])); got != c.want {
			t.Errorf("%q: got %s, want %s", c.lists, got, c.want)
		}
	}
}

func TestOnlyAnOverrideMayDeclareANameAgain(t *testing.T) {
	const local = "locals { a = 1 }\n"
	if _, err := moduleOf(t, local, local); err != nil {
		t.Error(err)
	}
	if _, err := moduleOf(t, local+local); err == nil || !strings.Contains(err.Problem, "local.a") {
		t.Errorf("got %v", err)
	}
}

func TestMoves(t *testing.T) {
	for _, c := range []struct{ from, to, address, want string }{
		{"a.b", "a.c", "a.b[2]", "a.c[2]"},
		{"a.b[0]", `a.b["x"]`, "a.b[0]", `a.b["x"]`},
		{"a.b[0]", "a.c", "a.b[1]", ""},
		{"module.m", "module.n", `module.m["k"].a.b`, `module.n["k"].a.b`},
		{"a.b", "module.m.a.b", "a.b", "module.m.a.b"},
	} {
		move := syntax.Move{From: syntax.ParseAddress(c.from), To: syntax.ParseAddress(c.to)}
		if got := move.Apply(syntax.ParseAddress(c.address), 0).String(); got != c.want {
			t.Errorf("%s to %s moves %s to %q, want %q", c.from, c.to, c.address, got, c.want)
		}
	}
}
