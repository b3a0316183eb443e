package eval

// count, for_each and enabled.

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

	key cty.Value
}

// expansion is the instances of one block.
type expansion struct {
	instances []*Instance
	// unknown is set if its own count or for_each is.
	unknown *Cause
	// by is "count", "for_each" or empty.
	by string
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
	e, body := &expansion{}, &Body{block: block, frame: s.frame, IsWritten: true}
	var elements []element
	symbol := ""
	switch {
	case block.Body.Attributes["for_each"] != nil:
		e.by, symbol = "for_each", "each"
		elements, e.unknown = instancesFor(body.Argument(e.by))
	case block.Body.Attributes["count"] != nil:
		e.by, symbol = "count", "count"
		elements, e.unknown = instancesCounted(body.Argument(e.by))
	default:
		elements, e.unknown = instancesEnabled(body)
	}
	e.unknown = e.unknown.Or(s.root.meter.spend(stepsPerInstance * len(elements)))
	if e.unknown != nil {
		elements = []element{unknownElement(e.unknown)}
	}
	for _, el := range elements {
		instance := &Instance{Body: &Body{block: block, frame: s.frame.with(symbol, el), IsWritten: true}, Uncertain: e.unknown, key: el.key}
		if e.by != "" && e.unknown == nil {
			step.Key = syntax.KeyOf(el.key)
		}
		instance.Address = s.Address.With(step)
		if s.Call != nil {
			instance.Uncertain = s.Call.Uncertain.Or(e.unknown)
		}
		e.instances = append(e.instances, instance)
	}
	return e
}

// element is one turn of a count, a for_each or a dynamic block.
type element struct {
	key   cty.Value
	value Value
}

func unknownElement(cause *Cause) element { return element{cty.DynamicVal, unknown(cause)} }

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
		elements = append(elements, element{key, v.part(key, value)})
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

// instancesEnabled reads OpenTofu's lifecycle.enabled.
func instancesEnabled(body *Body) ([]element, *Cause) {
	for _, block := range body.block.Body.Blocks {
		if lifecycle := (&Body{block: block, frame: body.frame}); block.Type == "lifecycle" && lifecycle.Has("enabled") {
			if enabled := lifecycle.Argument("enabled").As(cty.Bool); !enabled.IsTrue() {
				return nil, enabled.Cause()
			}
		}
	}
	return []element{{}}, nil
}

func instancesCounted(v Value) ([]element, *Cause) {
	v = v.As(cty.Number)
	if v.Cause() != nil || v.IsNull() {
		return nil, cmp.Or(v.Cause(), wrongType)
	}
	switch count, accuracy := v.value.AsBigFloat().Int64(); {
	case count > mostElements:
		return nil, tooWide
	case count < 0 || accuracy != big.Exact:
		return nil, wrongType
	default:
		elements := make([]element, count)
		for i := range elements {
			elements[i] = element{cty.NumberIntVal(int64(i)), Value{value: null}}
		}
		return elements, nil
	}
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
			members[instance.key.AsString()] = of(instance)
		}
		return cty.ObjectVal(members)
	}
}
