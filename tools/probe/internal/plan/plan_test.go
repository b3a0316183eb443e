package plan_test

import (
	"encoding/json"
	"slices"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/tools/probe/internal/plan"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/row"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/schema"
)

func parse(t *testing.T, text string) *tfjson.Change {
	t.Helper()
	var change tfjson.Change
	err := json.Unmarshal([]byte(text), &change)
	if err != nil {
		t.Fatal(err)
	}
	return &change
}

func TestStateAfter(t *testing.T) {
	fields := schema.Fields{
		{Name: "id", Type: cty.String},
		{Name: "labels", Type: cty.Map(cty.String)},
		{Name: "auth", Fields: schema.Fields{}},
		{Name: "node", Fields: schema.Fields{{Name: "size", Type: cty.Number}, {Name: "spot", Type: cty.Bool}}},
	}
	// One creation serves every case, as it serves many pairs, so a case that changed it would fail the next.
	creation := parse(t, `{
		"after": {"node": [{"spot": null}]},
		"after_unknown": {"id": true, "labels": true, "auth": true, "node": [{"size": true}]}}`)
	const zeros = `{"auth":[],"id":"probe","labels":{},"node":[{"size":0,"spot":null}]}`
	tests := []struct {
		name, path string
		computed   any
		want       string
		invented   bool
	}{
		{
			"an unknown value at the path is invented", "node.size", 50,
			`{"auth":[],"id":"probe","labels":{},"node":[{"size":50,"spot":null}]}`, true,
		},
		{"a null at the path stays null", "node.spot", true, zeros, false},
		{"an unknown block is absent", "auth", nil, zeros, true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			state, invented := plan.StateAfter(creation, fields, test.path, test.computed)
			got, err := json.Marshal(state)
			if err != nil {
				t.Fatal(err)
			}
			if string(got) != test.want || invented != test.invented {
				t.Errorf("got %s, %t; want %s, %t", got, invented, test.want, test.invented)
			}
		})
	}
}

func TestOutcome(t *testing.T) {
	tests := []struct {
		name, change string
		want         row.Outcome
	}{
		{"destroy first", `{"actions": ["delete", "create"]}`, row.Replace},
		{"create first", `{"actions": ["create", "delete"]}`, row.Replace},
		{"update", `{"actions": ["update"], "before": {"a": 1}, "after": {"a": 2}}`, row.Update},
		{"update to an unknown value", `{"actions": ["update"], "before": {"a": 1}, "after": {}}`, row.Update},
		{"only sensitive marks", `{"actions": ["update"], "before": {"a": 1}, "after": {"a": 1}}`, row.None},
		{"nothing", `{"actions": ["no-op"]}`, row.None},
		{"a creation means that the state was not read", `{"actions": ["create"]}`, ""},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got, err := plan.Outcome(parse(t, test.change))
			if got != test.want || (err != nil) != (test.want == "") {
				t.Errorf("got %q, %v; want %q", got, err, test.want)
			}
		})
	}
}

func TestOtherCauses(t *testing.T) {
	change := parse(t, `{"replace_paths": [["node", 0, "disk_size"], ["node", 1, "disk_size"], ["name"]]}`)
	for probed, want := range map[string][]string{
		"node.disk_size": nil,
		"node":           nil,
		"node.disk":      {"name", "node.disk_size"},
		"name.suffix":    {"name", "node.disk_size"},
	} {
		got := plan.OtherCauses(change, probed)
		if !slices.Equal(got, want) {
			t.Errorf("%s got %v; want %v", probed, got, want)
		}
	}
}
