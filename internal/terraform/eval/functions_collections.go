package eval

// Terraform's functions of collections, where go-cty has none or another.

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

func length(arguments []cty.Value) (cty.Value, error) {
	switch {
	case len(arguments) != 1 || arguments[0].IsNull():
		return cty.NilVal, errArguments
	case !arguments[0].IsKnown():
		return cty.DynamicVal, nil
	case arguments[0].Type() == cty.String:
		return stdlib.Strlen(arguments[0])
	case arguments[0].Type().IsSetType():
		return arguments[0].Length(), nil // unknown elements may turn out equal
	case arguments[0].CanIterateElements():
		return cty.NumberIntVal(int64(arguments[0].LengthInt())), nil
	default:
		return cty.NilVal, errArguments
	}
}

func lookup(arguments []cty.Value) (cty.Value, error) {
	if len(arguments) < 2 || len(arguments) > 3 {
		return cty.NilVal, errArguments
	}
	collection := arguments[0]
	key, err := convert.Convert(arguments[1], cty.String)
	switch {
	case err != nil || key.IsNull():
		return cty.NilVal, errArguments
	case !collection.IsKnown() || !key.IsKnown():
		return cty.DynamicVal, nil
	case !(Value{value: collection}).hasMembers():
		return cty.NilVal, errArguments
	}
	member, found := memberOf(collection, key.AsString())
	if len(arguments) == 2 {
		if !found {
			return cty.NilVal, errArguments
		}
		return member, nil
	}
	fallback := arguments[2]
	if collection.Type().IsMapType() { // the default must fit a map's elements, even if it is not needed
		fallback, err = convert.Convert(fallback, collection.Type().ElementType())
		if err != nil {
			return cty.NilVal, err
		}
	}
	if found {
		return member, nil
	}
	return fallback, nil
}

func coalesce(arguments []cty.Value) (cty.Value, error) {
	types := make([]cty.Type, len(arguments))
	for i, argument := range arguments {
		types[i] = argument.Type()
	}
	// A bare null or an unknown can leave the common type open, and then nothing is converted.
	common, _ := convert.UnifyUnsafe(types)
	if common == cty.NilType {
		return cty.NilVal, errArguments
	}
	hasUnknown := slices.ContainsFunc(arguments, func(argument cty.Value) bool { return !argument.IsKnown() })
	for _, argument := range arguments {
		converted, err := convert.Convert(argument, common)
		isEmptyText := argument.RawEquals(cty.StringVal("")) && (common == cty.String || hasUnknown)
		if err != nil || !argument.IsNull() && !isEmptyText {
			return converted, err
		}
	}
	return cty.NilVal, errArguments
}

func one(arguments []cty.Value) (cty.Value, error) {
	count, err := length(arguments)
	if err != nil || !count.IsKnown() {
		return cty.DynamicVal, err
	}
	list := arguments[0]
	items, isList := Value{value: list}.Items()
	switch {
	case !isList || len(items) > 1:
		return cty.NilVal, errArguments
	case len(items) == 1:
		return items[0].value, nil
	case list.Type().IsTupleType():
		return null, nil
	default:
		return cty.NullVal(list.Type().ElementType()), nil
	}
}

// contains refuses to look for null.
func contains(arguments []cty.Value) (cty.Value, error) {
	if slices.ContainsFunc(arguments, cty.Value.IsNull) {
		return cty.NilVal, errArguments
	}
	return stdlib.ContainsFunc.Call(arguments)
}

// merge fails if its arguments are all nulls of one type of object, whose attributes the result would lack.
func merge(arguments []cty.Value) (cty.Value, error) {
	lacksAttributes := len(arguments) > 0
	for _, argument := range arguments {
		t := argument.Type()
		hasAttributes := t.IsObjectType() && len(t.AttributeTypes()) > 0
		lacksAttributes = lacksAttributes && argument.IsNull() && hasAttributes && t.Equals(arguments[0].Type())
	}
	if lacksAttributes {
		return cty.NilVal, errArguments
	}
	return stdlib.MergeFunc.Call(arguments)
}

