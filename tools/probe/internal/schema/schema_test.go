package schema_test

import (
	"encoding/json"
	"testing"

	"github.com/google/go-cmp/cmp"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/tools/probe/internal/schema"
)

const resource = `{
	"attributes": {
		"name": {"type": "string", "required": true},
		"arn": {"type": "string", "computed": true},
		"taint": {"type": ["list", ["object", {"key": "string", "value": "string"}]], "optional": true}
	},
	"block_types": {
		"timeouts": {"nesting_mode": "single", "block": {}},
		"pool": {"nesting_mode": "set", "block": {"attributes": {"size": {"type": "number", "optional": true}}}},
		"vpc": {"nesting_mode": "list", "min_items": 1, "max_items": 1, "block": {}}
	}
}`

func resourceFields(t *testing.T) schema.Fields {
	t.Helper()
	var block tfjson.SchemaBlock
	err := json.Unmarshal([]byte(resource), &block)
	if err != nil {
		t.Fatal(err)
	}
	return schema.Of(&block)
}

func TestOf(t *testing.T) {
	want := schema.Fields{
		{Name: "arn", Type: cty.String, Output: true},
		{Name: "name", Type: cty.String, Required: true},
		{Name: "taint", NeedsEveryKey: true, Fields: schema.Fields{
			{Name: "key", Type: cty.String},
			{Name: "value", Type: cty.String},
		}},
		{Name: "pool", Repeats: true, Fields: schema.Fields{{Name: "size", Type: cty.Number}}},
		{Name: "vpc", Required: true, Fields: schema.Fields{}},
	}
	sameType := cmp.Comparer(func(a, b cty.Type) bool { return a == b })
	diff := cmp.Diff(want, resourceFields(t), sameType)
	if diff != "" {
		t.Errorf("fields (-want +got):\n%s", diff)
	}
}

func TestKnownDropsWhatTheReleaseLacksAtAnyDepth(t *testing.T) {
	written := schema.Object{"name": "a", "newer": 1, "pool": []any{schema.Object{"size": 1, "newer": 1}}}
	got := resourceFields(t).Known(written)
	diff := cmp.Diff(schema.Object{"name": "a", "pool": []any{schema.Object{"size": 1}}}, got)
	if diff != "" {
		t.Errorf("object (-want +got):\n%s", diff)
	}
}

func TestSourceGivesEveryKeyOnlyToAnAttributesObjects(t *testing.T) {
	written := schema.Object{"taint": []any{schema.Object{"key": "a"}}, "pool": []any{schema.Object{}}}
	got := resourceFields(t).Source(written)
	want := schema.Object{"taint": []any{schema.Object{"key": "a", "value": nil}}, "pool": []any{schema.Object{}}}
	diff := cmp.Diff(want, got)
	if diff != "" {
		t.Errorf("source (-want +got):\n%s", diff)
	}
}
