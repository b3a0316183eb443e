package terraform

// Values in source, which are evaluated when they are first read.

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/input"
	"github.com/plumbline-k8s/plumbline/internal/terraform/eval"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

type sourceValue struct {
	resource *Resource
	// path leads from the resource to the value, with dots and without indexes.
	path string
	// value is an argument's. For a block it says whether the block is there.
	value eval.Value
	// body is nil for an argument.
	body *eval.Body
	// at is where the value stands, and inputName is set if that is an input of a public module.
	at        eval.Value
	inputName string
	// call is set within a resource that a public module makes.
	call *modelCall
	// isWritten is true of an argument that is written, even as null.
	isWritten bool
	// members holds those that have been read.
	members map[string]*sourceValue
	// blockLists holds the blocks of each type that have been read as a list.
	blockLists map[string][]Value
	// existing is what asExisting has made of the value.
	existing *structpb.Value
}

func newSourceValue(resource *Resource, path string, value eval.Value, body *eval.Body) *sourceValue {
	return &sourceValue{resource: resource, path: path, value: value, body: body, at: value}
}

// child makes a member. What a public module writes stands at the input behind it, which is all that its user sees.
func (v *sourceValue) child(name string, value eval.Value, body *eval.Body) *sourceValue {
	child := newSourceValue(v.resource, strings.TrimPrefix(v.path+"."+name, "."), value, body)
	child.call = v.call
	if v.call != nil {
		v.call.placeAtInput(child)
	}
	return child
}

func (v *sourceValue) remember(name string, member *sourceValue) *sourceValue {
	if v.members == nil {
		v.members = map[string]*sourceValue{}
	}
	v.members[name] = member
	return member
}

func (v *sourceValue) Get(name string) Value {
	switch {
	case v.members[name] != nil:
		return v.members[name]
	case v.body == nil:
		return v.remember(name, v.child(name, v.value.Get(name), nil))
	case v.body.HasBlock(name): // in Terraform's JSON, a map looks like a block too
		return v.Block(name)
	default:
		argument := v.child(name, v.body.Argument(name), nil)
		argument.isWritten = v.body.Has(name)
		return v.remember(name, argument)
	}
}

func (v *sourceValue) Block(name string) Value {
	if v.body == nil || v.members[name] != nil && v.members[name].body != nil {
		return v.Get(name)
	}
	block := v.body.Block(name)
	return v.remember(name, v.child(name, block.Presence(), block))
}

func (v *sourceValue) Blocks(name string) []Value {
	if blocks, isRead := v.blockLists[name]; isRead || v.body == nil {
		return blocks
	}
	var blocks []Value
	for _, block := range v.body.Blocks(name) {
		blocks = append(blocks, v.child(name, block.Presence(), block))
	}
	if v.blockLists == nil {
		v.blockLists = map[string][]Value{}
	}
	v.blockLists[name] = blocks
	return blocks
}

func (v *sourceValue) Names() []string {
	if v.body == nil {
		keys, _ := v.value.Keys()
		return keys
	}
	arguments, blocks := v.body.Names()
	isEmpty := func(name string) bool { return !v.Block(name).Exists() } // a dynamic block may make none
	return append(arguments, slices.DeleteFunc(blocks, isEmpty)...)
}

func (v *sourceValue) Exists() bool {
	if v.body != nil {
		return v.body.IsWritten
	}
	return !v.value.IsNull()
}

func (v *sourceValue) IsSet() bool              { return v.Exists() }
func (v *sourceValue) IsWritten() bool          { return v.isWritten || v.Exists() }
func (v *sourceValue) IsSensitive() bool        { return false }
func (v *sourceValue) Fault() *input.FieldError { return nil }
func (v *sourceValue) IsTrue() bool             { return v.value.IsTrue() }
func (v *sourceValue) Text() string             { return v.value.Text() }
func (v *sourceValue) Name() string             { return cmp.Or(v.inputName, v.path) }

func (v *sourceValue) Unknown() *eval.Cause {
	if _, isObject := v.value.Keys(); isObject || v.value.Cty().IsWhollyKnown() {
		return nil
	}
	return v.value.Cause()
}

func (v *sourceValue) As(t cty.Type) Value {
	converted := *v
	converted.value = v.value.As(t)
	return &converted
}

func (v *sourceValue) Texts() []string {
	var texts []string
	items, _ := v.value.Items()
	for _, item := range items {
		if !item.IsNull() {
			texts = append(texts, item.Text())
		}
	}
	return texts
}

func (v *sourceValue) Proto() *structpb.Value {
	if v.body == nil || !v.body.IsWritten {
		return toProto(v.value.Cty())
	}
	members := map[string]*structpb.Value{}
	for _, name := range v.Names() {
		members[name] = v.Get(name).Proto()
	}
	return structpb.NewStructValue(&structpb.Struct{Fields: members})
}

// nearest returns the value at a path if it has been read, and else the last one on the way that has.
func (v *sourceValue) nearest(steps []fieldpath.Step) *sourceValue {
	if len(steps) == 0 {
		return v
	}
	blocks := v.blockLists[steps[0].Key]
	switch {
	case steps[0].Index >= 0:
		return v.nearest(steps[1:])
	case len(steps) > 1 && steps[1].Index >= 0 && steps[1].Index < len(blocks):
		return blocks[steps[1].Index].(*sourceValue).nearest(steps[2:])
	case v.members[steps[0].Key] != nil:
		return v.members[steps[0].Key].nearest(steps[1:])
	case len(blocks) > 0:
		return blocks[0].(*sourceValue).nearest(steps[1:])
	default:
		return v
	}
}

func (v *sourceValue) Place(path string) input.Place {
	v = v.nearest(fieldpath.Split(path))
	at := v.at.Place()
	if at.Filename == "" { // the value is in no file, as that of --var
		place := v.resource.Subject
		source := *place.Source
		source.Field = v.path
		source.Value = v.spelling()
		place.Source = &source
		return place
	}
	place := v.resource.Environment.place(v.resource.address.String(), at, v.path)
	place.Source.AssumedModule = v.resource.Subject.Source.AssumedModule
	place.Source.Value = v.spelling()
	return place
}

// spelling is the value as input.Place gives it.
func (v *sourceValue) spelling() string {
	if v.body != nil {
		return ""
	}
	texts := []string{v.Text()}
	if items, isList := v.value.Items(); isList && v.value.Cty().IsWhollyKnown() {
		for _, item := range items {
			texts = append(texts, item.Text())
		}
	}
	return input.JoinValues(texts)
}

func toProto(v cty.Value) *structpb.Value {
	valueType := v.Type()
	switch {
	case !v.IsKnown(), v.IsNull():
		return structpb.NewNullValue()
	case valueType == cty.String:
		return structpb.NewStringValue(strings.ToValidUTF8(v.AsString(), "\ufffd"))
	case valueType == cty.Bool:
		return structpb.NewBoolValue(v.True())
	case valueType == cty.Number:
		number, _ := v.AsBigFloat().Float64()
		return structpb.NewNumberValue(min(max(number, -math.MaxFloat64), math.MaxFloat64))
	case valueType.IsObjectType(), valueType.IsMapType():
		members := map[string]*structpb.Value{}
		for key, member := range v.AsValueMap() {
			members[key] = toProto(member)
		}
		return structpb.NewStructValue(&structpb.Struct{Fields: members})
	case !v.IsWhollyKnown():
		return structpb.NewNullValue()
	default:
		items := &structpb.ListValue{}
		for _, item := range v.AsValueSlice() {
			items.Values = append(items.Values, toProto(item))
		}
		return structpb.NewListValue(items)
	}
}
