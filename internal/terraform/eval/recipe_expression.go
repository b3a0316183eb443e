package eval

// The recipes of expressions. An operation that only passes values on is carried out on their stand-ins, so that each
// keeps its own. Any other that meets a stand-in gives a new one, made from the operation and its operands.

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// recipeMaker works within one argument. Its methods report false where Terraform would fail, which try must know.
// They return a recipe even then.
type recipeMaker struct {
	frame *frame
	root  *Root
	// symbols holds the variables of the loops round the expression, and item the element of the nearest splat.
	symbols map[string]cty.Value
	item    cty.Value
}

func (m *recipeMaker) of(expr hclsyntax.Expression) (cty.Value, bool) {
	meter := m.root.meter
	if meter.depth >= deepestEvaluation {
		meter.spent = meter.spent.Or(tooDeep)
	}
	if meter.spent != nil {
		return StandIn(meter.spent.Reason), true
	}
	meter.depth++
	recipe, succeeds := m.make(expr)
	meter.depth--
	if past := meter.charge(recipe).past; past != nil {
		meter.spent = meter.spent.Or(past)
		return StandIn(past.Reason), true
	}
	return recipe, succeeds
}

func (m *recipeMaker) ofAll(exprs ...hclsyntax.Expression) ([]cty.Value, bool) {
	all := make([]cty.Value, len(exprs))
	allSucceed := true
	for i, expr := range exprs {
		recipe, succeeds := m.of(expr)
		all[i] = recipe
		allSucceed = allSucceed && succeeds
	}
	return all, allSucceed
}

func (m *recipeMaker) make(expr hclsyntax.Expression) (cty.Value, bool) {
	switch e := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		if !e.Val.IsWhollyKnown() {
			return StandIn("literal"), true
		}
		return e.Val, true
	case *hclsyntax.AnonSymbolExpr:
		return m.item, true
	case *hclsyntax.ParenthesesExpr:
		return m.of(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return m.of(e.Wrapped)
	case *hclsyntax.ObjectConsKeyExpr:
		if name := hcl.ExprAsKeyword(e); name != "" {
			return cty.StringVal(name), true
		}
		return m.of(e.Wrapped)
	case *hclsyntax.ScopeTraversalExpr:
		start, used := m.lookUp(e.Traversal)
		return m.traverse(start, true, e.Traversal[min(used, len(e.Traversal)):])
	case *hclsyntax.RelativeTraversalExpr:
		start, succeeds := m.of(e.Source)
		return m.traverse(start, succeeds, e.Traversal)
	case *hclsyntax.IndexExpr:
		operands, succeed := m.ofAll(e.Collection, e.Key)
		part, isFound := m.root.partOf(operands[0], operands[1])
		return part, succeed && isFound
	case *hclsyntax.TupleConsExpr:
		items, succeed := m.ofAll(e.Exprs...)
		return cty.TupleVal(items), succeed
	case *hclsyntax.TemplateExpr:
		parts, succeed := m.ofAll(e.Parts...)
		return joinTexts(cty.TupleVal(parts)), succeed
	case *hclsyntax.TemplateJoinExpr:
		parts, succeeds := m.of(e.Tuple)
		return joinTexts(parts), succeeds
	case *hclsyntax.ObjectConsExpr:
		return m.object(e)
	case *hclsyntax.ConditionalExpr:
		return m.conditional(e)
	case *hclsyntax.UnaryOpExpr:
		return m.operation(e.Op, e.Val)
	case *hclsyntax.BinaryOpExpr:
		return m.operation(e.Op, e.LHS, e.RHS)
	case *hclsyntax.SplatExpr:
		return m.splat(e)
	case *hclsyntax.ForExpr:
		return m.loop(e)
	case *hclsyntax.FunctionCallExpr:
		return m.call(e)
	default:
		m.root.meter.spent = m.root.meter.spent.Or(notComparable)
		return StandIn(notComparable.Reason), true
	}
}

