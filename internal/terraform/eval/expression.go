package eval

// HCL evaluates each node. Ours are the references, which are resolved only when they are reached, and the meter.

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// origin is a place in the source, with the expression that stands there, if one does.
type origin struct {
	at    hcl.Range
	expr  hclsyntax.Expression
	frame *frame
	// isDefault is true of a value that nobody gave.
	isDefault bool
}

func (f *frame) originOf(argument *hclsyntax.Attribute) origin {
	return origin{at: argument.NameRange, expr: argument.Expr, frame: f}
}

// evaluate never fails: the value of an expression that does is unknown.
func (o origin) evaluate() (v Value) {
	run := &evaluation{frame: o.frame, meter: o.frame.scope.root.meter}
	defer func(depth int) {
		if recover() != nil { // go-cty reports what it does not expect by a panic
			run.meter.depth, v = depth, Value{value: cty.DynamicVal, cause: fails, origin: o}
		}
	}(run.meter.depth)
	value, diagnostics := run.wrap(o.expr).Value(&hcl.EvalContext{Functions: functions})
	if diagnostics.HasErrors() {
		return Value{value: cty.DynamicVal, cause: fails, origin: o}
	}
	return Value{value: value, cause: run.cause, origin: o}
}

// evaluation is that of one argument.
type evaluation struct {
	frame *frame
	meter *meter
	// cause is why a part of what has been evaluated so far is unknown.
	cause *Cause
}

// node stands in for an expression whose parent HCL evaluates.
type node struct {
	hclsyntax.Expression
	run *evaluation
	// pay, if set, pays for what the parent will do with the result.
	pay func(cty.Value, size) *Cause
}

func (run *evaluation) wrap(expr hclsyntax.Expression) hclsyntax.Expression {
	if expr == nil {
		return nil
	}
	return &node{Expression: expr, run: run}
}

func (run *evaluation) wrapAll(exprs []hclsyntax.Expression) []hclsyntax.Expression {
	wrapped := make([]hclsyntax.Expression, len(exprs))
	for i, expr := range exprs {
		wrapped[i] = run.wrap(expr)
	}
	return wrapped
}

// failure replaces HCL's diagnostics, which can quote values, and pile up in loops.
var failure = &hcl.Diagnostic{Severity: hcl.DiagError}

func (n *node) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	run, before := n.run, n.run.cause
	giveUp := func(cause *Cause) (cty.Value, hcl.Diagnostics) {
		run.cause = before.Or(cause)
		return cty.DynamicVal, nil
	}
	if run.meter.spent != nil {
		return giveUp(run.meter.spent)
	}
	if run.meter.depth >= deepestEvaluation {
		return giveUp(tooDeep)
	}
	run.cause = nil
	run.meter.depth++
	value, diagnostics := run.evaluate(n.Expression, ctx)
	run.meter.depth--

	if diagnostics.HasErrors() {
		const stepsPerFailure = 8
		if spent := run.meter.spend(stepsPerFailure); spent != nil {
			return giveUp(spent)
		}
		if run.cause != nil && converts(n.Expression) && !slices.Contains(diagnostics, failure) {
			return giveUp(run.cause) // it may fail only for what we do not know, and try must not hide that
		}
		run.cause = before
		return cty.DynamicVal, hcl.Diagnostics{failure}
	}
	measured := run.meter.charge(value)
	if measured.past == nil && n.pay != nil {
		measured.past = n.pay(value, measured)
	}
	switch {
	case measured.past != nil:
		return giveUp(measured.past)
	case measured.hasUnknown:
		run.cause = before.Or(run.cause)
	default:
		run.cause = before
	}
	return value, nil
}

func converts(expr hclsyntax.Expression) bool {
	switch expr.(type) {
	case *hclsyntax.FunctionCallExpr, *hclsyntax.ConditionalExpr:
		return true
	default:
		return false
	}
}

// evaluate has HCL evaluate a copy of the expression, whose children are nodes.
func (run *evaluation) evaluate(expr hclsyntax.Expression, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	switch e := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		start, rest := run.resolve(e.Traversal, ctx)
		return run.traverse(start, rest)
	case *hclsyntax.RelativeTraversalExpr:
		start, diagnostics := run.wrap(e.Source).Value(ctx)
		if diagnostics.HasErrors() {
			return start, diagnostics
		}
		return run.traverse(start, e.Traversal)
	case *hclsyntax.FunctionCallExpr:
		return run.call(e, ctx)
	case *hclsyntax.ConditionalExpr:
		return run.conditional(e).Value(ctx)
	case *hclsyntax.ObjectConsKeyExpr:
		if hcl.ExprAsKeyword(e) != "" {
			return e.Value(ctx)
		}
		return run.evaluate(e.Wrapped, ctx)
	case *hclsyntax.SplatExpr:
		c := *e
		c.Source, c.Each = run.wrap(e.Source), run.wrap(e.Each)
		return c.Value(ctx)
	default:
		return run.withNodes(expr).Value(ctx)
	}
}

