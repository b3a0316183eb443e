package terraform

import (
	"github.com/zclconf/go-cty/cty"
	"google.golang.org/protobuf/types/known/structpb"
)

// withKnownParts returns the value that exists, changed as far as a value with unknown parts is sure to change it.
// For a map that is its keys and its known values. For a list it is only its length, since the provider may take the
// list for a set.
func withKnownParts(written cty.Value, existing *structpb.Value) *structpb.Value {
	if !written.IsKnown() {
		return existing
	}
	writtenType := written.Type()
	isList := writtenType.IsTupleType() || writtenType.IsListType()
	switch {
	case isMap(writtenType) && existing.GetStructValue() != nil:
		entries := map[string]*structpb.Value{}
		for key, member := range written.AsValueMap() {
			kept, isKept := existing.GetStructValue().GetFields()[key]
			if member.IsWhollyKnown() {
				entries[key] = toProto(member)
			} else if isKept {
				entries[key] = kept
			}
		}
		return structpb.NewStructValue(&structpb.Struct{Fields: entries})
	case isList && existing.GetListValue() != nil && written.LengthInt() != len(existing.GetListValue().GetValues()):
		list := &structpb.ListValue{}
		for _, item := range written.AsValueSlice() {
			if item.IsWhollyKnown() {
				list.Values = append(list.Values, toProto(item))
			} else {
				list.Values = append(list.Values, structpb.NewStringValue(knownAfterApply))
			}
		}
		return structpb.NewListValue(list)
	default:
		return existing
	}
}
