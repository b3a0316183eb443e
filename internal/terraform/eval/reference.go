package eval

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// frame is a scope with the symbols of the blocks round an expression: each, count, and dynamic blocks' iterators.
type frame struct {
	scope   *Scope
	parent  *frame
	symbol  string
	element element
	// isConstant is true for a value that is given to a root, in which Terraform takes no reference and no function.
	isConstant bool
}

// notConstant names nothing, since the word there may be a secret that lacks its quotes.
var notConstant = &Cause{"it depends on a variable whose given value is not a constant", NeedsValue}

func (f *frame) with(symbol string, el element) *frame {
	return &frame{scope: f.scope, parent: f, symbol: symbol, element: el}
}

func (s *Scope) constantFrame() *frame { return &frame{scope: s, isConstant: true} }

// elementOf returns nil if no block round the expression has the symbol.
func (f *frame) elementOf(symbol string) *element {
	for ; f != nil; f = f.parent {
		if f.symbol == symbol {
			return &f.element
		}
	}
	return nil
}

// nameAt returns the name or the string key of a step; "" if there is none.
func nameAt(traversal hcl.Traversal, i int) string {
	if i < len(traversal) && keyOf(traversal[i]).Type() == cty.String {
		return keyOf(traversal[i]).AsString()
	}
	return ""
}

// resolve returns what the start of a reference names, and the steps that remain.
func (run *evaluation) resolve(traversal hcl.Traversal, ctx *hcl.EvalContext) (cty.Value, hcl.Traversal) {
	for ; ctx != nil; ctx = ctx.Parent() {
		if value, isLoopVariable := ctx.Variables[traversal.RootName()]; isLoopVariable {
			run.cause = nil // that of the loop's collection is noted already
			return value, traversal[1:]
		}
	}
	v, used := run.frame.lookUp(traversal)
	run.cause = v.cause
	return v.value, traversal[min(used, len(traversal)):]
}

// lookUp returns a value, and how many steps of the reference name it.
// It lies on the stack once for each reference in a chain, so it holds no Value of its own.
func (f *frame) lookUp(traversal hcl.Traversal) (v *Value, used int) {
	s := f.scope
	kind := traversal.RootName()
	name := nameAt(traversal, 1)
	switch {
	case f.isConstant, f.elementOf(kind) != nil:
		return f.symbolValue(kind), 1
	case s.config != nil && (kind != "local" || s.config.Locals[name] == nil):
		return s.lookUpInConfig(traversal)
	case kind == "var" && s.Module.IsModel && s.Module.Source.Variables[name] == nil:
		return s.once(kind, name, func() Value { return s.Call.Argument(name) }), 2
	case kind == "var" && name != "":
		return s.once(kind, name, func() Value { return s.variable(name) }), 2
	case kind == "local" && s.Module.Source.Locals[name] != nil:
		return s.once(kind, name, func() Value { return s.frame.originOf(s.Module.Source.Locals[name]).evaluate() }), 2
	case s.declaration(kind, name) == nil:
		return s.undeclared(kind, name), 2
	case kind != syntax.ModuleType:
		return s.once(kind, name, func() Value { return s.resource(kind, name) }), 2
	case s.Module.Children[name].Source == nil, s.Module.Children[name].IsModel:
		return s.unreadOutputs(name), 2
	default:
		return s.outputs(name, traversal[2:]), 2
	}
}

// symbolValue returns each, count or an iterator. In a constant, any reference is unknown.
func (f *frame) symbolValue(symbol string) *Value {
	if f.isConstant {
		return new(unknown(notConstant))
	}
	el := f.elementOf(symbol)
	members := map[string]cty.Value{"key": el.key, "index": el.key, "value": el.value.value}
	return &Value{value: cty.ObjectVal(members), cause: el.value.cause.Or(el.uncertain)}
}

func dependsOn(kind, name, which string, need Need) *Cause {
	return &Cause{"it depends on " + quote.Value(kind+"."+name) + ", " + which, need}
}