// lookUp returns the recipe of what the start of a reference names, and how many steps name it.
func (m *recipeMaker) lookUp(traversal hcl.Traversal) (recipe cty.Value, used int) {
	s := m.frame.scope
	kind := traversal.RootName()
	name := nameAt(traversal, 1)
	if symbol, isLoopVariable := m.symbols[kind]; isLoopVariable {
		return symbol, 1
	}
	el := m.frame.elementOf(kind)
	switch {
	case m.frame.isConstant:
	case el != nil && name == "value":
		return m.root.recipeOf(&el.value), 2
	case el != nil && el.key.IsKnown():
		return el.key, 2
	case el != nil:
		return StandIn("key", el.keysRecipe()), 2
	case kind == "data" && s.declaration(syntax.DataType(name), nameAt(traversal, 2)) != nil:
		return s.instancesRecipe(syntax.DataType(name), nameAt(traversal, 2)), 3
	case s.declaration(kind, name) != nil:
		return s.instancesRecipe(kind, name), 2
	}
	v, used := m.frame.lookUp(traversal)
	return m.root.recipeOf(v), used
}

func (m *recipeMaker) traverse(recipe cty.Value, succeeds bool, steps hcl.Traversal) (cty.Value, bool) {
	for _, step := range steps {
		part, isFound := m.root.partOf(recipe, keyOf(step))
		recipe = part
		succeeds = succeeds && isFound
	}
	return recipe, succeeds
}

func joinTexts(parts cty.Value) cty.Value {
	items, isList := Value{value: parts}.Items()
	if !isList {
		return parts
	}
	var text strings.Builder
	for _, item := range items {
		if item.IsNull() || !item.value.Type().IsPrimitiveType() {
			return StandIn("template", parts)
		}
		text.WriteString(item.Text())
	}
	return cty.StringVal(text.String())
}

func (m *recipeMaker) object(e *hclsyntax.ObjectConsExpr) (cty.Value, bool) {
	members := map[string]cty.Value{}
	allSucceed := true
	for _, item := range e.Items {
		pair, succeed := m.ofAll(item.KeyExpr, item.ValueExpr)
		members[Value{value: pair[0]}.Text()] = pair[1]
		allSucceed = allSucceed && succeed
	}
	return cty.ObjectVal(members), allSucceed
}

func (m *recipeMaker) conditional(e *hclsyntax.ConditionalExpr) (cty.Value, bool) {
	condition, succeeds := m.of(e.Condition)
	switch {
	case isUnknownText(condition) || !succeeds:
		results, _ := m.ofAll(e.TrueResult, e.FalseResult)
		if IsSameRecipe(results[0], results[1]) {
			return results[0], succeeds
		}
		return StandIn("if", condition, results[0], results[1]), succeeds
	case Value{value: condition}.IsTrue():
		return m.of(e.TrueResult)
	default:
		return m.of(e.FalseResult)
	}
}

var operators = map[*hclsyntax.Operation]string{
	hclsyntax.OpLogicalOr: "||", hclsyntax.OpLogicalAnd: "&&", hclsyntax.OpLogicalNot: "!",
	hclsyntax.OpEqual: "==", hclsyntax.OpNotEqual: "!=",
	hclsyntax.OpGreaterThan: ">", hclsyntax.OpGreaterThanOrEqual: ">=",
	hclsyntax.OpLessThan: "<", hclsyntax.OpLessThanOrEqual: "<=",
	hclsyntax.OpAdd: "+", hclsyntax.OpSubtract: "-", hclsyntax.OpNegate: "negate",
	hclsyntax.OpMultiply: "*", hclsyntax.OpDivide: "/", hclsyntax.OpModulo: "%",
}

