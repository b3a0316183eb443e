package disruption

// Reading the values of a manifest, on both sides of a change.

import (
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// eachEntry ends a step of a table's path that stands for every entry of a list. Entries pair by name.
const eachEntry = "[]"

// pair is one value of a manifest before and after the change. A side that lacks it is nil.
type pair struct {
	// field has the indexes of after, or those of before for an entry that is removed.
	field         string
	before, after *structpb.Value
}

func (c *change) manifests() pair {
	return pair{before: objectOf(c.before), after: objectOf(c.after)}
}

func objectOf(fields members) *structpb.Value {
	if fields == nil {
		return nil
	}
	return structpb.NewStructValue(&structpb.Struct{Fields: fields})
}

func memberOf(object *structpb.Value, name string) *structpb.Value {
	return object.GetStructValue().GetFields()[name]
}

func entryName(entry *structpb.Value) string { return scalarText(memberOf(entry, "name")) }

// at follows a dotted path through objects.
func (p pair) at(path string) pair {
	for name := range strings.SplitSeq(path, ".") {
		p = pair{field: fieldpath.Key(p.field, name), before: memberOf(p.before, name), after: memberOf(p.after, name)}
	}
	return p
}

func (p pair) texts() (before, after string) { return scalarText(p.before), scalarText(p.after) }

// isWritten reports whether either side has a value.
func (p pair) isWritten() bool { return !isNull(p.before) || !isNull(p.after) }

func (p pair) isEmpty() bool { return isEmpty(p.before) && isEmpty(p.after) }

// isSwitched reports whether one text takes the place of another.
func (p pair) isSwitched() bool {
	before, after := p.texts()
	return before != "" && after != "" && before != after
}

// entries pairs those of two lists by name: first all of after, and then those that only before has.
func (p pair) entries() []pair {
	unpaired := map[string]*structpb.Value{}
	for _, entry := range p.before.GetListValue().GetValues() {
		unpaired[entryName(entry)] = entry
	}
	var entries []pair
	for i, entry := range p.after.GetListValue().GetValues() {
		name := entryName(entry)
		entries = append(entries, pair{field: fieldpath.Index(p.field, i), before: unpaired[name], after: entry})
		delete(unpaired, name)
	}
	for i, entry := range p.before.GetListValue().GetValues() {
		if unpaired[entryName(entry)] != nil {
			entries = append(entries, pair{field: fieldpath.Index(p.field, i), before: entry})
		}
	}
	return entries
}

func (p pair) isRemoved() bool { return p.after == nil }

// isKept reports whether both sides have an entry.
func (p pair) isKept() bool { return p.before != nil && p.after != nil }

func losesNamedEntry(before, after *structpb.Value) bool {
	return slices.ContainsFunc(pair{before: before, after: after}.entries(), pair.isRemoved)
}

// startsWith reports whether a list begins with all the elements of another.
func startsWith(list, start *structpb.Value) bool {
	items := list.GetListValue().GetValues()
	first := start.GetListValue().GetValues()
	return len(items) >= len(first) && slices.EqualFunc(items[:len(first)], first, hasSameContent)
}

// hasSameContent takes an empty list or object for an absent one. Unlike in Terraform, false, 0 and "" are values.
func hasSameContent(a, b *structpb.Value) bool {
	if isScalar(a) || isScalar(b) {
		return isScalar(a) && isScalar(b) && scalarText(a) == scalarText(b)
	}
	for name, member := range a.GetStructValue().GetFields() {
		if !hasSameContent(member, memberOf(b, name)) {
			return false
		}
	}
	for name, member := range b.GetStructValue().GetFields() {
		if memberOf(a, name) == nil && !hasSameContent(nil, member) {
			return false
		}
	}
	return slices.EqualFunc(a.GetListValue().GetValues(), b.GetListValue().GetValues(), hasSameContent)
}

func isScalar(v *structpb.Value) bool {
	return !isNull(v) && v.GetStructValue() == nil && v.GetListValue() == nil
}

// withValue returns a copy of an object that has a value at a dotted path. It shares all the rest.
func withValue(object *structpb.Value, path string, value *structpb.Value) *structpb.Value {
	name, rest, isNested := strings.Cut(path, ".")
	if isNested {
		value = withValue(memberOf(object, name), rest, value)
	}
	fields := members{}
	maps.Copy(fields, object.GetStructValue().GetFields())
	fields[name] = value
	return objectOf(fields)
}

// nearestInAfter returns the path in the request of a field, or of the nearest value round it that is still written.
func (c *change) nearestInAfter(field string) string {
	for field != "" && !hasPath(c.after, field) {
		field = field[:max(strings.LastIndexAny(field, ".["), 0)]
	}
	return strings.TrimSuffix("after."+field, ".")
}
