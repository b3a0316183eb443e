package eval

// HCL evaluates each node. Ours are the references, which are resolved only when they are reached, and the meter.

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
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
			run.meter.depth = depth
			v = Value{value: cty.DynamicVal, cause: fails, origin: o}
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
	// unknownPart is the cause of any part of the current attempt that was wholly unknown, used in its result or not.
	unknownPart *Cause
	// isInTemplate is true while a template from a file is evaluated.
	isInTemplate bool
}

// node stands in for an expression whose parent HCL evaluates.
type node struct {
	hclsyntax.Expression
	run *evaluation
	// pay, if set, pays for what the parent will do with the result.
	pay func(cty.Value, size) *Cause
	// isSelectedFrom is true of a reference of whose value the parent takes only one element.
	isSelectedFrom bool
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
	run := n.run
	causeSoFar := run.cause
	run.cause = nil
	value, failed := n.evaluate(ctx)
	cause := run.cause
	run.cause = causeSoFar.Or(cause)
	if failed {
		// HCL uses the type of a value that failed, as in the branch of a conditional that is not taken.
		return value, hcl.Diagnostics{failure}
	}
	if !value.IsKnown() { // it has no cause if HCL is only trying a loop's or a splat's body for its type
		run.unknownPart = run.unknownPart.Or(cause)
	}
	return value, nil
}

// evaluate pays for the node's value. It leaves a cause in the evaluation only if that value has an unknown part.
func (n *node) evaluate(ctx *hcl.EvalContext) (value cty.Value, failed bool) {
	const stepsPerFailure = 8
	run := n.run
	if run.meter.spent != nil {
		return run.unknownFor(run.meter.spent), false
	}
	if run.meter.depth >= deepestEvaluation {
		return run.unknownFor(tooDeep), false
	}
	run.meter.depth++
	value, diagnostics := run.evaluate(n.Expression, ctx)
	run.meter.depth--

	failed = diagnostics.HasErrors()
	if failed {
		run.meter.spend(stepsPerFailure)
		if run.cause != nil && mayFailOnlyForUnknowns(n.Expression, diagnostics) {
			return run.unknownFor(run.meter.spent.Or(run.cause)), false // try must not take its fallback for this
		}
	}
	if n.isSelectedFrom && !failed && hasDirectAccess(value) {
		run.meter.spend(1)
		return value, false
	}
	measured := run.meter.charge(value)
	if measured.past == nil && n.pay != nil {
		measured.past = n.pay(value, measured)
	}
	switch {
	case measured.past != nil:
		return run.unknownFor(measured.past), false
	case failed || !measured.hasUnknown:
		run.cause = nil
	case value.IsKnown() && value.Type().IsSetType() && value.LengthInt() > 1:
		value = cty.UnknownVal(value.Type()) // its elements may turn out equal, or in another order
	}
	return value, failed
}

// unknownFor notes a cause, and returns an unknown value.
func (run *evaluation) unknownFor(cause *Cause) cty.Value {
	run.cause = cause
	return cty.DynamicVal
}

// mayFailOnlyForUnknowns reports whether an expression that failed might succeed once its unknown parts are known.
func mayFailOnlyForUnknowns(expr hclsyntax.Expression, diagnostics hcl.Diagnostics) bool {
	switch e := expr.(type) {
	case *hclsyntax.FunctionCallExpr, *hclsyntax.ConditionalExpr: // these convert their operands to one type
		return !slices.Contains(diagnostics, failure)
	case *hclsyntax.BinaryOpExpr: // either side of && or || can make the other's failure harmless
		return e.Op.ShortCircuit != nil
	default:
		return false
	}
}

// attempt is an argument of try or can. An unknown part may fail even if the result does not use it, as in
// `[var.a.b, 1][1]`, so the attempt is then unknown too.
type attempt struct{ node }

func (a *attempt) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	run := a.run
	outer := run.unknownPart
	run.unknownPart = nil
	value, diagnostics := a.node.Value(ctx)
	if run.unknownPart != nil && !diagnostics.HasErrors() {
		value = run.unknownFor(run.cause.Or(run.unknownPart))
	}
	run.unknownPart = outer
	return value, diagnostics
}

// evaluate has HCL evaluate a copy of the expression, whose children are nodes.
func (run *evaluation) evaluate(expr hclsyntax.Expression, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	switch e := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		start, rest := run.resolve(e.Traversal, ctx)
		return run.traverse(start, rest)
	case *hclsyntax.RelativeTraversalExpr:
		start, startDiagnostics := run.wrapCollection(e.Source).Value(ctx)
		value, diagnostics := run.traverse(start, e.Traversal)
		return value, append(startDiagnostics, diagnostics...)
	case *hclsyntax.FunctionCallExpr:
		if isListing(e) {
			return run.list(e, ctx)
		}
		return run.call(e, ctx)
	case *hclsyntax.ConditionalExpr:
		return run.conditional(e).Value(ctx)
	case *hclsyntax.ObjectConsKeyExpr:
		_, isBare := e.Wrapped.(*hclsyntax.ScopeTraversalExpr)
		if isBare || hcl.ExprAsKeyword(e) != "" { // HCL takes a name for text, and refuses a dotted one
			return e.Value(ctx)
		}
		return run.evaluate(e.Wrapped, ctx)
	case *hclsyntax.SplatExpr:
		c := *e
		c.Source = run.wrap(e.Source)
		c.Each = run.wrap(e.Each)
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
		return &hclsyntax.IndexExpr{Collection: run.wrapCollection(e.Collection), Key: run.wrap(e.Key)}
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
		c.CollExpr = run.wrap(e.CollExpr)
		c.KeyExpr = run.wrap(e.KeyExpr)
		c.ValExpr = run.wrap(e.ValExpr)
		c.CondExpr = run.wrap(e.CondExpr)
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
			return run.unknownFor(past), nil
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
	firstType := cty.DynamicPseudoType
	both := size{}
	note := func(v cty.Value, s size) *Cause {
		firstType = v.Type()
		both = s
		return nil
	}
	pay := func(v cty.Value, s size) *Cause {
		if firstType == cty.DynamicPseudoType || v.Type() == cty.DynamicPseudoType {
			return nil
		}
		return run.meter.spend(size{values: both.values + s.values, depth: max(both.depth, s.depth)}.unificationSteps())
	}
	return &hclsyntax.ConditionalExpr{
		Condition:   run.wrap(e.Condition),
		TrueResult:  &node{Expression: e.TrueResult, run: run, pay: note},
		FalseResult: &node{Expression: e.FalseResult, run: run, pay: pay},
	}
}
