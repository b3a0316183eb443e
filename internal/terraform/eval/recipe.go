package eval

// Recipes: how values are made. A value's recipe is the value itself, with a stand-in for each part that is unknown.
// Locals, variables and outputs leave no trace in it, so two versions of some source can be compared by their recipes.

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// recipes is what one environment has worked out.
type recipes struct {
	byOrigin map[writtenIn]cty.Value
	byValue  map[*Value]cty.Value
	// instances holds the resources, data sources and calls that have been referred to, by their stand-ins.
	instances map[string]*Instance
}

type writtenIn struct {
	expr  hclsyntax.Expression
	frame *frame
}

func (r *Root) knownRecipes() *recipes {
	if r.recipes == nil {
		r.recipes = &recipes{map[writtenIn]cty.Value{}, map[*Value]cty.Value{}, map[string]*Instance{}}
	}
	return r.recipes
}

// Recipe returns the value with a stand-in for each part that is unknown.
func (v Value) Recipe() cty.Value {
	if v.value.IsWhollyKnown() {
		return v.value
	}
	var whole cty.Value
	var root *Root
	switch {
	case v.made != nil:
		whole = v.made()
	case v.origin.expr != nil && v.origin.frame != nil:
		root = v.origin.frame.scope.root
		whole = v.origin.recipe()
	default:
		whole = StandIn(v.Cause().Reason)
	}
	for _, key := range v.path {
		whole, _ = root.partOf(whole, key)
	}
	return root.withUnknownParts(v.value, whole)
}

// withUnknownParts keeps the shape of a value, which has had its type's conversions and defaults, and takes from the
// recipe of its expression only what is unknown.
func (r *Root) withUnknownParts(value, recipe cty.Value) cty.Value {
	switch {
	case value.IsWhollyKnown():
		return value
	case !value.IsKnown() || value.Type().IsSetType():
		return recipe
	}
	members := map[string]cty.Value{}
	var items []cty.Value
	for key, element := range value.Elements() {
		if !element.IsWhollyKnown() {
			part, _ := r.partOf(recipe, key)
			element = r.withUnknownParts(element, part)
		}
		if key.Type() == cty.String {
			members[key.AsString()] = element
		} else {
			items = append(items, element)
		}
	}
	if (Value{value: value}).hasMembers() {
		return cty.ObjectVal(members)
	}
	return cty.TupleVal(items)
}

func (o origin) recipe() (recipe cty.Value) {
	root := o.frame.scope.root
	known := root.knownRecipes().byOrigin
	key := writtenIn{o.expr, o.frame}
	if found, isKnown := known[key]; isKnown {
		return found
	}
	known[key] = StandIn(inCycle.Reason)
	defer func(depth int) {
		if recover() != nil { // go-cty reports what it does not expect by a panic
			root.meter.depth = depth
			root.meter.spent = root.meter.spent.Or(notComparable)
			recipe = known[key]
		}
	}(root.meter.depth)
	known[key], _ = (&recipeMaker{frame: o.frame, root: root}).of(o.expr)
	return known[key]
}

var notComparable = Limit("what Plumbline can compare with the base")

// otherMembers is the key under which an object holds the stand-in of any further members.
const otherMembers = openingMark + "others" + closingMark

// partOf returns a member or an element of a recipe. If Terraform would fail there, it reports false beside a stand-in.
// The root may be nil, for a recipe that refers to no instance.
func (r *Root) partOf(recipe, key cty.Value) (cty.Value, bool) {
	name := Value{value: key}.Text()
	if isUnknownText(recipe) {
		if r != nil && r.knownRecipes().instances[recipe.AsString()] != nil && !HasStandIn(name) {
			return r.recipes.instances[recipe.AsString()].attribute(recipe, name), true
		}
		return StandIn("part", recipe, key), true
	}
	if (Value{value: recipe}).hasMembers() {
		if member, found := memberOf(recipe, name); found {
			return member, true
		}
		if others, found := memberOf(recipe, otherMembers); found {
			return StandIn("part", others, key), true
		}
		if hasUnknownKey(recipe) {
			return StandIn("part", recipe, key), true
		}
	} else if element, diagnostics := hcl.Index(recipe, key, nil); !diagnostics.HasErrors() {
		return element, true
	}
	return StandIn("part", recipe, key), HasStandIn(name)
}

