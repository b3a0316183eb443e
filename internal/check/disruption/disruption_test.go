package disruption_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

type object = map[string]any

func asJSON(t *testing.T, value any) string {
	text, err := json.Marshal(value)
	testkit.Must(t, err)
	return string(text)
}

// asHCL writes a list of objects as blocks, and any other value as an argument.
func asHCL(t *testing.T, body object) string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(body)) {
		list, _ := body[name].([]any)
		isBlocks := false
		for _, item := range list {
			if block, isBlock := item.(object); isBlock {
				isBlocks = true
				fmt.Fprintf(&text, "%s {\n%s}\n", name, asHCL(t, block))
			}
		}
		if !isBlocks {
			fmt.Fprintf(&text, "%s = %s\n", name, asJSON(t, body[name]))
		}
	}
	return text.String()
}

// The cases with state hold what real providers stored, and what they then planned for some source.
func TestSourceBesideRealStateGetsTheDecisionsAnswer(t *testing.T) {
	decisions := service.New(limit.Local())
	compared := 0
	for _, c := range testkit.Cases(t, "PlanDisruption") {
		req := c.Message(t).(*pb.PlanDisruptionRequest)
		if !strings.HasPrefix(c.Name, "disruption/") || !req.GetBeforeIsState() {
			continue
		}
		want, err := decisions.PlanDisruption(t.Context(), req)
		testkit.Must(t, err)
		state := asJSON(t, object{"version": 4, "terraform_version": "1.15.5", "lineage": "x", "resources": []any{object{
			"mode": "managed", "type": req.GetKind(), "name": "a", "instances": []any{object{"attributes": req.GetBefore().AsMap()}},
		}}})
		for name, source := range map[string]string{
			"main.tf":      fmt.Sprintf("resource %q \"a\" {\n%s}\n", req.GetKind(), asHCL(t, req.GetAfter().AsMap())),
			"main.tf.json": asJSON(t, object{"resource": object{req.GetKind(): object{"a": req.GetAfter().AsMap()}}}),
		} {
			checked, err := decisions.Check(t.Context(), &pb.CheckRequest{
				Files:   testkit.TextFiles(name, source, "terraform.tfstate", state),
				Options: &pb.CheckOptions{AwsProviderVersion: req.GetRelease(), GoogleProviderVersion: req.GetRelease()},
			})
			testkit.Must(t, err)
			got := pb.Effect_EFFECT_UPDATE // a decision is listed only if it has a finding
			for _, subject := range checked.GetSubjects() {
				got = max(got, subject.GetDecision().GetDisruption().GetEffect())
			}
			compared++
			isQuiet := checked.GetVerdict() == pb.Verdict_VERDICT_PASS
			if got != max(want.GetEffect(), pb.Effect_EFFECT_UPDATE) || strings.Contains(c.Name, "unchanged") && !isQuiet {
				t.Errorf("%s as %s: want %v, got %v", c.Name, name, want.GetEffect(), checked.GetFindings())
			}
		}
	}
	if compared < 60 {
		t.Errorf("only %d were compared", compared)
	}
}
