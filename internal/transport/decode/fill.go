package decode

import (
	"context"
	"fmt"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/document"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

func refuse(v *document.Value, reason string) error {
	at := v.Position()
	return rule.Refuse(v.Path(), fmt.Sprintf("%s (line %d, column %d)", reason, at.Line, at.Column))
}

// fill walks the contract's own messages, and leaves every other value to protojson, so that both
// accept the same.
func fill(ctx context.Context, message protoreflect.Message, v *document.Value) error {
	if v.Kind() != document.Mapping {
		return refuse(v, "must be an object, but is "+v.Kind().String())
	}
	seen := map[protoreflect.FieldDescriptor]bool{}
	for member := range v.Members() {
		member.MarkRead()
		field := fieldNamed(message.Descriptor(), member.Key())
		switch {
		case field == nil:
			return refuse(member, unknownReason(member.Key(), message.Descriptor()))
		case seen[field]:
			return refuse(member, "is given twice, in two spellings")
		case !member.IsSet():
			continue
		case field.ContainingOneof() != nil && message.WhichOneof(field.ContainingOneof()) != nil:
			return refuse(member, "cannot be given beside "+message.WhichOneof(field.ContainingOneof()).JSONName())
		}
		seen[field] = true
		if err := fillField(ctx, message, field, member); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func fillField(
	ctx context.Context, message protoreflect.Message, field protoreflect.FieldDescriptor, v *document.Value,
) error {
	ours := field.Message() != nil && !field.IsMap() &&
		field.Message().ParentFile().Package() == message.Descriptor().ParentFile().Package()
	switch {
	case !ours:
		object := &structpb.Struct{Fields: map[string]*structpb.Value{field.JSONName(): v.Proto()}}
		text, err := protojson.Marshal(object)
		single := message.New().Interface()
		if err == nil {
			err = protojson.Unmarshal(text, single)
		}
		if err != nil {
			return refuse(v, "must be "+wanted(field))
		}
		proto.Merge(message.Interface(), single)
		return nil
	case !field.IsList():
		return fill(ctx, message.Mutable(field).Message(), v)
	case v.Kind() != document.List:
		return refuse(v, "must be a list of objects, but is "+v.Kind().String())
	}
	for item := range v.Items() {
		if err := fill(ctx, message.Mutable(field).List().AppendMutable().Message(), item); err != nil {
			return err
		}
	}
	return nil
}

func wanted(field protoreflect.FieldDescriptor) string {
	switch {
	case field.IsMap():
		return "an object whose values are strings"
	case field.IsList():
		return "a list of strings"
	case field.Enum() != nil:
		var names []string
		for i := range field.Enum().Values().Len() {
			names = append(names, string(field.Enum().Values().Get(i).Name()))
		}
		return "one of " + strings.Join(names, ", ")
	case isTimestamp(field):
		return `a time such as "2026-09-14T10:00:00Z"`
	}
	return map[protoreflect.Kind]string{
		protoreflect.MessageKind: "an object",
		protoreflect.BoolKind:    "true or false, without quotes",
		protoreflect.StringKind:  "a string, in quotes",
		protoreflect.BytesKind:   "a string in base64",
		protoreflect.Int32Kind:   "a whole number of 32 bits",
	}[field.Kind()]
}

func isTimestamp(field protoreflect.FieldDescriptor) bool {
	return field.Message() != nil && field.Message().FullName() == "google.protobuf.Timestamp"
}

func fieldNamed(message protoreflect.MessageDescriptor, key string) protoreflect.FieldDescriptor {
	if field := message.Fields().ByJSONName(key); field != nil {
		return field
	}
	return message.Fields().ByTextName(key)
}

func unknownReason(key string, message protoreflect.MessageDescriptor) string {
	var names []string
	for i := range message.Fields().Len() {
		names = append(names, message.Fields().Get(i).JSONName())
	}
	reason := "is not a field of " + string(message.Name())
	nearest := spelling.Nearest(key, names)
	switch {
	case key == "apiVersion" || key == "kind":
		return reason + "; whole Kubernetes objects go to Check"
	case nearest != "":
		return reason + "; the nearest is " + nearest
	default:
		return reason
	}
}