// operation takes an unknown value to be other than null, as nearly all are. Otherwise a fallback that is never used
// would count as a part of it.
func (m *recipeMaker) operation(op *hclsyntax.Operation, exprs ...hclsyntax.Expression) (cty.Value, bool) {
	operands, succeed := m.ofAll(exprs...)
	literals := make([]hclsyntax.Expression, len(operands))
	for i, operand := range operands {
		if HoldsStandIn(operand) && !slices.ContainsFunc(operands, cty.Value.IsNull) {
			operand = cty.DynamicVal
		}
		literals[i] = &hclsyntax.LiteralValueExpr{Val: operand}
	}
	var expr hclsyntax.Expression = &hclsyntax.UnaryOpExpr{Op: op, Val: literals[0]}
	if len(literals) == 2 {
		expr = &hclsyntax.BinaryOpExpr{Op: op, LHS: literals[0], RHS: literals[1]}
	}
	result, diagnostics := expr.Value(nil)
	if diagnostics.HasErrors() || !result.IsKnown() {
		return StandIn(operators[op], operands...), succeed && !diagnostics.HasErrors()
	}
	return result, succeed || op.ShortCircuit != nil
}

func (m *recipeMaker) splat(e *hclsyntax.SplatExpr) (cty.Value, bool) {
	source, allSucceed := m.of(e.Source)
	items, isList := Value{value: source}.Items()
	if !isList && !source.IsNull() {
		items = []Value{{value: source}}
	}
	var results []cty.Value
	inner := *m
	for _, item := range items {
		inner.item = item.value
		result, succeeds := inner.of(e.Each)
		results = append(results, result)
		allSucceed = allSucceed && succeeds
	}
	if isUnknownText(source) && m.root.knownRecipes().instances[source.AsString()] == nil {
		return StandIn("splat", results...), allSucceed
	}
	return cty.TupleVal(results), allSucceed
}

// loop takes one turn for a collection that is unknown.
func (m *recipeMaker) loop(e *hclsyntax.ForExpr) (cty.Value, bool) {
	collection, allSucceed := m.of(e.CollExpr)
	isUnknown := collection.IsNull() || !collection.CanIterateElements()
	elements := collection
	if isUnknown {
		elements = cty.ObjectVal(map[string]cty.Value{StandIn("key", collection).AsString(): StandIn("each", collection)})
	}
	inner := *m
	inner.symbols = map[string]cty.Value{}
	maps.Copy(inner.symbols, m.symbols)
	var items []cty.Value
	groups := map[string][]cty.Value{}
	for key, element := range elements.Elements() {
		inner.symbols[e.KeyVar] = key
		inner.symbols[e.ValVar] = element
		condition := inner.conditionOf(e)
		if !isUnknownText(condition) && !(Value{value: condition}).IsTrue() {
			continue
		}
		result, succeeds := inner.of(e.ValExpr)
		allSucceed = allSucceed && (succeeds || isUnknownText(condition))
		switch {
		case e.KeyExpr == nil && isUnknownText(condition):
			items = append(items, StandIn("if", condition, result))
		case e.KeyExpr == nil:
			items = append(items, result)
		default:
			name, _ := inner.of(e.KeyExpr)
			if isUnknown || isUnknownText(condition) { // the key then shows that the member may not be there
				name = StandIn("if", condition, name, key)
			}
			groups[Value{value: name}.Text()] = append(groups[Value{value: name}.Text()], result)
		}
	}
	allSucceed = allSucceed && (!isUnknown || isUnknownText(collection))
	switch {
	case e.KeyExpr != nil:
		return objectOfGroups(groups, e.Group), allSucceed
	case isUnknown:
		return StandIn("for", collection, cty.TupleVal(items)), allSucceed
	default:
		return cty.TupleVal(items), allSucceed
	}
}

func (m *recipeMaker) conditionOf(e *hclsyntax.ForExpr) cty.Value {
	if e.CondExpr == nil {
		return cty.True
	}
	condition, _ := m.of(e.CondExpr)
	return condition
}

func objectOfGroups(groups map[string][]cty.Value, keepsAll bool) cty.Value {
	members := map[string]cty.Value{}
	for key, group := range groups {
		members[key] = group[0]
		if keepsAll {
			members[key] = cty.TupleVal(group)
		}
	}
	return cty.ObjectVal(members)
}
