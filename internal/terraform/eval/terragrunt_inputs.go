package eval

// The inputs of a unit, merged from its own and those of its includes.

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// input returns one input of a file with its includes. It is null if it is not given, and Terragrunt passes no null on.
func (s *Scope) input(name string) *Value {
	return s.once(inputKind, name, func() Value {
		value, isGiven := s.ownInput(name)
		for _, included := range slices.Backward(s.config.includes) {
			if included.strategy == "no_merge" || isGiven && included.strategy != "deep" {
				continue
			}
			inherited, isInherited := included.scope.ownInput(name)
			switch {
			case !isInherited:
			case isGiven:
				value = s.deeplyMerged(inherited, value)
			default:
				value = inherited
				isGiven = true
			}
		}
		return value
	})
}

func (s *Scope) ownInput(name string) (Value, bool) {
	layer, isGiven := lastGiving(s.layers(), name)
	if !isGiven {
		return Value{value: null}, false
	}
	return layer.Get(name), true
}

// lastGiving returns the last of some objects that has a key, or may have it.
func lastGiving(layers []Value, key string) (Value, bool) {
	for _, layer := range slices.Backward(layers) {
		if layer.IsNull() {
			continue
		}
		if !layer.hasMembers() {
			return layer, true
		}
		if _, found := memberOf(layer.value, key); found {
			return layer, true
		}
	}
	return Value{}, false
}

// layers returns the objects that a file's own inputs are merged from. Apart, one that is unknown hides none of the
// later ones.
func (s *Scope) layers() []Value {
	const mostLevels = 8
	if s.config.layers == nil && s.config.Inputs != nil {
		s.config.layers = []Value{unknown(inCycle)}
		s.config.layers = s.frame.originOf(s.config.Inputs).evaluate().layers(mostLevels)
	}
	return s.config.layers
}

func (v Value) layers(levels int) []Value {
	end, isWhole := v.definition()
	call, isCall := end.expr.(*hclsyntax.FunctionCallExpr)
	if !isWhole || !isCall || call.Name != "merge" || call.ExpandFinal || levels == 0 {
		return []Value{v}
	}
	if spent := end.frame.scope.root.meter.spend(len(call.Args)); spent != nil {
		return []Value{unknown(spent)}
	}
	layers := []Value{}
	for _, argument := range end.argumentsOf(call) {
		layers = append(layers, argument.layers(levels-1)...)
	}
	return layers
}

// definition returns the last origin that bare references lead to, and whether the value is all of that expression's.
func (v Value) definition() (end origin, isWhole bool) {
	end = v.origin
	path := v.path
	for range mostHops {
		next, rest, found := end.step(path)
		if !found {
			break
		}
		end = next
		path = rest
	}
	return end, len(path) == 0
}

// inputPlaces returns where each input that is known to be given is written, and whether there can be no others.
func (s *Scope) inputPlaces() (places map[string]hcl.Range, isComplete bool) {
	places = map[string]hcl.Range{}
	isComplete = true
	for _, scope := range s.merged() {
		for _, layer := range scope.layers() {
			names, isObject := layer.Keys()
			isComplete = isComplete && (isObject || layer.IsNull())
			for _, name := range names {
				places[name] = layer.Get(name).keyPlace()
			}
		}
	}
	return places, isComplete
}

// keyPlace returns where a member of an object is written, without following its value further.
func (v Value) keyPlace() hcl.Range {
	o := v.origin
	path := v.path
	for hops := 0; len(path) > 0 && hops < mostHops; hops++ {
		next, rest, found := o.step(path)
		if !found {
			break
		}
		o = next
		path = rest
	}
	return o.at
}

// mergedInputs writes out the inputs of a file with its includes.
func (s *Scope) mergedInputs() hclsyntax.Expression {
	places, isComplete := s.inputPlaces()
	if !isComplete {
		return reference(inputKind, "") // only an unknown layer gives an input of no name
	}
	inputs := &hclsyntax.ObjectConsExpr{}
	for _, name := range slices.Sorted(maps.Keys(places)) {
		addItem(inputs, name, places[name], reference(inputKind, name))
	}
	return inputs
}

// deepMergeFunction is a name that no file can spell.
const deepMergeFunction = "#deep_merge"

// deeplyMerged returns the result of merge_strategy = "deep" for one input, as a call that stands at the unit's own.
func (s *Scope) deeplyMerged(inherited, own Value) Value {
	if own.value.Type().IsPrimitiveType() || inherited.value.Type().IsPrimitiveType() {
		return own
	}
	f := s.frame.with("inherited", element{key: null, value: inherited}).with("own", element{key: null, value: own})
	call := &hclsyntax.FunctionCallExpr{
		Name: deepMergeFunction,
		Args: []hclsyntax.Expression{reference("inherited", "value"), reference("own", "value")},
	}
	return origin{at: own.keyPlace(), expr: call, frame: f}.evaluate()
}

// deepMerge joins lists, and merges objects key by key. Of anything else the second wins.
func deepMerge(first, second Value) cty.Value {
	firstItems, firstIsList := first.Items()
	secondItems, secondIsList := second.Items()
	switch {
	case !first.value.IsKnown() && !second.value.Type().IsPrimitiveType():
		return cty.DynamicVal
	case isUnknownText(first.value) && !second.value.Type().IsPrimitiveType(),
		isUnknownText(second.value) && !first.IsNull() && !first.value.Type().IsPrimitiveType():
		return StandIn(deepMergeFunction, first.value, second.value) // in a recipe, it may stand for a collection
	case firstIsList && secondIsList:
		var items []cty.Value
		for _, item := range slices.Concat(firstItems, secondItems) {
			items = append(items, item.value)
		}
		return cty.TupleVal(items)
	case first.hasMembers() && second.hasMembers():
		members := map[string]cty.Value{}
		maps.Copy(members, first.value.AsValueMap())
		for key, member := range second.value.AsValueMap() {
			members[key] = deepMerge(first.Get(key), Value{value: member})
		}
		return cty.ObjectVal(members)
	default:
		return second.value
	}
}
