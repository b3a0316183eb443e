package eval

// The instances that count, for_each and enabled make of a block.

import (
	"cmp"
	"math/big"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/internal/terraform/syntax"
)

// Instance is one of a resource or of a module call.
type Instance struct {
	*Body
	Address syntax.Address
	// Uncertain says why the instances are not known, here or in a call above. This one then stands for any of them.
	Uncertain *Cause

	element element
}

// Entry returns, for an instance in a model, the input that lists it and its entry there. The input may be empty.
func (i *Instance) Entry() (input string, entry Value) {
	return ListingInput(i.block), i.element.value
}

// ListingInput returns the input that lists the instances of a block in a model; empty if there is none.
func ListingInput(block *hclsyntax.Block) string {
	if list, isReference := syntax.Expression(block, "for_each").(*hclsyntax.ScopeTraversalExpr); isReference {
		return nameAt(list.Traversal, 1)
	}
	return ""
}

// Key returns the instance's key in a for_each; empty if it has none, or that is not known.
func (i *Instance) Key() string {
	if i.element.key == cty.NilVal {
		return ""
	}
	return Value{value: i.element.key}.Text()
}

// Scope returns the instance of the module that declares this one.
func (i *Instance) Scope() *Scope { return i.frame.scope }

// expansion is the instances of one block.
type expansion struct {
	instances []*Instance
	// unknown is set if the block's own count or for_each is.
	unknown *Cause
	// by is "count", "for_each" or empty.
	by string
}

// element is one turn of a count, a for_each or a dynamic block.
type element struct {
	key   cty.Value
	value Value
	// uncertain says why the key is not known.
	uncertain *Cause
	// collection is the count or for_each, if that is what is not known.
	collection *Value
}

// unknownElement stands for any element of a count or a for_each.
func unknownElement(cause *Cause, collection Value) element {
	value := unknown(cause)
	value.made = func() cty.Value { return anyElementOf(collection.Recipe()) }
	return element{key: cty.DynamicVal, value: value, uncertain: cause, collection: &collection}
}

// stepsPerInstance stands for the memory of an instance and of what is decided about it.
const stepsPerInstance = 64

func (s *Scope) expand(blockType, name string) *expansion {
	step := syntax.Step{Type: blockType, Name: name}
	if s.expanded[step] == nil {
		s.expanded[step] = &expansion{unknown: inCycle}
		s.expanded[step] = s.instantiate(s.declaration(blockType, name), step)
	}
	return s.expanded[step]
}

func (s *Scope) instantiate(block *hclsyntax.Block, step syntax.Step) *expansion {
	e := &expansion{}
	body := &Body{block: block, frame: s.frame, IsWritten: true}
	var elements []element
	symbol := "each"
	switch {
	case body.Has("for_each") && s.Module.IsModel && step.Type != syntax.ModuleType:
		e.by = "for_each"
		elements = instancesNamed(body.Argument(e.by))
	case body.Has("for_each"):
		e.by = "for_each"
		elements, e.unknown = instancesFor(body.Argument(e.by))
	case body.Has("count"):
		e.by = "count"
		symbol = e.by
		elements, e.unknown = instancesCounted(body.Argument(e.by))
	default:
		symbol = ""
		elements, e.unknown = instancesEnabled(body)
	}
	e.unknown = e.unknown.Or(s.root.meter.spend(stepsPerInstance * len(elements)))
	if e.unknown != nil {
		elements = []element{unknownElement(e.unknown, body.Argument(e.by))}
	}
	for _, el := range elements {
		switch {
		case e.by == "count" && s.Module.IsModel:
			step.Key = "[0]" // a model's count only says whether the resource is made
		case e.by != "" && el.uncertain == nil:
			step.Key = syntax.KeyOf(el.key)
		default:
			step.Key = ""
		}
		instance := &Instance{
			Body:      &Body{block: block, frame: s.frame.with(symbol, el), IsWritten: true},
			Address:   s.Address.With(step),
			Uncertain: el.uncertain,
			element:   el,
		}
		if s.Call != nil {
			instance.Uncertain = s.Call.Uncertain.Or(el.uncertain)
		}
		e.instances = append(e.instances, instance)
	}
	return e
}

