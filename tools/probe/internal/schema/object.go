package schema

import "github.com/zclconf/go-cty/cty"

// Zero returns what the provider stores for a field of which the cloud said nothing.
func (f Field) Zero() any {
	switch {
	case f.IsBlock():
		return []any{}
	case f.Type == cty.String:
		return ""
	case f.Type == cty.Number:
		return 0
	case f.Type == cty.Bool:
		return false
	case f.Type.IsMapType():
		return Object{}
	default:
		return []any{}
	}
}

// Known returns a copy of an object without what this release lacks, so that one sample serves every release.
func (fields Fields) Known(object Object) Object {
	known := Object{}
	for _, field := range fields {
		value, written := object[field.Name]
		if written {
			known[field.Name] = field.mapBlocks(value, field.Fields.Known)
		}
	}
	return known
}

// Stored returns an object as a state has it, with the zero value in each field that it lacks.
func (fields Fields) Stored(object Object) Object {
	stored := Object{}
	for _, field := range fields {
		value, present := object[field.Name]
		if !present {
			value = field.Zero()
		}
		stored[field.Name] = field.mapBlocks(value, field.Fields.Stored)
	}
	return stored
}

// Source returns an object as a .tf.json file must have it.
func (fields Fields) Source(object Object) Object {
	return fields.source(object, false)
}

func (fields Fields) source(object Object, needsEveryKey bool) Object {
	source := Object{}
	for _, field := range fields {
		value, written := object[field.Name]
		if !written && !needsEveryKey {
			continue
		}
		source[field.Name] = field.mapBlocks(value, func(block Object) Object {
			return field.Fields.source(block, field.NeedsEveryKey)
		})
	}
	return source
}

// mapBlocks converts each block in the field's value. It returns an attribute's value as it is.
func (f Field) mapBlocks(value any, convert func(Object) Object) any {
	blocks, isList := value.([]any)
	if !f.IsBlock() || !isList {
		return value
	}
	converted := make([]any, len(blocks))
	for i, block := range blocks {
		object, _ := block.(Object)
		converted[i] = convert(object)
	}
	return converted
}
