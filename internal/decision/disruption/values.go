package disruption

// Reading the values of a resource. Each function takes nil for a value that is absent.

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// members are the arguments and nested blocks of a resource or a block.
type members = map[string]*structpb.Value

func isNull(v *structpb.Value) bool {
	_, isExplicit := v.GetKind().(*structpb.Value_NullValue)
	return isExplicit || v.GetKind() == nil
}

// isEmpty reports whether a value is null, "", or a list or map with nothing in it.
func isEmpty(v *structpb.Value) bool {
	switch kind := v.GetKind().(type) {
	case *structpb.Value_StringValue:
		return kind.StringValue == ""
	case *structpb.Value_ListValue:
		return len(kind.ListValue.GetValues()) == 0
	case *structpb.Value_StructValue:
		return len(kind.StructValue.GetFields()) == 0
	default:
		return isNull(v)
	}
}

// isZero reports whether a value is one of those that state holds for what nobody wrote.
func isZero(v *structpb.Value) bool {
	text := scalarText(v)
	return isEmpty(v) || text == "false" || text == "0"
}

// holdsOnlyZeros is isZero for a value and all that lies within it.
func holdsOnlyZeros(v *structpb.Value) bool {
	for _, member := range v.GetStructValue().GetFields() {
		if !holdsOnlyZeros(member) {
			return false
		}
	}
	for _, item := range v.GetListValue().GetValues() {
		if !holdsOnlyZeros(item) {
			return false
		}
	}
	return v.GetStructValue() != nil || v.GetListValue() != nil || isZero(v)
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

func isTrue(v *structpb.Value) bool { return scalarText(v) == "true" }

// canonical is a text that two values share exactly if they are equal. A member that is null does not count.
func canonical(v *structpb.Value) string {
	if object := asMap(v); len(object) > 0 || v.GetStructValue() != nil {
		var entries []string
		for _, key := range slices.Sorted(maps.Keys(object)) {
			if !isNull(object[key]) {
				entries = append(entries, strconv.Quote(key)+":"+canonical(object[key]))
			}
		}
		return "{" + strings.Join(entries, ",") + "}"
	}
	if v.GetListValue() != nil {
		return "[" + strings.Join(canonicalItems(v), ",") + "]"
	}
	return strconv.Quote(scalarText(v))
}

func canonicalItems(list *structpb.Value) []string {
	var items []string
	for _, item := range list.GetListValue().GetValues() {
		items = append(items, canonical(item))
	}
	return items
}

// asMap also takes a list of one object, since in Terraform's JSON source a map can't be told from a block.
func asMap(v *structpb.Value) members {
	if items := v.GetListValue().GetValues(); len(items) == 1 {
		v = items[0]
	}
	return v.GetStructValue().GetFields()
}

func isBlockList(v *structpb.Value) bool {
	items := v.GetListValue().GetValues()
	return len(items) > 0 && items[0].GetStructValue() != nil
}

// blocksOf also takes a block that is written as a bare object.
func blocksOf(v *structpb.Value) []*structpb.Value {
	if v.GetStructValue() != nil {
		return []*structpb.Value{v}
	}
	return v.GetListValue().GetValues()
}

// valueAt returns the value at a dotted path, through the first block of each type.
func valueAt(resource members, path string) *structpb.Value {
	name, rest, isNested := strings.Cut(path, ".")
	if !isNested {
		return resource[name]
	}
	blocks := blocksOf(resource[name])
	if len(blocks) == 0 {
		return nil
	}
	return valueAt(blocks[0].GetStructValue().GetFields(), rest)
}

// valueAtField takes a path with indexes, and returns nil if nothing is there.
func valueAtField(resource members, field string) *structpb.Value {
	v := structpb.NewStructValue(&structpb.Struct{Fields: resource})
	for _, step := range fieldpath.Split(field) {
		blocks := blocksOf(v)
		switch {
		case step.Index < 0:
			v = v.GetStructValue().GetFields()[step.Key]
		case step.Index < len(blocks):
			v = blocks[step.Index]
		default:
			return nil
		}
	}
	return v
}

func hasPath(resource members, field string) bool { return valueAtField(resource, field) != nil }
