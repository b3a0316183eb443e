package manifests

// Copying a manifest into a request, without the differences that prove nothing.

import (
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/check/reader"
	"github.com/plumbline-k8s/plumbline/internal/document"
)

// copyOf marks no key as read, unlike Value.Proto. The base is not compared with anything, so a key that both sides
// repeat would be reported for one side only, as new.
func copyOf(v *document.Value, out *reader.Results) *structpb.Value {
	out.ReserveValues(1)
	switch v.Kind() {
	case document.List:
		list := &structpb.ListValue{}
		for item := range v.Items() {
			list.Values = append(list.Values, copyOf(item, out))
		}
		return structpb.NewListValue(list)
	case document.Mapping:
		members := make(map[string]*structpb.Value, v.Len())
		for member := range v.Members() {
			members[member.Key()] = copyOf(member, out)
		}
		return structpb.NewStructValue(&structpb.Struct{Fields: members})
	default:
		return v.ProtoAsYAML11()
	}
}

var placeholder = regexp.MustCompile(`\$\{[^}]*\}|\{\{.*?\}\}|^\$\w+$|^<.*>$`)

// placeholdersIn finds none in a text of several lines, which is a script with variables of its own.
func placeholdersIn(text string) []string {
	if strings.Contains(text, "\n") {
		return nil
	}
	return placeholder.FindAllString(text, -1)
}

// leveller makes two specs alike wherever it is not known whether they differ.
type leveller struct {
	// arePatches is true if a value that one side leaves out may be written elsewhere.
	arePatches bool
	// hasLevelled is true once a difference has been taken away.
	hasLevelled bool
}

// level returns what stands for before, which it may change in place. Either value is nil if it is not written.
func (l *leveller) level(before, after *structpb.Value) *structpb.Value {
	switch {
	case before.GetStructValue() != nil && after.GetStructValue() != nil:
		l.levelMembers(before.GetStructValue().GetFields(), after.GetStructValue().GetFields())
	case before.GetListValue() != nil && after.GetListValue() != nil:
		l.levelItems(before.GetListValue(), after.GetListValue())
	case l.arePatches && (before == nil || after == nil),
		!slices.Equal(placeholdersIn(before.GetStringValue()), placeholdersIn(after.GetStringValue())):
		l.hasLevelled = true
		return proto.CloneOf(after)
	}
	return before
}

func (l *leveller) levelMembers(before, after map[string]*structpb.Value) {
	for key, value := range before {
		if after[key] == nil && l.level(value, nil) == nil {
			delete(before, key)
		}
	}
	for key, value := range after {
		if levelled := l.level(before[key], value); levelled != nil {
			before[key] = levelled
		}
	}
}

// levelItems pairs entries by name, and other items by position.
func (l *leveller) levelItems(before, after *structpb.ListValue) {
	byName := map[string]*structpb.Value{}
	for _, item := range after.GetValues() {
		byName[entryName(item)] = item
	}
	var kept []*structpb.Value
	for i, item := range before.GetValues() {
		counterpart := byName[entryName(item)]
		if entryName(item) == "" {
			counterpart = nil
			if i < len(after.GetValues()) {
				counterpart = after.GetValues()[i]
			}
		}
		if levelled := l.level(item, counterpart); levelled != nil {
			kept = append(kept, levelled)
		}
	}
	before.Values = kept
}

func entryName(item *structpb.Value) string {
	return item.GetStructValue().GetFields()["name"].GetStringValue()
}
