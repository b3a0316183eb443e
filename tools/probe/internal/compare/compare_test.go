package compare_test

import (
	"strings"
	"testing"

	"github.com/plumbline-k8s/plumbline/clients/go/embedded"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/compare"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/row"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/schema"
)

// machineTypeRow is a change that replaces a pool before google 5.10.0, with the given outcome.
func machineTypeRow(release string, outcome row.Outcome) row.Row {
	pool := func(machineType string) schema.Object {
		nodes := schema.Object{"machine_type": machineType}
		return schema.Object{"name": "web", "cluster": "prod", "node_config": []any{nodes}}
	}
	return row.Row{
		Kind: "google_container_node_pool", Release: release, Path: "node_config.machine_type", Change: row.ChangeValue,
		From: "e2-small", To: "e2-medium", Outcome: outcome, Before: pool("e2-small"), After: pool("e2-medium"),
	}
}

func TestDifferences(t *testing.T) {
	const change = `google_container_node_pool node_config.machine_type: "e2-small" to "e2-medium"` + "\n  "
	invented := machineTypeRow("5.10.0", row.Replace)
	invented.From = nil
	invented.Invented = true
	invented.Forces = []string{"node_config"}
	tests := []struct {
		name string
		row  row.Row
		want string
	}{
		{"both replace", machineTypeRow("5.9.0", row.Replace), ""},
		{"a roll is an update in a plan", machineTypeRow("5.10.0", row.Update), ""},
		{
			"only the provider replaces", machineTypeRow("5.10.0", row.Replace),
			change + "provider: replace; Plumbline: roll",
		},
		{
			"only Plumbline replaces", machineTypeRow("5.9.0", row.None),
			change + "provider: none; Plumbline: replace, for node_config[0].machine_type",
		},
		{
			"an invented value and another cause are told", invented,
			`google_container_node_pool node_config.machine_type: ` +
				`unwritten (the state's value is invented) to "e2-medium"` +
				"\n  provider: replace, for node_config; Plumbline: roll",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			differences, err := compare.Differences(t.Context(), embedded.New(), []row.Row{test.row})
			if err != nil {
				t.Fatal(err)
			}
			var got string
			for _, difference := range differences {
				got += difference.String()
			}
			if got != test.want {
				t.Errorf("got:\n%s\nwant:\n%s", got, test.want)
			}
		})
	}
}

func TestARefusedRequestNamesItsRow(t *testing.T) {
	unknown := machineTypeRow("5.9.0", row.Update)
	unknown.Kind = "google_compute_disk"
	_, err := compare.Differences(t.Context(), embedded.New(), []row.Row{unknown})
	if err == nil || !strings.HasPrefix(err.Error(), "google_compute_disk change node_config.machine_type: ") {
		t.Errorf("got the error %v", err)
	}
}
