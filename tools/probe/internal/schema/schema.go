// Package schema gives a provider's schema of one resource as a tree of fields.
package schema

import (
	"maps"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
)

// Object is a resource or one of its blocks, as a plan has it: each block is a list of objects.
type Object = map[string]any

// Field is an attribute or a block.
type Field struct {
	Name string
	// Type is an attribute's type. A block has none.
	Type cty.Type
	// Fields is what a block holds: its attributes by name, and then its blocks. It is nil for an attribute.
	Fields   Fields
	Required bool
	// Output is true if only the provider sets it.
	Output bool
	// Repeats is true if the block may be written more than once.
	Repeats bool
	// NeedsEveryKey is true for an attribute that holds objects, which people write as a block.
	// In JSON, Terraform refuses such an object unless it has every key.
	NeedsEveryKey bool
}

// IsBlock reports whether the field holds other fields.
func (f Field) IsBlock() bool {
	return f.Fields != nil
}

// Fields is the content of a resource or a block.
type Fields []Field

// Of returns the fields of a block. It leaves out blocks that are no list or set, which in these providers is only
// timeouts: that is Terraform's own setting, and a plan does not hold it as a list.
func Of(block *tfjson.SchemaBlock) Fields {
	fields := Fields{}
	for _, name := range slices.Sorted(maps.Keys(block.Attributes)) {
		attribute := block.Attributes[name]
		field := ofType(name, attribute.AttributeType)
		field.Required = attribute.Required
		field.Output = !attribute.Required && !attribute.Optional
		fields = append(fields, field)
	}
	for _, name := range slices.Sorted(maps.Keys(block.NestedBlocks)) {
		nested := block.NestedBlocks[name]
		if nested.NestingMode != tfjson.SchemaNestingModeList && nested.NestingMode != tfjson.SchemaNestingModeSet {
			continue
		}
		fields = append(fields, Field{
			Name:     name,
			Fields:   Of(nested.Block),
			Required: nested.MinItems > 0,
			Repeats:  nested.MaxItems != 1,
		})
	}
	return fields
}

// ofType returns an attribute, or a block if the type is a collection of objects.
func ofType(name string, valueType cty.Type) Field {
	isSequence := valueType.IsListType() || valueType.IsSetType()
	if !isSequence || !valueType.ElementType().IsObjectType() {
		return Field{Name: name, Type: valueType}
	}
	types := valueType.ElementType().AttributeTypes()
	fields := Fields{}
	for _, key := range slices.Sorted(maps.Keys(types)) {
		fields = append(fields, ofType(key, types[key]))
	}
	return Field{Name: name, Fields: fields, NeedsEveryKey: true}
}