// allOrAny returns alltrue or anytrue, by the element that settles the answer. A null counts as false.
func allOrAny(settling bool) function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{{Type: cty.List(cty.Bool)}},
		Type:   function.StaticReturnType(cty.Bool),
		Impl: func(arguments []cty.Value, _ cty.Type) (cty.Value, error) {
			result := cty.BoolVal(!settling)
			for _, item := range arguments[0].Elements() {
				switch {
				case !item.IsKnown():
					result = cty.UnknownVal(cty.Bool)
				case item.RawEquals(cty.True) == settling:
					return cty.BoolVal(settling), nil
				}
			}
			return result, nil
		},
	})
}

// indexOf finds an element, where go-cty's index looks one up.
func indexOf(arguments []cty.Value) (cty.Value, error) {
	if len(arguments) != 2 || slices.ContainsFunc(arguments, cty.Value.IsNull) {
		return cty.NilVal, errArguments
	}
	list := arguments[0]
	if !list.IsKnown() {
		return cty.DynamicVal, nil
	}
	if !list.Type().IsListType() && !list.Type().IsTupleType() {
		return cty.NilVal, errArguments
	}
	for position, item := range list.Elements() {
		isEqual := item.Equals(arguments[1])
		if !isEqual.IsKnown() {
			return cty.DynamicVal, nil
		}
		if isEqual.True() {
			return position, nil
		}
	}
	return cty.NilVal, errArguments
}

func sum(arguments []cty.Value) (cty.Value, error) {
	if len(arguments) != 1 {
		return cty.NilVal, errArguments
	}
	if !arguments[0].IsWhollyKnown() {
		return cty.DynamicVal, nil
	}
	items, _ := Value{value: arguments[0]}.Items()
	if len(items) == 0 {
		return cty.NilVal, errArguments
	}
	total := cty.Zero
	for _, item := range items {
		number, err := convert.Convert(item.value, cty.Number)
		if err != nil || number.IsNull() {
			return cty.NilVal, errArguments
		}
		total = total.Add(number)
	}
	return total, nil
}

var (
	listsByKey = cty.Map(cty.List(cty.String))
	anyList    = cty.List(cty.DynamicPseudoType)
)

var transpose = function.New(&function.Spec{
	Params: []function.Parameter{{Type: listsByKey}},
	Type:   function.StaticReturnType(listsByKey),
	Impl: func(arguments []cty.Value, result cty.Type) (cty.Value, error) {
		if !arguments[0].IsWhollyKnown() {
			return cty.UnknownVal(result), nil
		}
		keysOf := map[string][]cty.Value{}
		for key, list := range arguments[0].Elements() {
			if list.IsNull() || slices.ContainsFunc(list.AsValueSlice(), cty.Value.IsNull) {
				return cty.NilVal, errArguments
			}
			for _, item := range list.Elements() {
				keysOf[item.AsString()] = append(keysOf[item.AsString()], key)
			}
		}
		if len(keysOf) == 0 {
			return cty.MapValEmpty(result.ElementType()), nil
		}
		lists := map[string]cty.Value{}
		for item, keys := range keysOf {
			lists[item] = cty.ListVal(keys)
		}
		return cty.MapVal(lists), nil
	},
})

var matchKeys = function.New(&function.Spec{
	Params: []function.Parameter{{Type: anyList}, {Type: anyList}, {Type: anyList}},
	Type:   func(arguments []cty.Value) (cty.Type, error) { return arguments[0].Type(), nil },
	Impl: func(arguments []cty.Value, result cty.Type) (cty.Value, error) {
		common, _ := convert.UnifyUnsafe([]cty.Type{arguments[1].Type(), arguments[2].Type()})
		if common == cty.NilType || arguments[0].LengthInt() != arguments[1].LengthInt() {
			return cty.NilVal, errArguments
		}
		keys, keysErr := convert.Convert(arguments[1], common)
		wanted, wantedErr := convert.Convert(arguments[2], common)
		if keysErr != nil || wantedErr != nil {
			return cty.NilVal, errArguments
		}
		if !keys.IsWhollyKnown() || !wanted.IsWhollyKnown() {
			return cty.UnknownVal(result), nil
		}
		var matches []cty.Value
		for position, key := range keys.Elements() {
			if slices.ContainsFunc(wanted.AsValueSlice(), key.RawEquals) {
				matches = append(matches, arguments[0].Index(position))
			}
		}
		if len(matches) == 0 {
			return cty.ListValEmpty(result.ElementType()), nil
		}
		return cty.ListVal(matches), nil
	},
})