// attribute returns the recipe of an output or an attribute. standIn is the instance's own.
func (i *Instance) attribute(standIn cty.Value, name string) cty.Value {
	s := i.Scope()
	step := i.Address.Last()
	switch {
	case syntax.IsData(step.Type) && !i.Argument(name).IsNull():
		return i.Argument(name).Recipe()
	case syntax.IsData(step.Type):
	case step.Type != syntax.ModuleType:
		return s.root.Comparison.Attribute(i, name)
	default:
		if called := s.Module.Children[step.Name]; called.Source != nil && called.Source.Outputs[name] != nil {
			return s.root.recipeOf(s.child(i).output(name))
		}
	}
	return StandIn("part", standIn, cty.StringVal(name))
}

func (r *Root) recipeOf(v *Value) cty.Value {
	known := r.knownRecipes().byValue
	if _, isKnown := known[v]; !isKnown {
		known[v] = v.Recipe()
	}
	return known[v]
}

// standIn names a resource or a call by its address, and a data source by what it asks for.
func (i *Instance) standIn() cty.Value {
	root := i.Scope().root
	var recipe cty.Value
	if blockType := i.Address.Last().Type; syntax.IsData(blockType) {
		recipe = StandIn(blockType, i.Recipe())
	} else {
		recipe = StandIn(root.Comparison.Name(i.Address))
	}
	root.knownRecipes().instances[recipe.AsString()] = i
	return recipe
}

// instancesRecipe returns what a reference to a whole block gives.
func (s *Scope) instancesRecipe(blockType, name string) cty.Value {
	e := s.expand(blockType, name)
	switch {
	case e.unknown == nil:
		return e.value((*Instance).standIn)
	case len(e.instances) == 0:
		return StandIn(inCycle.Reason)
	case e.by == "count":
		return cty.TupleVal([]cty.Value{e.instances[0].standIn()})
	case e.by == "for_each":
		return StandIn("instances", e.instances[0].standIn(), e.instances[0].element.keysRecipe())
	default:
		return e.instances[0].standIn()
	}
}

// InstancesRecipe says how the instances are made, here and in the calls above, where that is not known.
func (i *Instance) InstancesRecipe() cty.Value {
	var unknown []cty.Value
	for ; i != nil; i = i.Scope().Call {
		if i.element.uncertain != nil {
			unknown = append(unknown, i.element.keysRecipe())
		}
	}
	return cty.TupleVal(unknown)
}

// PresenceRecipe says what decides whether a block is there. It is null if that is known.
func (b *Body) PresenceRecipe() cty.Value {
	switch {
	case b.PresenceUnknown == nil:
		return null
	case b.frame.element.uncertain != nil:
		return b.frame.element.keysRecipe()
	default:
		return StandIn(b.PresenceUnknown.Reason)
	}
}

// Recipe returns those of a block's arguments and nested blocks, as an object. It leaves out what is null or empty,
// and what only Terraform itself reads.
func (b *Body) Recipe() cty.Value {
	members := map[string]cty.Value{}
	arguments, blockTypes := b.Names()
	for _, name := range arguments {
		if !syntax.IsMetaArgument(name) && !b.Argument(name).IsNull() {
			members[name] = b.Argument(name).Recipe()
		}
	}
	for _, blockType := range blockTypes {
		var blocks []cty.Value
		for _, block := range b.Blocks(blockType) {
			if !syntax.IsMetaArgument(blockType) {
				blocks = append(blocks, cty.TupleVal([]cty.Value{block.Recipe(), block.PresenceRecipe()}))
			}
		}
		if len(blocks) > 0 {
			members[blockType] = cty.TupleVal(blocks)
		}
	}
	return cty.ObjectVal(members)
}
