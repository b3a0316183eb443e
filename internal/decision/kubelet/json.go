package kubelet

// Questions about JSON values.

import (
	"maps"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"
)

func sortedKeys(object *structpb.Struct) []string {
	return slices.Sorted(maps.Keys(object.GetFields()))
}

// onlyItem returns the element of a list of one, and any other value as it is.
func onlyItem(v *structpb.Value) *structpb.Value {
	if items := v.GetListValue().GetValues(); len(items) == 1 {
		return items[0]
	}
	return v
}

// asObject takes a list of one object, which is how Terraform writes a block, for that object.
func asObject(v *structpb.Value) *structpb.Struct {
	return onlyItem(v).GetStructValue()
}

func isNull(v *structpb.Value) bool {
	_, null := v.GetKind().(*structpb.Value_NullValue)
	return null || v.GetKind() == nil
}

func isFalse(v *structpb.Value) bool {
	b, ok := v.GetKind().(*structpb.Value_BoolValue)
	return ok && !b.BoolValue
}

func isZero(v *structpb.Value) bool {
	n, ok := v.GetKind().(*structpb.Value_NumberValue)
	return ok && n.NumberValue == 0
}

func isEmptyList(v *structpb.Value) bool {
	return v.GetListValue() != nil && len(v.GetListValue().GetValues()) == 0
}

// isOmitted reports whether a value says nothing. Terraform's state cannot tell false from unset.
func isOmitted(v *structpb.Value, falseToo bool) bool {
	if object := asObject(v); object != nil {
		return len(object.GetFields()) == 0
	}
	isEmptyString := isString(v) && v.GetStringValue() == ""
	return isNull(v) || isZero(v) || isEmptyList(v) || isEmptyString || falseToo && isFalse(v)
}

func isString(v *structpb.Value) bool {
	_, ok := v.GetKind().(*structpb.Value_StringValue)
	return ok
}
