package disruption

// Refusing a manifest in which a change would be passed over or misread.

import (
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

// shape is what must hold of the values at a path, where they are written.
type shape struct {
	path string
	// holds is nil if only the way to the values matters.
	holds func(*structpb.Value) bool
	// reason continues a sentence that begins with the field.
	reason string
}

// versionAt is the shape of a version. YAML reads an unquoted 1.30 as the number 1.3, which would pass for a fall.
func versionAt(path string) shape {
	return shape{path: path, holds: isText, reason: "must be a string: put the version in quotes"}
}

func isText(v *structpb.Value) bool {
	_, isString := v.GetKind().(*structpb.Value_StringValue)
	return isString
}

func isList(v *structpb.Value) bool { return v.GetListValue() != nil }

// shapesOf returns what a table's rows need. prefix leads to the paths that do not start at the top.
func shapesOf(t *manifestTable, prefix string) []shape {
	var shapes []shape
	for _, r := range t.Rows {
		if !r.rolls() && r.Refused == "" {
			continue
		}
		for _, path := range r.Paths {
			needed := shape{path: path}
			if !isFromTop(path) {
				needed.path = prefix + path
			}
			if r.When == whenNotExtended || r.Compare == "set" || r.Groups == namedRoles {
				needed.holds = isList
				needed.reason = "must be a list"
			}
			shapes = append(shapes, needed)
		}
	}
	return shapes
}

func isFromTop(path string) bool { return strings.HasPrefix(path, "spec.") }

func (c *change) checkManifests(before, after *structpb.Struct) error {
	if c.unknown != nil {
		return rule.Refuse("unknown", "is only for a Terraform resource, since a manifest holds all its values")
	}
	if err := c.kind.checkManifest("before", before); err != nil {
		return err
	}
	return c.kind.checkManifest("after", after)
}

func (k *kind) checkManifest(side string, manifest *structpb.Struct) error {
	fields := manifest.GetFields()
	switch {
	case manifest == nil:
		return nil
	case !isNull(fields["kind"]) && fields["kind"].GetStringValue() != k.name:
		return rule.Refuse(side+".kind", "must be "+k.name+", as the request's kind is")
	case isNull(fields["spec"]) && isNull(fields["metadata"]):
		return rule.Refuse(side, "has neither metadata nor spec: give the whole manifest")
	}
	top := objectOf(fields)
	if err := (shape{}).check(side, top, namePath); err != nil {
		return err
	}
	for _, needed := range k.manifest.shapes() {
		if err := needed.check(side, top, needed.path); err != nil {
			return err
		}
	}
	return nil
}

// check follows the rest of the shape's path from a value.
func (s shape) check(field string, v *structpb.Value, rest string) error {
	switch {
	case isNull(v):
		return nil
	case rest == "" && s.holds != nil && !s.holds(v):
		return rule.Refuse(field, s.reason)
	case rest == "":
		return nil
	case v.GetStructValue() == nil:
		return rule.Refuse(field, "must be an object")
	}
	step, rest, _ := strings.Cut(rest, ".")
	name, isOfEntries := strings.CutSuffix(step, eachEntry)
	if isOfEntries {
		return s.checkEntries(fieldpath.Key(field, name), memberOf(v, name), rest)
	}
	return s.check(fieldpath.Key(field, name), memberOf(v, name), rest)
}

func (s shape) checkEntries(field string, list *structpb.Value, rest string) error {
	if !isNull(list) && !isList(list) {
		return rule.Refuse(field, "must be a list")
	}
	isTaken := map[string]bool{}
	for i, entry := range list.GetListValue().GetValues() {
		entryField := fieldpath.Index(field, i)
		name := entryName(entry)
		switch {
		case entry.GetStructValue() == nil:
			return rule.Refuse(entryField, "must be an object")
		case name == "":
			return rule.Refuse(entryField, "needs a name, since entries are paired by it")
		case isTaken[name]:
			return rule.Refuse(entryField+".name", "is that of an earlier entry")
		}
		isTaken[name] = true
		if err := s.check(entryField, entry, rest); err != nil {
			return err
		}
	}
	return nil
}
