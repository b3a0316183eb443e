package kubelet

// Settings that Plumbline does not know. GKE adds them faster than any table, and they must survive an update.

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

func isOutputOnly(foldedKey string) bool { return strings.HasPrefix(foldedKey, "effective") }

// unrecognizedField names the setting as the first document to mention it does. That is the current
// one, if any, whose spelling is the API's.
func (c *comparison) unrecognizedField(g *group, folded string, m *mention) *field {
	id := [2]string{g.name, folded}
	if f := c.unrecognized[id]; f != nil {
		return f
	}
	s := &setting{kind: opaque, group: g.name, leaf: lowerCamel(m.key), provider: always}
	s.name = s.leaf
	if g.name != "" {
		s.name = g.name + "." + s.leaf
	}
	if c.unrecognized == nil {
		c.unrecognized = map[[2]string]*field{}
	}
	c.unrecognized[id] = &field{setting: s}
	c.fields = append(c.fields, c.unrecognized[id])
	return c.unrecognized[id]
}

func lowerCamel(key string) string {
	words := strings.Split(key, "_")
	for i, word := range words {
		if i > 0 && word != "" && word[0] >= 'a' && word[0] <= 'z' {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, "")
}

func (m *mention) readOpaque(inState bool) error {
	cleaned, err := clean(m.raw, m.terraform, m.path)
	if err != nil || isOmitted(cleaned, inState || m.terraform) {
		return err
	}
	m.stated = true
	m.value = value{text: compactJSON(cleaned.AsInterface()), json: cleaned, identity: compactJSON(numbersAsText(cleaned.AsInterface()))}
	return nil
}

// clean copies an opaque value without its output-only members, and turns Terraform's spelling into the API's.
func clean(v *structpb.Value, terraform bool, path func() string) (*structpb.Value, error) {
	if terraform && asObject(v) != nil {
		v = onlyItem(v)
	}
	switch given := v.GetKind().(type) {
	case *structpb.Value_StructValue:
		return cleanObject(given.StructValue, terraform, path)
	case *structpb.Value_ListValue:
		list := &structpb.ListValue{}
		for _, item := range given.ListValue.GetValues() {
			cleaned, err := clean(item, terraform, path)
			if err != nil {
				return nil, err
			}
			list.Values = append(list.Values, cleaned)
		}
		return structpb.NewListValue(list), nil
	case *structpb.Value_NumberValue:
		if math.IsNaN(given.NumberValue) || math.IsInf(given.NumberValue, 0) {
			return nil, rule.Refuse(path(), "holds a number that JSON cannot express")
		}
		return structpb.NewNumberValue(given.NumberValue), nil
	case *structpb.Value_StringValue:
		return structpb.NewStringValue(given.StringValue), nil
	case *structpb.Value_BoolValue:
		return structpb.NewBoolValue(given.BoolValue), nil
	default:
		return structpb.NewNullValue(), nil
	}
}

func cleanObject(object *structpb.Struct, terraform bool, path func() string) (*structpb.Value, error) {
	members := map[string]*structpb.Value{}
	for _, key := range sortedKeys(object) {
		if isOutputOnly(fold(key)) {
			continue
		}
		member, err := clean(object.GetFields()[key], terraform, path)
		if err != nil {
			return nil, err
		}
		if terraform {
			if key = lowerCamel(key); isOmitted(member, true) {
				continue
			}
		}
		if members[key] != nil {
			return nil, rule.Refuse(path(), "holds one key in two spellings")
		}
		members[key] = member
	}
	return structpb.NewStructValue(&structpb.Struct{Fields: members}), nil
}

// numbersAsText makes 5 equal "5": the API writes 64-bit integers in quotes, Terraform doesn't.
func numbersAsText(v any) any {
	switch v := v.(type) {
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case []any:
		for i := range v {
			v[i] = numbersAsText(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = numbersAsText(v[key])
		}
	}
	return v
}

func compactJSON(v any) string {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic("kubelet: a cleaned value is not JSON")
	}
	return strings.TrimSuffix(b.String(), "\n")
}

func (c *comparison) checkUnrecognized() {
	for _, f := range c.fields {
		if f.kind != opaque || !f.desired.stated || f.current.stated || slices.Contains(passedThrough, fold(f.name)) {
			continue
		}
		remedy := "Check the spelling against GKE's NodeKubeletConfig."
		if nearest := nearestSetting(f); nearest != "" {
			remedy = "Rename it to " + nearest + " if that was meant, or check the spelling against GKE's NodeKubeletConfig."
		}
		c.findings.Add(unknownField, f.desired.path(),
			quote.Value(f.desired.key)+" is no kubelet setting that Plumbline knows. It is passed on unchecked, and GKE refuses what it does not know.", remedy)
	}
}

func nearestSetting(f *field) string {
	g := topLevel
	if f.group != "" {
		g = topLevel.groups[fold(f.group)]
	}
	var names []string
	for _, s := range g.settings {
		names = append(names, s.leaf)
	}
	slices.Sort(names)
	nearest := spelling.Nearest(f.leaf, names)
	if f.desired.terraform {
		return fieldpath.Snake(nearest)
	}
	return nearest
}
