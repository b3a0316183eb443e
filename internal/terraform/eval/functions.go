package eval

import (
	"errors"
	"math"
	"regexp"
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
	"try": tryfunc.TryFunc, "can": tryfunc.CanFunc,
	// go-cty's namesakes of these four differ from Terraform's.
	"length": ofAnyValues(length), "lookup": ofAnyValues(lookup), "coalesce": ofAnyValues(coalesce), "one": ofAnyValues(one),

	"compact": stdlib.CompactFunc, "concat": stdlib.ConcatFunc, "contains": stdlib.ContainsFunc, "distinct": stdlib.DistinctFunc,
	"element": stdlib.ElementFunc, "flatten": stdlib.FlattenFunc, "keys": stdlib.KeysFunc, "merge": stdlib.MergeFunc,
	"range": stdlib.RangeFunc, "setintersection": stdlib.SetIntersectionFunc, "slice": stdlib.SliceFunc, "sort": stdlib.SortFunc,
	"values": stdlib.ValuesFunc, "zipmap": stdlib.ZipmapFunc,

	"format": stdlib.FormatFunc, "join": stdlib.JoinFunc, "lower": stdlib.LowerFunc, "split": stdlib.SplitFunc,
	"substr": stdlib.SubstrFunc, "trimspace": stdlib.TrimSpaceFunc, "upper": stdlib.UpperFunc,

	"tobool": stdlib.MakeToFunc(cty.Bool), "tonumber": stdlib.MakeToFunc(cty.Number), "tostring": stdlib.MakeToFunc(cty.String),
	"tolist": stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)), "tomap": stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
	"toset": stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
}

var errArguments = errors.New("wrong arguments")

func ofAnyValues(implementation func(arguments []cty.Value) (cty.Value, error)) function.Function {
	return function.New(&function.Spec{
		VarParam: &function.Parameter{Type: cty.DynamicPseudoType, AllowNull: true, AllowUnknown: true, AllowDynamicType: true},
		Type:     function.StaticReturnType(cty.DynamicPseudoType),
		Impl:     func(arguments []cty.Value, _ cty.Type) (cty.Value, error) { return implementation(arguments) },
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
	switch member, found := memberOf(collection, key.AsString()); {
	case found:
		return member, nil
	case len(arguments) == 2:
		return cty.NilVal, errArguments
	case collection.Type().IsMapType():
		return convert.Convert(arguments[2], collection.Type().ElementType())
	default:
		return arguments[2], nil
	}
}

func coalesce(arguments []cty.Value) (cty.Value, error) {
	var types []cty.Type
	for _, argument := range arguments {
		if argument.Type() != cty.DynamicPseudoType {
			types = append(types, argument.Type())
		}
	}
	common, _ := convert.UnifyUnsafe(types)
	for _, argument := range arguments {
		switch {
		case !argument.IsKnown():
			return cty.DynamicVal, nil
		case common != cty.NilType && !argument.IsNull() && !argument.RawEquals(cty.StringVal("")):
			return convert.Convert(argument, common)
		}
	}
	return cty.NilVal, errArguments
}

func one(arguments []cty.Value) (cty.Value, error) {
	count, err := length(arguments)
	if err != nil || !count.IsKnown() {
		return cty.DynamicVal, err
	}
	switch items, isList := (Value{value: arguments[0]}).Items(); {
	case !isList || len(items) > 1:
		return cty.NilVal, errArguments
	case len(items) == 0:
		return null, nil
	default:
		return items[0].value, nil
	}
}

// payForCall pays beforehand for a function whose work or result can far outgrow its arguments.
func (m *meter) payForCall(name string, arguments []cty.Value) *Cause {
	if name == "length" || name == "lookup" || name == "keys" || name == "values" || name == "element" || name == "merge" {
		return m.spent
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
	case name == "split" && strings.Count(text(1), text(0)) > mostElements, name == "range" && rangeLength(arguments) > mostElements:
		return tooWide
	case name == "distinct", all.hasUnknown && (name == "toset" || name == "setintersection"): // each is compared with each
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
