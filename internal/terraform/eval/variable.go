package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// variable is a declaration, read. Its body is empty if there is none.
type variable struct {
	*Body
	name       string
	constraint cty.Type
	defaults   *typeexpr.Defaults
	// typeFault says why the declared type could not be read.
	typeFault *Cause
}

func (v *variable) unknown(what string, need Need) Value {
	return unknown(&Cause{"it depends on " + quote.Value("var."+v.name) + ", " + what, need})
}

// variable returns a variable's value, with the origin that gave it.
func (s *Scope) variable(name string) Value {
	v := s.readVariable(name)
	switch {
	case isSecret(v.Body):
		return v.unknown("which is sensitive", NeedsPlan).madeFrom(secretMark, func() Value { return s.unmarked(v) })
	case v.typeFault != nil:
		return unknown(v.typeFault)
	default:
		return s.unmarked(v)
	}
}

// unmarked returns a variable's value, even if that is sensitive.
func (s *Scope) unmarked(v *variable) Value {
	name := v.name
	if s.Call != nil {
		return s.valueOf(v, s.Call.Argument(name), s.Call.Has(name))
	}
	input := s.root.Inputs[name]
	given, isGiven := s.given(v, input)
	value := s.valueOf(v, given, isGiven)
	if input.Planned == cty.NilVal {
		return value
	}
	if planned := s.valueOf(v, s.literal(input.Planned), true); !planned.value.RawEquals(value.value) {
		return planned
	}
	return value
}

// literal meters a value that is written in no file.
func (s *Scope) literal(value cty.Value) Value {
	return s.unplaced(&hclsyntax.LiteralValueExpr{Val: value})
}

func (s *Scope) unplaced(expr hclsyntax.Expression) Value {
	v := origin{expr: expr, frame: s.constantFrame()}.evaluate()
	v.origin = origin{}
	return v
}

func (s *Scope) given(v *variable, input Input) (Value, bool) {
	switch {
	case input.Unknown != nil:
		return s.undecided(v, input), true
	case input.Written != nil:
		return s.constantFrame().originOf(input.Written).evaluate(), true
	case input.Text == nil:
		return s.unitInput(v)
	case !v.Has("type") || v.constraint.IsPrimitiveType():
		return s.literal(cty.StringVal(*input.Text)), true
	}
	if spent := s.root.meter.payToParse(*input.Text); spent != nil {
		return unknown(spent), true
	}
	expr, err := syntax.ParseExpression(*input.Text)
	switch {
	case err == nil:
		return s.unplaced(expr), true
	case err.IsLimit:
		return v.unknown("whose given text can't be read: "+err.Problem, NeedsSimplerSource), true
	default:
		return v.unknown("whose given text is no valid expression", NeedsValue), true
	}
}

// undecided returns the value of an input that is unknown, since nothing says which of some files gives it.
func (s *Scope) undecided(v *variable, input Input) Value {
	value := unknown(input.Unknown)
	value.made = func() cty.Value {
		var candidates []cty.Value
		for _, written := range input.Candidates {
			candidates = append(candidates, s.constantFrame().originOf(written).evaluate().Recipe())
		}
		return StandIn(v.name, candidates...)
	}
	return value
}

// valueOf applies the default and the type.
func (s *Scope) valueOf(v *variable, value Value, isGiven bool) Value {
	if isGiven && value.IsNull() && v.Has("nullable") && !v.Argument("nullable").IsTrue() {
		isGiven = false
	}
	switch {
	case isGiven:
	case !v.Has("default"):
		return v.unknown("which has no value", NeedsValue)
	case s.Call == nil && s.root.MayBeGiven != nil && s.root.MayBeGiven(v.name):
		return s.defaultOrGiven(v)
	default:
		value = v.Argument("default")
		value.origin.isDefault = true
	}
	if v.constraint == cty.DynamicPseudoType || !value.value.IsKnown() {
		return value
	}
	converted, cause := s.root.meter.convert(value.value, v.constraint, v.defaults)
	switch {
	case cause.IsLimit():
		return unknown(cause)
	case cause != nil && value.cause != nil:
		return value.With(cty.DynamicVal)
	case cause != nil:
		return v.unknown("whose value does not fit its type", NeedsValue)
	default:
		return value.With(converted)
	}
}

// defaultOrGiven returns a variable of a module whose callers are not seen. Each part of its default has a recipe of
// its own, so that a change to one is none to the others.
func (s *Scope) defaultOrGiven(v *variable) Value {
	value := v.unknown("whose default a caller of this module may replace", NeedsValue)
	value.made = func() cty.Value { return withDoubt(v.name, v.Argument("default").Recipe()) }
	return value
}

func (s *Scope) readVariable(name string) *variable {
	v := &variable{
		Body:       &Body{block: emptyBlock(hcl.Range{}), frame: s.frame},
		name:       name,
		constraint: cty.DynamicPseudoType,
	}
	if block := s.Module.Source.Variables[name]; block != nil {
		v.block = block
	}
	declared := syntax.Expression(v.block, "type")
	if declared == nil {
		return v
	}
	switch hcl.ExprAsKeyword(declared) { // Terraform still takes these from its old releases, and typeexpr does not
	case "list":
		v.constraint = cty.List(cty.DynamicPseudoType)
		return v
	case "map":
		v.constraint = cty.Map(cty.DynamicPseudoType)
		return v
	}
	// A type's defaults are constants. A reference there would stack one type's depth on another's.
	run := &evaluation{frame: s.constantFrame(), meter: s.root.meter}
	v.typeFault = run.meter.spend((declared.Range().End.Byte - declared.Range().Start.Byte) / bytesPerStep)
	if v.typeFault != nil {
		return v
	}
	constraint, defaults, diagnostics := typeexpr.TypeConstraintWithDefaults(run.meterDefaults(declared))
	if !diagnostics.HasErrors() { // a type that is refused is taken for any type
		v.constraint = constraint
		v.defaults = defaults
	}
	v.typeFault = run.cause
	return v
}

// meterDefaults returns a copy of a type in which each default of optional is metered, since typeexpr evaluates and
// converts those.
func (run *evaluation) meterDefaults(expr hclsyntax.Expression) hclsyntax.Expression {
	switch e := expr.(type) {
	case *hclsyntax.FunctionCallExpr:
		c := *e
		c.Args = slices.Clone(e.Args)
		for i, argument := range e.Args {
			c.Args[i] = run.meterDefaults(argument)
		}
		if e.Name == "optional" && len(e.Args) == 2 {
			typeSteps := (e.Args[0].Range().End.Byte - e.Args[0].Range().Start.Byte) / bytesPerStep
			c.Args[1] = &node{Expression: e.Args[1], run: run, pay: func(_ cty.Value, s size) *Cause {
				return run.meter.spend(s.unificationSteps() + s.values*typeSteps)
			}}
		}
		return &c
	case *hclsyntax.ObjectConsExpr:
		c := &hclsyntax.ObjectConsExpr{Items: slices.Clone(e.Items)}
		for i, item := range e.Items {
			c.Items[i].ValueExpr = run.meterDefaults(item.ValueExpr)
		}
		return c
	case *hclsyntax.TupleConsExpr:
		c := &hclsyntax.TupleConsExpr{}
		for _, item := range e.Exprs {
			c.Exprs = append(c.Exprs, run.meterDefaults(item))
		}
		return c
	default:
		return expr
	}
}
