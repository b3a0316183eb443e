package pair_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/tools/probe/internal/pair"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/samples"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/schema"
)

func TestAll(t *testing.T) {
	name := schema.Field{Name: "name", Type: cty.String, Required: true}
	size := schema.Field{Name: "size", Type: cty.Number}
	spot := schema.Field{Name: "spot", Type: cty.Bool}
	enabled := schema.Field{Name: "enabled", Type: cty.Bool, Required: true}
	skipped := samples.Sample{Skip: "not under test"}
	tests := []struct {
		name    string
		fields  schema.Fields
		samples map[string]samples.Sample
		want    string
	}{
		{
			name:   "a required attribute changes both ways, and an output is left alone",
			fields: schema.Fields{{Name: "arn", Type: cty.String, Output: true}, name},
			want: `
				change name {"name":"alpha"} {"name":"beta"}
				change name {"name":"beta"} {"name":"alpha"}`,
		},
		{
			name:    "an optional attribute is also removed and added, beside what is required",
			fields:  schema.Fields{name, size},
			samples: map[string]samples.Sample{"name": skipped, "size": {Values: []any{50, 80}}},
			want: `
				change size {"name":"alpha","size":50} {"name":"alpha","size":80}
				change size {"name":"alpha","size":80} {"name":"alpha","size":50}
				remove size {"name":"alpha","size":80} {"name":"alpha"}
				add size {"name":"alpha"} {"name":"alpha","size":80} over 50`,
		},
		{
			name:   "both values of a flag are removed and added",
			fields: schema.Fields{spot},
			want: `
				change spot {"spot":false} {"spot":true}
				change spot {"spot":true} {"spot":false}
				remove spot {"spot":true} {}
				add spot {} {"spot":true} over false
				remove spot {"spot":false} {}
				add spot {} {"spot":false} over true`,
		},
		{
			name:    "an only value is not changed to itself",
			fields:  schema.Fields{size},
			samples: map[string]samples.Sample{"size": {Values: []any{1}}},
			want: `
				remove size {"size":1} {}
				add size {} {"size":1}`,
		},
		{
			name:   "a block is switched on, and is probed apart from what it holds",
			fields: schema.Fields{{Name: "gvnic", Fields: schema.Fields{enabled}}},
			want: `
				add-block gvnic {} {"gvnic":[{"enabled":true}]}
				remove-block gvnic {"gvnic":[{"enabled":true}]} {}
				change gvnic.enabled {"gvnic":[{"enabled":false}]} {"gvnic":[{"enabled":true}]}
				change gvnic.enabled {"gvnic":[{"enabled":true}]} {"gvnic":[{"enabled":false}]}`,
		},
		{
			name:    "a block that requires nothing is not added empty",
			fields:  schema.Fields{{Name: "disk", Fields: schema.Fields{size}}},
			samples: map[string]samples.Sample{"size": {Values: []any{1}}},
			want: `
				add-block disk {} {"disk":[{"size":1}]}
				remove-block disk {"disk":[{"size":1}]} {}
				remove disk.size {"disk":[{"size":1}]} {"disk":[{}]}
				add disk.size {"disk":[{}]} {"disk":[{"size":1}]}`,
		},
		{
			name:   "a block that the cloud always reports is added over that, with every key",
			fields: schema.Fields{{Name: "disk", Fields: schema.Fields{size, spot}}},
			samples: map[string]samples.Sample{
				"disk": {Stored: schema.Object{"size": 100}},
				"size": skipped,
				"spot": skipped,
			},
			want: `
				add-block disk {} {"disk":[{}]} over [{"size":100,"spot":false}]
				remove-block disk {"disk":[{}]} {}`,
		},
		{
			name:    "a required block that repeats gets a different second one",
			fields:  schema.Fields{{Name: "pool", Fields: schema.Fields{name}, Required: true, Repeats: true}},
			samples: map[string]samples.Sample{"name": skipped},
			want: `
				add-block pool {"pool":[{"name":"alpha"}]} {"pool":[{"name":"alpha"},{"name":"beta"}]}
				remove-block pool {"pool":[{"name":"alpha"},{"name":"beta"}]} {"pool":[{"name":"alpha"}]}`,
		},
		{
			name:   "both halves get the siblings that the release has",
			fields: schema.Fields{name, size, spot},
			samples: map[string]samples.Sample{
				"kind": {Holds: schema.Object{"size": 1}},
				"name": {With: schema.Object{"spot": true, "newer": 1}, Without: []string{"size"}},
				"size": skipped,
				"spot": skipped,
			},
			want: `
				change name {"name":"alpha","spot":true} {"name":"beta","spot":true}
				change name {"name":"beta","spot":true} {"name":"alpha","spot":true}`,
		},
		{
			name:    "what a block needs of the resource holds inside it too",
			fields:  schema.Fields{spot, {Name: "pool", Fields: schema.Fields{name}, Required: true}},
			samples: map[string]samples.Sample{"pool": {Resource: schema.Object{"spot": true}}, "spot": skipped},
			want: `
				change pool.name {"pool":[{"name":"alpha"}],"spot":true} {"pool":[{"name":"beta"}],"spot":true}
				change pool.name {"pool":[{"name":"beta"}],"spot":true} {"pool":[{"name":"alpha"}],"spot":true}`,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var got []string
			for _, made := range pair.All("kind", test.fields, samples.Table{Paths: test.samples}) {
				line := fmt.Sprintf("%s %s %s %s", made.Change, made.Path, text(t, made.First), text(t, made.Second))
				if made.Computed != nil {
					line += " over " + text(t, made.Computed)
				}
				got = append(got, line)
			}
			want := strings.Split(test.want, "\n\t\t\t\t")[1:]
			diff := cmp.Diff(want, got)
			if diff != "" {
				t.Errorf("pairs (-want +got):\n%s", diff)
			}
		})
	}
}

func text(t *testing.T, value any) string {
	t.Helper()
	content, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