func (run *evaluation) withNodes(expr hclsyntax.Expression) hclsyntax.Expression {
	switch e := expr.(type) {
	case *hclsyntax.ParenthesesExpr:
		return run.wrap(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return run.wrap(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		return &hclsyntax.TemplateExpr{Parts: run.wrapAll(e.Parts)}
	case *hclsyntax.TemplateJoinExpr:
		return &hclsyntax.TemplateJoinExpr{Tuple: run.wrap(e.Tuple)}
	case *hclsyntax.TupleConsExpr:
		return &hclsyntax.TupleConsExpr{Exprs: run.wrapAll(e.Exprs)}
	case *hclsyntax.IndexExpr:
		return &hclsyntax.IndexExpr{Collection: run.wrap(e.Collection), Key: run.wrap(e.Key)}
	case *hclsyntax.UnaryOpExpr:
		return &hclsyntax.UnaryOpExpr{Op: e.Op, Val: run.wrap(e.Val)}
	case *hclsyntax.BinaryOpExpr:
		return &hclsyntax.BinaryOpExpr{Op: e.Op, LHS: run.wrap(e.LHS), RHS: run.wrap(e.RHS)}
	case *hclsyntax.ObjectConsExpr:
		items := make([]hclsyntax.ObjectConsItem, len(e.Items))
		for i, item := range e.Items {
			items[i] = hclsyntax.ObjectConsItem{KeyExpr: run.wrap(item.KeyExpr), ValueExpr: run.wrap(item.ValueExpr)}
		}
		return &hclsyntax.ObjectConsExpr{Items: items}
	case *hclsyntax.ForExpr:
		c := *e
		c.CollExpr, c.KeyExpr, c.ValExpr, c.CondExpr = run.wrap(e.CollExpr), run.wrap(e.KeyExpr), run.wrap(e.ValExpr), run.wrap(e.CondExpr)
		return &c
	case *hclsyntax.LiteralValueExpr, *hclsyntax.AnonSymbolExpr:
		return e
	default: // a kind that a later HCL brings must not run unmetered
		return &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal}
	}
}

func (run *evaluation) traverse(v cty.Value, steps hcl.Traversal) (cty.Value, hcl.Diagnostics) {
	for _, step := range steps {
		if past := run.meter.charge(keyOf(step)).past; past != nil {
			run.cause = past
			return cty.DynamicVal, nil
		}
		var diagnostics hcl.Diagnostics
		if v, diagnostics = step.TraversalStep(v); diagnostics.HasErrors() {
			return v, diagnostics
		}
	}
	return v, nil
}

// keyOf returns the name or index of a step.
func keyOf(step hcl.Traverser) cty.Value {
	switch s := step.(type) {
	case hcl.TraverseAttr:
		return cty.StringVal(s.Name)
	case hcl.TraverseIndex:
		return s.Key
	default:
		return null
	}
}

// conditional pays for finding one type for both results.
func (run *evaluation) conditional(e *hclsyntax.ConditionalExpr) hclsyntax.Expression {
	firstType, both := cty.DynamicPseudoType, size{}
	note := func(v cty.Value, s size) *Cause {
		firstType, both = v.Type(), s
		return nil
	}
	pay := func(v cty.Value, s size) *Cause {
		if firstType == cty.DynamicPseudoType || v.Type() == cty.DynamicPseudoType {
			return nil
		}
		return run.meter.spend(size{values: both.values + s.values, depth: max(both.depth, s.depth)}.unificationSteps())
	}
	return &hclsyntax.ConditionalExpr{
		Condition:  run.wrap(e.Condition),
		TrueResult: &node{e.TrueResult, run, note}, FalseResult: &node{e.FalseResult, run, pay},
	}
}

// call evaluates the arguments itself, so that a function can be paid for before it runs.
func (run *evaluation) call(e *hclsyntax.FunctionCallExpr, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	const stepsPerCall = 4
	if run.frame.isConstant {
		run.cause = notConstant
		return cty.DynamicVal, nil
	}
	if _, known := functions[e.Name]; !known {
		run.cause = &Cause{Reason: "it depends on the function " + quote.Value(e.Name) + ", which only Terraform evaluates"}
		return cty.DynamicVal, nil
	}
	run.meter.spend(stepsPerCall + len(e.Args))
	c := *e
	c.Args = run.wrapAll(e.Args)
	if e.Name == "try" || e.Name == "can" {
		return c.Value(ctx)
	}
	var arguments []cty.Value
	for i, argument := range c.Args {
		value, diagnostics := argument.Value(ctx)
		if diagnostics.HasErrors() {
			return value, diagnostics
		}
		c.Args[i], arguments = &hclsyntax.LiteralValueExpr{Val: value}, append(arguments, value)
	}
	if e.ExpandFinal && len(arguments) > 0 {
		if items, isList := (Value{value: arguments[len(arguments)-1]}).Items(); isList {
			arguments = arguments[:len(arguments)-1]
			for _, item := range items {
				arguments = append(arguments, item.value)
			}
		}
	}
	if past := run.meter.payForCall(e.Name, arguments); past != nil {
		run.cause = past
		return cty.DynamicVal, nil
	}
	return c.Value(ctx)
}
