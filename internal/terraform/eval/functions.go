package eval

import (
	"encoding/base64"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// functions are those that are evaluated. Any other gives an unknown value, and not an error, which try would hide.
var functions = map[string]function.Function{
	"try": tryfunc.TryFunc,
	"can": tryfunc.CanFunc,

	// go-cty lacks these, or its own differ from Terraform's.
	"base64encode": base64Encode,
	"coalesce":     ofAnyValues(coalesce),
	"contains":     ofAnyValues(contains),
	"length":       ofAnyValues(length),
	"lookup":       ofAnyValues(lookup),
	"merge":        ofAnyValues(merge),
	"one":          ofAnyValues(one),

	"compact":         stdlib.CompactFunc,
	"concat":          stdlib.ConcatFunc,
	"distinct":        stdlib.DistinctFunc,
	"element":         stdlib.ElementFunc,
	"flatten":         stdlib.FlattenFunc,
	"format":          stdlib.FormatFunc,
	"join":            stdlib.JoinFunc,
	"keys":            stdlib.KeysFunc,
	"lower":           stdlib.LowerFunc,
	"range":           stdlib.RangeFunc,
	"setintersection": stdlib.SetIntersectionFunc,
	"slice":           stdlib.SliceFunc,
	"sort":            stdlib.SortFunc,
	"split":           stdlib.SplitFunc,
	"substr":          stdlib.SubstrFunc,
	"trimspace":       stdlib.TrimSpaceFunc,
	"upper":           stdlib.UpperFunc,
	"values":          stdlib.ValuesFunc,
	"zipmap":          stdlib.ZipmapFunc,

	"tobool":   stdlib.MakeToFunc(cty.Bool),
	"tonumber": stdlib.MakeToFunc(cty.Number),
	"tostring": stdlib.MakeToFunc(cty.String),
	"tolist":   stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)),
	"tomap":    stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
	"toset":    stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
}

var base64Encode = function.New(&function.Spec{
	Params: []function.Parameter{{Type: cty.String}},
	Type:   function.StaticReturnType(cty.String),
	Impl: func(arguments []cty.Value, _ cty.Type) (cty.Value, error) {
		return cty.StringVal(base64.StdEncoding.EncodeToString([]byte(arguments[0].AsString()))), nil
	},
})

var errArguments = errors.New("wrong arguments")

func ofAnyValues(implementation func(arguments []cty.Value) (cty.Value, error)) function.Function {
	return function.New(&function.Spec{
		VarParam: &function.Parameter{
			Type: cty.DynamicPseudoType, AllowNull: true, AllowUnknown: true, AllowDynamicType: true,
		},
		Type: function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(arguments []cty.Value, _ cty.Type) (cty.Value, error) { return implementation(arguments) },
	})
}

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

// payForCall pays beforehand for a function whose work or result can far outgrow its arguments.
func (m *meter) payForCall(name string, arguments []cty.Value) *Cause {
	switch name {
	case "length", "keys", "values", "element", "merge":
		return m.spent
	case "lookup": // it converts only its default, and only for a map
		if len(arguments) != 3 || !arguments[0].Type().IsMapType() {
			return m.spent
		}
		arguments = arguments[2:]
	}
	all := size{}
	for _, argument := range arguments {
		all.add(argument, 1, 0)
	}
	text := func(i int) string {
		if i >= len(arguments) {
			return ""
		}
		return Value{value: arguments[i]}.Text()
	}
	switch {
	case name == "format":
		return m.spend(formatSteps(text(0), all.steps))
	case name == "join":
		return m.spend(all.unificationSteps() + all.values*len(text(0))/bytesPerStep)
	case name == "split" && strings.Count(text(1), text(0)) > mostElements,
		name == "range" && rangeLength(arguments) > mostElements:
		return tooWide
	case name == "distinct", all.hasUnknown && (name == "toset" || name == "setintersection"):
		// Each element is compared with each.
		return m.spend(all.values * all.steps)
	default:
		return m.spend(all.unificationSteps())
	}
}

var (
	formatVerb = regexp.MustCompile(`%[^a-zA-Z%]*`)
	digits     = regexp.MustCompile(`\d+`)
)

// formatSteps allows for each verb's width and precision, and for its repeating every argument.
func formatSteps(format string, argumentSteps int) int {
	steps := strings.Count(format, "%") * argumentSteps
	if steps > stepsPerEnvironment {
		return steps
	}
	for _, verb := range formatVerb.FindAllString(format, -1) {
		for _, number := range digits.FindAllString(verb, -1) {
			width, _ := strconv.ParseInt(number, 10, 32) // out of range, it gives the largest number
			steps += int(width) / bytesPerStep
		}
	}
	return steps
}

func rangeLength(arguments []cty.Value) float64 {
	numbers := []float64{0, 0, 1} // the end or the start, the end, and the step
	for i, argument := range arguments[:min(len(arguments), len(numbers))] {
		if number := (Value{value: argument}).As(cty.Number).value; number.IsKnown() && !number.IsNull() {
			numbers[i], _ = number.AsBigFloat().Float64()
		}
	}
	return math.Abs((numbers[1] - numbers[0]) / numbers[2])
}
