package terraform

// Whether source says what state holds, for a resource that no table describes. Doubt counts as agreement.

import (
	"slices"
	"strconv"

	"google.golang.org/protobuf/types/known/structpb"
)

// agrees reports whether state holds all that is written. What is not written may be computed, and what state has no
// key for is newer than the provider that wrote it. Lists are compared in any order, since many are sets.
func agrees(written, stored *structpb.Value) bool {
	switch {
	case isNull(written) || stored == nil || isZero(written) && isZero(stored):
		return true
	case stored.GetStructValue() != nil || written.GetStructValue() != nil:
		return isSameMap(written, stored)
	case written.GetListValue() != nil:
		return isSameList(written.GetListValue().GetValues(), stored.GetListValue().GetValues())
	default:
		return scalarText(written) == scalarText(stored)
	}
}

func isSameMap(written, stored *structpb.Value) bool {
	if items := written.GetListValue().GetValues(); len(items) == 1 { // in Terraform's JSON, a map looks like a block
		written = items[0]
	}
	for _, side := range []*structpb.Value{written, stored} {
		for key := range side.GetStructValue().GetFields() {
			if scalarText(member(written, key)) != scalarText(member(stored, key)) {
				return false
			}
		}
	}
	return true
}

// isSameList takes no list to agree with any, since the provider may compute it.
func isSameList(written, stored []*structpb.Value) bool {
	const longestCompared = 100 // each is compared with each
	if len(written) == 0 || max(len(written), len(stored)) > longestCompared {
		return true
	}
	for _, item := range written {
		isHeld := slices.ContainsFunc(stored, func(other *structpb.Value) bool { return itemAgrees(item, other) })
		if !isHeld && !isZero(item) {
			return false
		}
	}
	for _, item := range stored {
		isWritten := slices.ContainsFunc(written, func(other *structpb.Value) bool { return itemAgrees(other, item) })
		if !isWritten && !isZero(item) {
			return false
		}
	}
	return true
}

// itemAgrees takes an object in a list for a block.
func itemAgrees(written, stored *structpb.Value) bool {
	if written.GetStructValue() == nil {
		return agrees(written, stored)
	}
	for name, argument := range written.GetStructValue().GetFields() {
		if !agrees(argument, member(stored, name)) {
			return false
		}
	}
	return true
}

func member(v *structpb.Value, name string) *structpb.Value {
	return v.GetStructValue().GetFields()[name]
}

func isNull(v *structpb.Value) bool {
	_, isExplicit := v.GetKind().(*structpb.Value_NullValue)
	return isExplicit || v.GetKind() == nil
}

// isZero reports whether a value holds only what state has for arguments that nobody wrote.
func isZero(v *structpb.Value) bool {
	for _, part := range v.GetStructValue().GetFields() {
		if !isZero(part) {
			return false
		}
	}
	for _, item := range v.GetListValue().GetValues() {
		if !isZero(item) {
			return false
		}
	}
	return slices.Contains([]string{"", "false", "0"}, scalarText(v))
}

// scalarText is a string, number or boolean as Terraform converts it to a string. It is empty for any other value.
func scalarText(v *structpb.Value) string {
	switch kind := v.GetKind().(type) {
	case *structpb.Value_NumberValue:
		return strconv.FormatFloat(kind.NumberValue, 'f', -1, 64)
	case *structpb.Value_BoolValue:
		return strconv.FormatBool(kind.BoolValue)
	default:
		return v.GetStringValue()
	}
}
