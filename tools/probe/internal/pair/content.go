package pair

import (
	"maps"
	"reflect"

	"github.com/plumbline-k8s/plumbline/tools/probe/internal/samples"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/schema"
)

// minimal returns the least that a resource or block must hold to be valid.
func minimal(table samples.Table, path string, fields schema.Fields) schema.Object {
	object := schema.Object{}
	for _, field := range fields {
		fieldPath := path + "." + field.Name
		switch {
		case field.Required && field.IsBlock():
			object[field.Name] = []any{minimal(table, fieldPath, field.Fields)}
		case field.Required && field.Name == "enabled":
			// A provider may take a block that is switched off for no block at all.
			object[field.Name] = true
		case field.Required:
			object[field.Name] = table.For(fieldPath).ValuesOf(field.Type)[0]
		}
	}
	maps.Copy(object, fields.Known(table.For(path).Holds))
	return object
}

// typical returns a minimal block that holds something if it can, since a provider may take an empty block for none.
func typical(table samples.Table, path string, fields schema.Fields) schema.Object {
	object := minimal(table, path, fields)
	if len(object) > 0 {
		return object
	}
	for _, field := range fields {
		sample := table.For(path + "." + field.Name)
		if !field.IsBlock() && !field.Output && sample.Skip == "" {
			values := sample.ValuesOf(field.Type)
			return with(object, field.Name, values[len(values)-1])
		}
	}
	return object
}

// distinct returns a second block to stand beside the given one. It differs in the first attribute that can,
// since a set takes two equal blocks for one.
func distinct(table samples.Table, path string, fields schema.Fields, block schema.Object) schema.Object {
	for _, field := range fields {
		written, isWritten := block[field.Name]
		if !isWritten || field.IsBlock() {
			continue
		}
		for _, value := range table.For(path + "." + field.Name).ValuesOf(field.Type) {
			if !reflect.DeepEqual(value, written) {
				return with(block, field.Name, value)
			}
		}
	}
	return block
}
