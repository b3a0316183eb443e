package eval

// The recipes of an instance that stands for all those of a count or a for_each which is not known.

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// keysRecipe says which instances there are. A change to what a map holds under its keys leaves it as it is.
func (el element) keysRecipe() cty.Value {
	if el.collection == nil {
		return el.value.Get("name").Recipe() // an entry in a model's list, whose name is not known
	}
	return whichKeys(el.collection.Recipe())
}

func whichKeys(collection cty.Value) cty.Value {
	keys, hasKeys := Value{value: collection}.Keys()
	if !hasKeys {
		return collection
	}
	var recipes []cty.Value
	for _, key := range keys {
		recipes = append(recipes, cty.StringVal(key))
	}
	if others, hasOthers := memberOf(collection, otherMembers); hasOthers {
		recipes = append(recipes, others)
	}
	return cty.TupleVal(recipes)
}

func hasUnknownKey(recipe cty.Value) bool {
	keys, _ := Value{value: recipe}.Keys()
	return slices.ContainsFunc(keys, HasStandIn)
}

// anyElementOf returns the recipe of an element that may be any. Where the elements are objects, each of their members
// has a recipe of its own, so that a change to one is none to the others.
func anyElementOf(collection cty.Value) cty.Value {
	if collection.IsNull() || !collection.CanIterateElements() {
		return StandIn("each", collection)
	}
	var others []cty.Value
	byKey := map[string][]cty.Value{}
	for key, element := range collection.Elements() {
		switch {
		case key.RawEquals(cty.StringVal(otherMembers)):
			others = append(others, StandIn("each", element))
		case Value{value: element}.hasMembers():
			for name, member := range element.AsValueMap() {
				byKey[name] = append(byKey[name], member)
			}
		default:
			others = append(others, element)
		}
	}
	if len(byKey) == 0 {
		return oneOf(others)
	}
	members := map[string]cty.Value{}
	for name, values := range byKey {
		members[name] = oneOf(slices.Concat(values, others))
	}
	if len(others) > 0 && members[otherMembers] == cty.NilVal {
		members[otherMembers] = oneOf(others)
	}
	return cty.ObjectVal(members)
}

// oneOf returns the recipe of a value that may be any of some.
func oneOf(recipes []cty.Value) cty.Value {
	recipes = slices.CompactFunc(recipes, IsSameRecipe)
	if len(recipes) == 1 {
		return recipes[0]
	}
	return StandIn("one of", recipes...)
}
