package eval

// Picking one element out of a collection that exists already. That takes no longer for a large collection, so only the
// element is paid for.

import (
	"math/big"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// isSelector reports whether a function looks at no more than one element of its first argument.
func isSelector(name string) bool { return name == "element" || name == "length" || name == "lookup" }

// selectDirectly calls a selector, if it can. go-cty's way to call a function walks every argument.
func selectDirectly(name string, arguments []cty.Value) (value cty.Value, isSelected bool) {
	var err error
	switch name {
	case "length":
		value, err = length(arguments)
	case "lookup":
		value, err = lookup(arguments)
	default:
		return elementAt(arguments)
	}
	return value, err == nil
}

// elementAt returns what the function element gives, if its arguments are a list and a natural number.
func elementAt(arguments []cty.Value) (element cty.Value, isSelected bool) {
	if len(arguments) != 2 || !hasDirectAccess(arguments[0]) || !isKey(arguments[1], cty.Number) {
		return cty.NilVal, false
	}
	list := arguments[0]
	index, accuracy := arguments[1].AsBigFloat().Int64()
	if (Value{value: list}).hasMembers() || list.LengthInt() == 0 || index < 0 || accuracy != big.Exact {
		return cty.NilVal, false
	}
	return list.Index(cty.NumberIntVal(index % int64(list.LengthInt()))), true
}

// wrapCollection is wrap for an expression of whose value the parent takes one element, or the length.
func (run *evaluation) wrapCollection(expr hclsyntax.Expression) hclsyntax.Expression {
	switch e := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr, *hclsyntax.RelativeTraversalExpr, *hclsyntax.IndexExpr:
		return &node{Expression: expr, run: run, isSelectedFrom: true}
	case *hclsyntax.FunctionCallExpr:
		return &node{Expression: expr, run: run, isSelectedFrom: isListing(e)}
	default:
		return run.wrap(expr)
	}
}

// hasDirectAccess reports whether an element of a value can be had without looking at the others.
func hasDirectAccess(v cty.Value) bool {
	return v.IsKnown() && !v.IsNull() && v.CanIterateElements() && !v.Type().IsSetType()
}

func isListing(e *hclsyntax.FunctionCallExpr) bool {
	return (e.Name == "keys" || e.Name == "values") && len(e.Args) == 1
}

// listing is the result of keys or values, and why a part of it is unknown.
type listing struct {
	value cty.Value
	cause *Cause
}

// list evaluates keys or values. Of a variable or a local, it does so once for all the instances in a scope.
func (run *evaluation) list(e *hclsyntax.FunctionCallExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	if !run.namesValueOfScope(e.Args[0], ctx) {
		return run.call(e, ctx)
	}
	s := run.frame.scope
	if known, isKnown := s.listings[e]; isKnown {
		run.cause = known.cause
		return known.value, nil
	}
	value, diagnostics := run.call(e, ctx)
	if value.IsKnown() && !diagnostics.HasErrors() {
		s.listings[e] = listing{value, run.cause}
	}
	return value, diagnostics
}

// namesValueOfScope is false where a loop or a dynamic block has taken the name "var" or "local" for its own.
func (run *evaluation) namesValueOfScope(expr hclsyntax.Expression, ctx *hcl.EvalContext) bool {
	reference, isReference := expr.(*hclsyntax.ScopeTraversalExpr)
	if !isReference {
		return false
	}
	kind := reference.Traversal.RootName()
	for ; ctx != nil; ctx = ctx.Parent() {
		if _, isLoopVariable := ctx.Variables[kind]; isLoopVariable {
			return false
		}
	}
	return (kind == "var" || kind == "local") && run.frame.elementOf(kind) == nil
}
