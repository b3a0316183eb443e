package eval

// The recipes of what only Terragrunt's files have.

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// dependency returns an unknown value that is made from the way to the other unit, so a new label is no change to it.
func (s *Scope) dependency(label, output string) *Value {
	value := unknown(dependencyCause(label, output))
	value.made = func() cty.Value {
		written, isDeclared := s.dependencyPath(label)
		switch {
		case !isDeclared:
			return StandIn("undeclared dependency", cty.StringVal(label))
		case written.Text() == "":
			return StandIn(dependencyKind, written.Recipe())
		default:
			return StandIn(dependencyKind, cty.StringVal(Way(s.unitFolder(), within(s.unitFolder(), written.Text()))))
		}
	}
	return &value
}

// dependencyPath returns a config_path. A unit shares its dependencies with its includes.
func (s *Scope) dependencyPath(label string) (Value, bool) {
	scopes := s.merged()
	if s.config.includer != nil {
		scopes = append(scopes, s.config.includer.merged()...)
	}
	for _, scope := range slices.Backward(scopes) {
		if block := scope.config.Dependencies[label]; block != nil && syntax.Expression(block, "config_path") != nil {
			return (&Body{block: block, frame: scope.frame}).Argument("config_path"), true
		}
	}
	return Value{}, false
}

// terragruntCall keeps the parts of a file that is read, and those of a deep merge, apart. It reports false for any
// other call.
func (m *recipeMaker) terragruntCall(name string, arguments []cty.Value) (cty.Value, bool) {
	s := m.frame.scope
	switch {
	case s.config == nil || len(arguments) == 0:
	case name == deepMergeFunction:
		return deepMerge(Value{value: arguments[0]}, Value{value: arguments[1]}), true
	case name == readConfig && !HoldsStandIn(arguments[0]):
		file := s.configName(Value{value: arguments[0]}.Text())
		if read := s.root.configAt(file); read != nil {
			return s.root.recipeOf(read.content()), true
		}
		if len(arguments) == 2 && !s.root.Files.Has(file) {
			return arguments[1], true
		}
	}
	return cty.NilVal, false
}
