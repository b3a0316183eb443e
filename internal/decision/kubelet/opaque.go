package kubelet

// Settings that Plumbline does not know. GKE adds them faster than any table, and they must survive an update.

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/rule"
)

func isOutputOnly(foldedKey string) bool { return strings.HasPrefix(foldedKey, "effective") }

// unrecognizedSetting names the setting as the first document to mention it does. That is the current
// one, if any, whose spelling is the API's.
func (r reader) unrecognizedSetting(g *group, key string) *setting {
	id := [2]string{g.name, fold(key)}
	if r.unrecognized[id] == nil {
		s := &setting{name: lowerCamel(key), kind: opaque, group: g.name, leaf: lowerCamel(key)}
		if g.name != "" {
			s.name = g.name + "." + s.leaf
		}
		r.unrecognized[id] = s
	}
	return r.unrecognized[id]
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

func (w *writtenValue) readOpaque(inState bool) error {
	cleaned, err := clean(w.raw, w.terraform, w.path)
	if err != nil || isOmitted(cleaned, inState || w.terraform) {
		return err
	}
	w.stated = true
	w.value = value{
		text:     compactJSON(cleaned.AsInterface()),
		json:     cleaned,
		identity: compactJSON(numbersAsText(cleaned.AsInterface())),
	}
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
			key = lowerCamel(key)
		}
		if terraform && isOmitted(member, true) {
			continue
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
