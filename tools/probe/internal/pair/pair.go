// Package pair makes, from a schema, pairs of configurations that differ in one attribute or block.
package pair

import (
	"maps"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/tools/probe/internal/row"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/samples"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/schema"
)

// Pair is one resource as it was written first, and as it is written next.
type Pair struct {
	// Path has no indexes, as in "node_config.machine_type".
	Path   string
	Change row.Change
	// From and To are what is written at the path; nil is unwritten.
	From, To      any
	First, Second schema.Object
	// Computed is the value to put in the state at the path, if the provider leaves it to the cloud.
	// If it is nil, the state gets the zero value.
	Computed any
}

// All returns the pairs of every field of a resource that can be written, at any depth.
func All(kind string, fields schema.Fields, table samples.Table) []Pair {
	resource := place{
		table:          table,
		resourceFields: fields,
		path:           kind,
		fields:         fields,
		object:         minimal(table, kind, fields),
		enclose:        maps.Clone[schema.Object],
	}
	return resource.pairs()
}

// place is a resource, or a block within a valid resource.
type place struct {
	table          samples.Table
	resourceFields schema.Fields
	// needs is the arguments that must be at the top of the resource.
	needs schema.Object
	// path begins with the kind.
	path   string
	fields schema.Fields
	// object is what is written here besides the probed field.
	object schema.Object
	// enclose returns the whole resource that has the given object here.
	enclose func(schema.Object) schema.Object
}

func (p place) pairs() []Pair {
	var pairs []Pair
	for _, field := range p.fields {
		sample := p.table.For(p.path + "." + field.Name)
		if field.Output || sample.Skip != "" {
			continue
		}
		prepared := p.preparedFor(sample)
		if field.IsBlock() {
			pairs = append(pairs, prepared.blockPairs(field, sample.Stored)...)
		} else {
			pairs = append(pairs, prepared.attributePairs(field, sample.ValuesOf(field.Type))...)
		}
	}
	return pairs
}

// preparedFor returns the place with what the sample needs around it. Both halves of a pair get that, so that it is
// never the cause of an outcome.
func (p place) preparedFor(sample samples.Sample) place {
	prepared := p
	prepared.object = maps.Clone(p.object)
	maps.Copy(prepared.object, sample.With)
	for _, name := range sample.Without {
		delete(prepared.object, name)
	}
	prepared.needs = schema.Object{}
	maps.Copy(prepared.needs, p.needs)
	maps.Copy(prepared.needs, sample.Resource)
	return prepared
}

// attributePairs probes both directions, since some rules go one way only.
func (p place) attributePairs(field schema.Field, values []any) []Pair {
	a := values[0]
	b := values[len(values)-1]
	var pairs []Pair
	var computed any
	if len(values) > 1 {
		computed = a
		pairs = append(pairs, p.pair(field, row.ChangeValue, a, b), p.pair(field, row.ChangeValue, b, a))
	}
	if field.Required {
		return pairs
	}
	added := p.pair(field, row.Add, nil, b)
	added.Computed = computed
	pairs = append(pairs, p.pair(field, row.Remove, b, nil), added)
	// Either value of a flag may be its default, and writing the default shows nothing.
	if field.Type == cty.Bool && len(values) > 1 {
		added = p.pair(field, row.Add, nil, a)
		added.Computed = b
		pairs = append(pairs, p.pair(field, row.Remove, a, nil), added)
	}
	return pairs
}

// blockPairs probes the number of blocks apart from what they hold, since either may replace without the other.
func (p place) blockPairs(field schema.Field, stored schema.Object) []Pair {
	path := p.path + "." + field.Name
	block := typical(p.table, path, field.Fields)
	one := []any{block}
	var pairs []Pair
	if !field.Required {
		added := p.pair(field, row.AddBlock, nil, one)
		if stored != nil {
			added.Computed = []any{field.Fields.Stored(stored)}
		}
		pairs = append(pairs, added, p.pair(field, row.RemoveBlock, one, nil))
	}
	if field.Repeats {
		two := []any{block, distinct(p.table, path, field.Fields, block)}
		pairs = append(pairs, p.pair(field, row.AddBlock, one, two), p.pair(field, row.RemoveBlock, two, one))
	}
	inside := p
	inside.path = path
	inside.fields = field.Fields
	inside.object = minimal(p.table, path, field.Fields)
	inside.enclose = func(object schema.Object) schema.Object {
		return p.enclose(with(p.object, field.Name, []any{object}))
	}
	return append(pairs, inside.pairs()...)
}

func (p place) pair(field schema.Field, change row.Change, from, to any) Pair {
	_, path, _ := strings.Cut(p.path+"."+field.Name, ".")
	return Pair{
		Path:   path,
		Change: change,
		From:   from,
		To:     to,
		First:  p.resourceWith(field, from),
		Second: p.resourceWith(field, to),
	}
}

// resourceWith returns the whole resource that has the value in the field.
func (p place) resourceWith(field schema.Field, value any) schema.Object {
	resource := maps.Clone(p.needs)
	maps.Copy(resource, p.enclose(with(p.object, field.Name, value)))
	return p.resourceFields.Known(resource)
}

// with returns a copy of the object that has the value under the name, or nothing there if the value is nil.
func with(object schema.Object, name string, value any) schema.Object {
	changed := maps.Clone(object)
	changed[name] = value
	if value == nil {
		delete(changed, name)
	}
	return changed
}
