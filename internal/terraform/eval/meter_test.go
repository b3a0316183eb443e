package eval_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// filesByName are files beside a root.
type filesByName map[string]string

func (f filesByName) Has(name string) bool            { return f[name] != "" }
func (f filesByName) Read(name string) ([]byte, bool) { return []byte(f[name]), f.Has(name) }
func (filesByName) List(_, _ string) []string         { return nil }
func (filesByName) Config(string) *syntax.Config      { return nil }

var readableFiles = filesByName{
	"pools.yaml":   "\ufeffweb:\r\n  size: m6i.large\r\n  note: |\r\n    a\r\n    b\r\n",
	"marked.json":  "\ufeff{}",
	"latin1.txt":   "caf\xe9",
	"script.tftpl": "#!/bin/sh\r\necho ${upper(name)} $${HOME}\n%{ for zone in zones ~}\n- ${zone}\n%{ endfor ~}\n",
	"value.tftpl":  "${value}",
}

// subjectIn evaluates an expression in a root with more source, all of whose calls are to one small module.
func subjectIn(t *testing.T, expression, source string, inputs map[string]eval.Input, reserve func(int) error) eval.Value {
	t.Helper()
	parse := func(text string) *syntax.Module {
		file, err := syntax.ParseSource("main.tf", []byte(text), false, []string{"subject"})
		if err != nil {
			t.Fatal(err)
		}
		module, err := syntax.NewModule([]*syntax.File{file})
		if err != nil {
			t.Fatal(err)
		}
		return module
	}
	root := &eval.Module{
		Source:   parse(source + "resource \"subject\" \"a\" {\n  value = " + expression + "\n}\n"),
		Folder:   ".",
		Children: map[string]*eval.Module{},
	}
	called := &eval.Module{Source: parse("variable \"in\" {}\noutput \"out\" { value = var.in }\n")}
	for name := range root.Source.Calls {
		root.Children[name] = called
	}
	for instance := range (eval.Root{Module: root, Inputs: inputs, Files: readableFiles}).Open(eval.NewBudget(t.Context(), reserve)).Resources("subject") {
		return instance.Argument("value")
	}
	t.Fatal("the subject has no instance")
	return eval.Value{}
}

func grantAll(int) error { return nil }

func TestTheTextOfAVariableHasLimits(t *testing.T) {
	grantLittle := func(values int) error {
		if values > 8192 {
			return errors.New("refused")
		}
		return nil
	}
	for limit, c := range map[string]struct {
		text    string
		reserve func(int) error
	}{
		"100 levels":      {strings.Repeat("!", 7800) + "true", grantAll},
		"--memory-budget": {"[" + strings.Repeat("\n", 100_000) + "]", grantLittle},
	} {
		inputs := map[string]eval.Input{"a": {Text: &c.text}}
		cause := subjectIn(t, "var.a", "variable \"a\" { type = list(any) }\n", inputs, c.reserve).Cause()
		if !cause.IsLimit() || !strings.Contains(cause.Reason, limit) {
			t.Errorf("got %+v, want the limit of %s", cause, limit)
		}
	}
}
