package document

import (
	"math"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
)

// Text is a scalar as it is written, without quotes; empty for null and for anything else.
func (v *Value) Text() string {
	if !v.IsSet() {
		return ""
	}
	return v.node.text
}

// IsTrue reports whether the value is the boolean true.
func (v *Value) IsTrue() bool { return v.Kind() == Bool && strings.EqualFold(v.node.text, "true") }

// Bool reads a boolean as YAML 1.1 does, which is what kOps and kubectl follow: an unquoted yes or off is one too.
func (v *Value) Bool() (value, ok bool) {
	if v.Kind() == String && v.node.unquoted {
		switch v.node.text {
		case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON":
			return true, true
		case "n", "N", "no", "No", "NO", "off", "Off", "OFF":
			return false, true
		}
	}
	return v.IsTrue(), v.Kind() == Bool
}

// Number reads a finite number in any of YAML's notations.
func (v *Value) Number() (float64, bool) {
	if v.Kind() != Number {
		return 0, false
	}
	text := strings.ReplaceAll(v.node.text, "_", "")
	if whole, err := strconv.ParseInt(text, 0, 64); err == nil {
		return float64(whole), true
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && !math.IsInf(number, 0) && !math.IsNaN(number)
}

// Proto copies the whole value, and marks all of it as read.
func (v *Value) Proto() *structpb.Value { return v.proto(false) }

// ProtoAsYAML11 is Proto with the booleans of YAML 1.1, such as an unquoted no.
func (v *Value) ProtoAsYAML11() *structpb.Value { return v.proto(true) }

func (v *Value) proto(yaml11 bool) *structpb.Value {
	if value, ok := v.Bool(); ok && (yaml11 || v.Kind() == Bool) {
		return structpb.NewBoolValue(value)
	}
	switch v.Kind() {
	case Missing, Null:
		return structpb.NewNullValue()
	case List:
		list := &structpb.ListValue{}
		for item := range v.Items() {
			list.Values = append(list.Values, item.proto(yaml11))
		}
		return structpb.NewListValue(list)
	case Mapping:
		members := make(map[string]*structpb.Value, v.Len())
		for member := range v.Members() {
			member.MarkRead()
			members[member.key] = member.proto(yaml11)
		}
		return structpb.NewStructValue(&structpb.Struct{Fields: members})
	default:
		// A whole number that a float would round stays text, as in protobuf's own JSON.
		if number, ok := v.Number(); ok && math.Abs(number) <= 1<<53 {
			return structpb.NewNumberValue(number)
		}
		return structpb.NewStringValue(v.node.text)
	}
}
