// Package plan reads what Terraform planned for one resource.
package plan

import (
	"maps"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/plumbline-k8s/plumbline/tools/probe/internal/schema"
)

// madeUpID is the id of every resource in a state. A provider takes a resource without one for gone.
const madeUpID = "probe"

// StateAfter returns the attributes that a planned creation would leave in the state.
//
// Each value that is unknown until apply becomes its zero value, since a provider plans to compute a null again.
// But the one at the path becomes computed, unless that is nil; invented reports whether it was unknown.
func StateAfter(
	creation *tfjson.Change, fields schema.Fields, path string, computed any,
) (attributes schema.Object, invented bool) {
	filler := filler{path: path, computed: computed}
	attributes = filler.object("", fields, creation.After, creation.AfterUnknown)
	attributes["id"] = madeUpID
	return attributes, filler.invented
}

// filler fills in unknown values, and remembers whether one was at its path.
type filler struct {
	path     string
	computed any
	invented bool
}

// object returns a filled copy of a planned object. marks has its shape, with true for each unknown value.
func (f *filler) object(prefix string, fields schema.Fields, planned, marks any) schema.Object {
	plannedObject, _ := planned.(schema.Object)
	marksObject, _ := marks.(schema.Object)
	filled := schema.Object{}
	maps.Copy(filled, plannedObject)
	for _, field := range fields {
		filled[field.Name] = f.value(prefix+field.Name, field, plannedObject[field.Name], marksObject[field.Name])
	}
	return filled
}

func (f *filler) value(path string, field schema.Field, planned, marks any) any {
	if marks == true {
		return f.invent(path, field)
	}
	blocks, isList := planned.([]any)
	if !field.IsBlock() || !isList {
		return planned
	}
	blockMarks, _ := marks.([]any)
	filled := make([]any, len(blocks))
	for i, block := range blocks {
		var mark any
		if i < len(blockMarks) {
			mark = blockMarks[i]
		}
		filled[i] = f.object(path+".", field.Fields, block, mark)
	}
	return filled
}

func (f *filler) invent(path string, field schema.Field) any {
	if path != f.path {
		return field.Zero()
	}
	f.invented = true
	if f.computed == nil {
		return field.Zero()
	}
	return f.computed
}
