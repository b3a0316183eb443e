package survey_test

import (
	"context"
	"testing"

	"github.com/google/go-cmp/cmp"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/plumbline-k8s/plumbline/tools/probe/internal/pair"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/row"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/schema"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/survey"
	"github.com/plumbline-k8s/plumbline/tools/probe/internal/workspace"
)

// diskPlanner plans a resource whose size is computed if unwritten, must be positive, and replaces if it changes.
type diskPlanner struct {
	creations int
}

func (p *diskPlanner) Plan(_ context.Context, _ string, trials []*workspace.Trial) error {
	for _, trial := range trials {
		size, written := trial.Configuration["size"]
		switch {
		case size == -1:
			trial.Refusal = "negative"
		case trial.State == nil:
			p.creations++
			trial.Change = &tfjson.Change{After: trial.Configuration, AfterUnknown: schema.Object{"size": !written}}
		case written && size != trial.State["size"]:
			trial.Change = &tfjson.Change{Actions: tfjson.Actions{tfjson.ActionDelete, tfjson.ActionCreate}}
		default:
			trial.Change = &tfjson.Change{Actions: tfjson.Actions{tfjson.ActionNoop}}
		}
	}
	return nil
}

func TestRunGivesEachPairARowOrARefusal(t *testing.T) {
	sized := func(size int) schema.Object { return schema.Object{"size": size} }
	pairs := []pair.Pair{
		{Path: "size", Change: row.ChangeValue, First: sized(-1), Second: sized(4)},
		{Path: "size", Change: row.ChangeValue, First: sized(4), Second: sized(-1)},
		{Path: "size", Change: row.Remove, From: 4, First: sized(4), Second: schema.Object{}},
		{Path: "size", Change: row.Add, To: 4, First: schema.Object{}, Second: sized(4), Computed: 2},
	}
	planner := &diskPlanner{}
	fields := schema.Fields{{Name: "size", Type: cty.Number}}
	disks := survey.Survey{Planner: planner, Kind: "disk", Release: "1.0.0", Fields: fields}
	got, err := disks.Run(t.Context(), pairs)
	if err != nil {
		t.Fatal(err)
	}
	want := survey.Result{
		Rows: []row.Row{
			{
				Kind: "disk", Release: "1.0.0", Path: "size", Change: row.Remove, From: 4, Outcome: row.None,
				Before: schema.Object{"id": "probe", "size": 4}, After: schema.Object{},
			},
			{
				Kind: "disk", Release: "1.0.0", Path: "size", Change: row.Add, To: 4, Outcome: row.Replace,
				Invented: true,
				Before:   schema.Object{"id": "probe", "size": 2}, After: sized(4),
			},
		},
		Refused: []survey.Refusal{{Pair: pairs[0], Reason: "negative"}, {Pair: pairs[1], Reason: "negative"}},
	}
	diff := cmp.Diff(want, got)
	if diff != "" {
		t.Errorf("result (-want +got):\n%s", diff)
	}
	if planner.creations != 2 {
		t.Errorf("%d creations were planned; want one for each of the 2 valid first halves", planner.creations)
	}
}
