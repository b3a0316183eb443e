// Package structsize measures a request's Structs, the only parts of the contract that can nest without end.
package structsize

import (
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
)

const (
	// MostValues is the most that a decision takes.
	MostValues = 100_000
	// textPerValue is how many bytes of a key or a string count as one more value.
	textPerValue = 64
)

// Size is how large a request's documents are.
type Size struct{ Values, Depth int }

// Of returns the size of some documents together.
// It stops counting past the limit, since a caller in the same process can build a cycle.
func Of(documents ...*structpb.Struct) Size {
	var s Size
	for _, doc := range documents {
		s.addObject(doc, 1)
	}
	return s
}

func (s *Size) addObject(object *structpb.Struct, level int) {
	s.Depth = max(s.Depth, level)
	for key, member := range object.GetFields() {
		s.Values += len(key) / textPerValue
		s.add(member, level+1)
	}
}

func (s *Size) add(v *structpb.Value, level int) {
	s.Values++
	if s.Values > MostValues {
		return
	}
	switch given := v.GetKind().(type) {
	case *structpb.Value_StructValue:
		s.addObject(given.StructValue, level)
	case *structpb.Value_ListValue:
		s.Depth = max(s.Depth, level)
		for _, item := range given.ListValue.GetValues() {
			s.add(item, level+1)
		}
	case *structpb.Value_StringValue:
		s.Values += len(given.StringValue) / textPerValue
		s.Values += strings.Count(given.StringValue, ",") // a set may be written as one string
	}
}