// elementsOf returns a cause unless it is known how many there are.
func elementsOf(v Value) ([]element, *Cause) {
	switch {
	case !v.value.IsKnown(), v.value.Type().IsSetType() && v.Cause() != nil:
		return nil, v.Cause()
	case v.IsNull() || !v.value.CanIterateElements():
		return nil, wrongType
	}
	var elements []element
	for key, value := range v.value.Elements() {
		elements = append(elements, element{key: key, value: v.part(key, value)})
	}
	return elements, nil
}

func instancesFor(forEach Value) ([]element, *Cause) {
	elements, cause := elementsOf(forEach)
	for _, el := range elements {
		if el.key.Type() != cty.String || el.key.IsNull() {
			return nil, wrongType
		}
	}
	return elements, cause
}

var unnamedEntry = &Cause{Reason: "it is not a list of entries that each have a name"}

// instancesNamed keys a list's entries by their names. Unlike a for expression, it keeps each entry's place, and
// the other entries if one name is unknown. The last entry of a name wins.
func instancesNamed(list Value) []element {
	entries, isList := list.Items()
	if !isList && !list.IsNull() {
		entries = []Value{list.Unknown(list.Cause().Or(unnamedEntry))}
	}
	var elements []element
	positions := map[string]int{}
	for _, entry := range entries {
		name := entry.Get("name")
		el := element{key: cty.StringVal(name.Text()), value: entry}
		if !entry.hasMembers() {
			el.value = entry.Unknown(entry.Cause().Or(unnamedEntry))
		}
		i, isRepeated := positions[name.Text()]
		switch {
		case name.Text() == "":
			el.key = cty.DynamicVal
			el.uncertain = name.Cause().Or(unnamedEntry)
			elements = append(elements, el)
		case isRepeated:
			elements[i] = el
		default:
			positions[name.Text()] = len(elements)
			elements = append(elements, el)
		}
	}
	return elements
}

// instancesEnabled reads OpenTofu's lifecycle.enabled.
func instancesEnabled(body *Body) ([]element, *Cause) {
	for _, block := range body.block.Body.Blocks {
		lifecycle := &Body{block: block, frame: body.frame}
		if block.Type != "lifecycle" || !lifecycle.Has("enabled") {
			continue
		}
		if enabled := lifecycle.Argument("enabled").As(cty.Bool); !enabled.IsTrue() {
			return nil, enabled.Cause()
		}
	}
	return []element{{}}, nil
}

func instancesCounted(v Value) ([]element, *Cause) {
	v = v.As(cty.Number)
	if v.Cause() != nil || v.IsNull() {
		return nil, cmp.Or(v.Cause(), wrongType)
	}
	count, accuracy := v.value.AsBigFloat().Int64()
	if count > mostElements {
		return nil, tooWide
	}
	if count < 0 || accuracy != big.Exact {
		return nil, wrongType
	}
	elements := make([]element, count)
	for i := range elements {
		elements[i] = element{key: cty.NumberIntVal(int64(i)), value: Value{value: null}}
	}
	return elements, nil
}

// value is what a reference to the whole block gives: one object, or a tuple or a map of them.
func (e *expansion) value(of func(*Instance) cty.Value) cty.Value {
	switch {
	case e.unknown != nil:
		return cty.DynamicVal
	case e.by == "" && len(e.instances) == 0:
		return null
	case e.by == "":
		return of(e.instances[0])
	case e.by == "count":
		var items []cty.Value
		for _, instance := range e.instances {
			items = append(items, of(instance))
		}
		return cty.TupleVal(items)
	default:
		members := map[string]cty.Value{}
		for _, instance := range e.instances {
			members[instance.element.key.AsString()] = of(instance)
		}
		return cty.ObjectVal(members)
	}
}
