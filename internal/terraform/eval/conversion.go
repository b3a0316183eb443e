package eval

// Giving a variable's value its declared type.

import (
	"strconv"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// convert pays for each stage before it runs.
func (m *meter) convert(v cty.Value, t cty.Type, defaults *typeexpr.Defaults) (cty.Value, *Cause) {
	m.payForAttributes(v, t, defaults)
	if m.spent != nil {
		return v, m.spent
	}
	if converted, isDone := m.convertByElement(v, t, defaults); isDone {
		return converted, nil
	}
	return m.convertWhole(v, t, defaults)
}

func (m *meter) convertWhole(v cty.Value, t cty.Type, defaults *typeexpr.Defaults) (cty.Value, *Cause) {
	if past := m.spend(m.charge(v).unificationSteps()); past != nil {
		return v, past
	}
	if defaults != nil {
		v = defaults.Apply(v)
	}
	converted, err := convert.Convert(v, t)
	if err != nil {
		return v, wrongType
	}
	return converted, nil
}

// convertByElement converts a wide map or list, if its elements each come out with the same type. go-cty would compare
// every pair of them.
func (m *meter) convertByElement(v cty.Value, t cty.Type, defaults *typeexpr.Defaults) (_ cty.Value, isDone bool) {
	const narrowest = 8
	isMap := (Value{value: v}).hasMembers()
	if !hasDirectAccess(v) || v.LengthInt() < narrowest || isMap && !t.IsMapType() || !isMap && !t.IsListType() {
		return v, false
	}
	if defaults != nil {
		defaults = defaults.Children[""]
	}
	var items []cty.Value
	members := map[string]cty.Value{}
	for key, element := range v.Elements() {
		item, cause := m.convertWhole(element, t.ElementType(), defaults)
		if cause != nil || len(items) > 0 && !item.Type().Equals(items[0].Type()) {
			return v, false
		}
		items = append(items, item)
		if isMap {
			members[key.AsString()] = item
		}
	}
	if isMap {
		return cty.MapVal(members), true
	}
	return cty.ListVal(items), true
}

// payForAttributes pays for what a type adds to a value: each attribute of each object, and defaults within defaults.
func (m *meter) payForAttributes(v cty.Value, t cty.Type, defaults *typeexpr.Defaults) {
	if defaults == nil {
		defaults = &typeexpr.Defaults{}
	}
	switch {
	case m.spent != nil:
	case !v.IsKnown() || v.IsNull() || !v.CanIterateElements() || v.LengthInt() == 0 && !t.IsObjectType():
		m.charge(cty.NullVal(t))
	case t.IsObjectType() && (Value{value: v}).hasMembers():
		for name, attributeType := range t.AttributeTypes() {
			member, found := memberOf(v, name)
			if !found {
				member = null
			}
			if fallback, hasDefault := defaults.DefaultValues[name]; hasDefault && member.IsNull() {
				member = fallback
			}
			m.payForAttributes(member, attributeType, defaults.Children[name])
		}
	case t.IsCollectionType():
		weight := 1
		if t.IsSetType() {
			weight = 8
		}
		m.spend(weight*v.LengthInt() + v.LengthInt()*v.LengthInt()/32)
		for _, item := range v.Elements() {
			m.payForAttributes(item, t.ElementType(), defaults.Children[""])
		}
	case t.IsTupleType() && v.Type().IsTupleType() && v.LengthInt() == t.Length():
		for i, item := range v.AsValueSlice() {
			m.payForAttributes(item, t.TupleElementType(i), defaults.Children[strconv.Itoa(i)])
		}
	default:
		m.charge(v)
	}
}
