package eval

// The recipes of calls of functions.

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

var (
	// conversions give the same value in another type.
	conversions = []string{"tobool", "tolist", "tomap", "tonumber", "toset", "tostring", "nonsensitive"}
	// rearrangements pass the elements of collections on as they are, so they can work on those that hold stand-ins.
	rearrangements = []string{
		"coalescelist", "compact", "concat", "distinct", "element", "flatten", "keys", "length", "one", "slice",
		"values", "zipmap",
	}
	// spellings put texts into a longer one, in which a stand-in is still seen.
	spellings = []string{"chomp", "format", "join", "jsonencode", "templatefile", "trimspace", "yamlencode"}
)

func (m *recipeMaker) call(e *hclsyntax.FunctionCallExpr) (cty.Value, bool) {
	name := strings.TrimPrefix(e.Name, "core::")
	if name == "try" {
		return m.try(e.Args)
	}
	arguments, succeed := m.ofAll(e.Args...)
	if e.ExpandFinal {
		arguments = withLastExpanded(arguments)
	}
	if recipe, isMade := m.terragruntCall(name, arguments); isMade {
		return recipe, succeed
	}
	isUnknown := slices.ContainsFunc(arguments, HoldsStandIn)
	switch {
	case name == "can" && (!succeed || !isUnknown):
		return cty.BoolVal(succeed), true
	case !succeed:
		return StandIn(name, arguments...), false
	case name == "sensitive":
		return secretStandIn(cty.TupleVal(arguments)), true
	case !isUnknown:
		return m.evaluateCall(name, arguments)
	}
	if recipe, isMade := m.passOn(name, arguments); isMade {
		return recipe, true
	}
	if name == "templatefile" {
		template, _ := m.evaluateCall("file", arguments[:1])
		arguments = append(arguments, template)
	}
	return StandIn(name, arguments...), true
}

// try takes an unknown value to be there, so its fallbacks count only if it is unknown by itself.
func (m *recipeMaker) try(attempts []hclsyntax.Expression) (cty.Value, bool) {
	var failed []cty.Value
	for _, attempt := range attempts {
		recipe, succeeds := m.of(attempt)
		if succeeds {
			return recipe, true
		}
		failed = append(failed, recipe)
	}
	return StandIn("try", failed...), false
}

// evaluateCall runs the function itself, under the meter.
func (m *recipeMaker) evaluateCall(name string, arguments []cty.Value) (cty.Value, bool) {
	call := &hclsyntax.FunctionCallExpr{Name: name}
	for _, argument := range arguments {
		call.Args = append(call.Args, &hclsyntax.LiteralValueExpr{Val: argument})
	}
	result := origin{expr: call, frame: m.frame}.evaluate()
	if !result.value.IsWhollyKnown() {
		return StandIn(name, arguments...), result.cause != fails
	}
	return result.value, true
}

// passOn carries out a function on arguments that hold stand-ins. It reports false if the function would look into one.
func (m *recipeMaker) passOn(name string, arguments []cty.Value) (cty.Value, bool) {
	first := arguments[0]
	switch {
	case slices.Contains(conversions, name):
		return first, true
	case name == "coalesce":
		isGiven := func(v cty.Value) bool { return !v.IsNull() && !v.RawEquals(cty.StringVal("")) }
		return arguments[slices.IndexFunc(arguments, isGiven)], true // a stand-in is such a one
	case name == "lookup" && len(arguments) == 3:
		return m.lookup(first, arguments[1], arguments[2]), true
	case name == "merge":
		return mergeRecipes(arguments), true
	case name == "base64encode" && isUnknownText(first):
		return cty.StringVal("base64(" + first.AsString() + ")"), true
	case name == "length" && hasUnknownKey(first):
		return StandIn(name, whichKeys(first)), true
	case slices.Contains(rearrangements, name) && !slices.ContainsFunc(arguments, isUnknownText),
		slices.Contains(spellings, name):
		return m.evaluateKnown(name, arguments)
	default:
		return cty.NilVal, false
	}
}

// evaluateKnown reports false unless the function gives a value.
func (m *recipeMaker) evaluateKnown(name string, arguments []cty.Value) (cty.Value, bool) {
	recipe, succeeds := m.evaluateCall(name, arguments)
	return recipe, succeeds && !recipe.RawEquals(StandIn(name, arguments...))
}

func (m *recipeMaker) lookup(collection, key, fallback cty.Value) cty.Value {
	member, isFound := m.root.partOf(collection, key)
	if !isFound {
		return fallback
	}
	if (Value{value: collection}).hasMembers() {
		if _, isCertain := memberOf(collection, Value{value: key}.Text()); isCertain {
			return member
		}
	}
	return StandIn("lookup", member, fallback)
}

// mergeRecipes keeps the members apart beside a map that is unknown, so that a change to one is none to the others.
func mergeRecipes(arguments []cty.Value) cty.Value {
	members := map[string]cty.Value{}
	for _, argument := range arguments {
		given := map[string]cty.Value{otherMembers: argument}
		if argument.IsNull() || (Value{value: argument}).hasMembers() {
			given = map[string]cty.Value{}
		}
		if (Value{value: argument}).hasMembers() {
			maps.Copy(given, argument.AsValueMap())
		}
		if others, hasOthers := given[otherMembers]; hasOthers {
			for key, member := range members {
				members[key] = StandIn("merge", member, others)
			}
			if _, hadOthers := members[otherMembers]; hadOthers {
				delete(given, otherMembers)
			}
		}
		maps.Copy(members, given)
	}
	if len(members) == 1 && members[otherMembers] != cty.NilVal {
		return members[otherMembers]
	}
	return cty.ObjectVal(members)
}
