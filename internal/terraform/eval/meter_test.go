package eval_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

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
		Children: map[string]*eval.Module{},
	}
	called := &eval.Module{Source: parse("variable \"in\" {}\noutput \"out\" { value = var.in }\n")}
	for name := range root.Source.Calls {
		root.Children[name] = called
	}
	for instance := range (eval.Root{Module: root, Inputs: inputs}).Open(eval.NewBudget(t.Context(), reserve)).Resources("subject") {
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