// undeclared returns what a reference gives that names nothing in the module's source.
func (s *Scope) undeclared(kind, name string) *Value {
	switch {
	case kind == "terraform" && s.root.Workspace != "" && (name == "workspace" || name == "env"):
		return &Value{value: cty.StringVal(s.root.Workspace)}
	case kind == "terraform":
		return new(unknown(dependsOn(kind, name, "which was not given", NeedsWorkspace)))
	case kind == "path" && name == "module" && s.Module.Folder != "":
		return &Value{value: cty.StringVal(s.Module.Folder)}
	case kind == "path" && name == "root":
		return &Value{value: cty.StringVal(".")}
	case kind == "data", kind == "path", kind == "ephemeral":
		return new(unknown(dependsOn(kind, name, "which only Terraform reads", NeedsPlan)))
	default:
		return new(unknown(dependsOn(kind, name, "which is not declared in the files", NeedsPlan)))
	}
}

// unreadOutputs returns the value of a call whose outputs are not known. Its instances may still be.
func (s *Scope) unreadOutputs(call string) *Value {
	outputs := s.expand(syntax.ModuleType, call).value(func(*Instance) cty.Value { return cty.DynamicVal })
	return &Value{value: outputs, cause: dependsOn(syntax.ModuleType, call, "whose code is not read", NeedsPlan)}
}

// resource returns what a reference to all the instances of a resource gives.
func (s *Scope) resource(resourceType, name string) Value {
	ordinary := dependsOn(resourceType, name, "whose attributes only Terraform knows", NeedsPlan)
	e := s.expand(resourceType, name)
	cause := e.unknown
	value := e.value(func(instance *Instance) cty.Value {
		if instance.Uncertain != nil && !s.Module.IsModel || s.root.Resource == nil {
			cause = cause.Or(ordinary)
			return cty.DynamicVal
		}
		attributes, isNew := s.root.Resource(instance)
		if isNew {
			cause = cause.Or(dependsOn(resourceType, name, "which is yet to be created", NeedsApply))
		}
		return attributes
	})
	return Value{value: value, cause: cmp.Or(cause, ordinary)}
}

// outputs returns the value of a call. If the steps that follow name one output, no other is evaluated.
func (s *Scope) outputs(call string, steps hcl.Traversal) *Value {
	e := s.expand(syntax.ModuleType, call)
	declared := s.Module.Children[call].Source.Outputs
	named := nameAt(steps, 0)
	if e.by != "" {
		named = nameAt(steps, 1)
	}
	return s.once(syntax.ModuleType, call+"."+named, func() Value {
		names := []string{named}
		if declared[named] == nil {
			names = slices.Sorted(maps.Keys(declared))
		}
		if spent := s.root.meter.spend(len(names) * len(e.instances)); spent != nil {
			return unknown(spent)
		}
		cause := e.unknown
		value := e.value(func(instance *Instance) cty.Value {
			members := map[string]cty.Value{}
			for _, name := range names {
				output := s.child(instance).output(name)
				members[name] = output.value
				cause = cause.Or(output.cause)
			}
			return cty.ObjectVal(members)
		})
		return Value{value: value, cause: cause}
	})
}

func (s *Scope) output(name string) *Value {
	return s.once("output", name, func() Value {
		body := &Body{block: s.Module.Source.Outputs[name], frame: s.frame}
		if isSecret(body) {
			hidden := unknown(&Cause{Reason: "it depends on the output " + quote.Value(name) + ", which is sensitive"})
			return hidden.madeFrom(secretMark, func() Value { return body.Argument("value") })
		}
		return body.Argument("value")
	})
}

// isSecret reports whether a variable or an output may be sensitive or ephemeral.
// Such a value is never known, so that it is never printed.
func isSecret(declaration *Body) bool {
	return slices.ContainsFunc([]string{"sensitive", "ephemeral"}, func(name string) bool {
		mark := declaration.Argument(name)
		return mark.IsTrue() || !mark.value.IsKnown()
	})
}
