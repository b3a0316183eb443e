package eval

// Calls of functions.

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// call evaluates the arguments itself, so that a function can be paid for before it runs.
func (run *evaluation) call(e *hclsyntax.FunctionCallExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	const stepsPerCall = 4
	if run.frame.isConstant {
		return run.unknownFor(notConstant), nil
	}
	c := *e
	c.Name = strings.TrimPrefix(e.Name, "core::") // the namespace of Terraform's own functions
	if !run.frame.scope.evaluates(c.Name) {
		reason := "it depends on the function " + quote.Value(c.Name) + ", which only " +
			run.frame.scope.tool() + " evaluates"
		return run.unknownFor(&Cause{Reason: reason}), nil
	}
	run.meter.spend(stepsPerCall + len(e.Args))
	c.Args = make([]hclsyntax.Expression, len(e.Args))
	if c.Name == "try" || c.Name == "can" {
		for i, argument := range e.Args {
			c.Args[i] = &attempt{node{Expression: argument, run: run}}
		}
		return c.Value(ctx)
	}
	selects := isSelector(c.Name) && !e.ExpandFinal
	var arguments []cty.Value
	for i, argument := range e.Args {
		wrap := run.wrap
		if selects && i == 0 {
			wrap = run.wrapCollection
		}
		value, diagnostics := wrap(argument).Value(ctx)
		if diagnostics.HasErrors() {
			return cty.DynamicVal, diagnostics
		}
		c.Args[i] = &hclsyntax.LiteralValueExpr{Val: value}
		arguments = append(arguments, value)
	}
	if e.ExpandFinal {
		arguments = withLastExpanded(arguments)
	}
	if scoped := run.frame.scope.function(c.Name); scoped != nil {
		return run.callScoped(scoped, arguments)
	}
	if past := run.meter.payForCall(c.Name, arguments); past != nil {
		return run.unknownFor(past), nil
	}
	if !selects {
		return c.Value(ctx)
	}
	if value, isSelected := selectDirectly(c.Name, arguments); isSelected {
		return value, nil
	}
	if past := run.meter.charge(cty.TupleVal(arguments)).past; past != nil { // HCL walks the whole collection
		return run.unknownFor(past), nil
	}
	return c.Value(ctx)
}

// withLastExpanded returns the arguments of a call that ends in `...`, as far as they are known.
func withLastExpanded(arguments []cty.Value) []cty.Value {
	last := len(arguments) - 1
	items, isList := Value{value: arguments[last]}.Items()
	if !isList {
		return arguments
	}
	arguments = arguments[:last]
	for _, item := range items {
		arguments = append(arguments, item.value)
	}
	return arguments
}
