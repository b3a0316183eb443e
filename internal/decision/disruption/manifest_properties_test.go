package disruption_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// manifestRequests returns those of the cases that compare two manifests.
func manifestRequests(t testing.TB) []*pb.PlanDisruptionRequest {
	var requests []*pb.PlanDisruptionRequest
	for _, c := range testkit.Cases(t, "PlanDisruption") {
		req := c.Message(t).(*pb.PlanDisruptionRequest)
		if c.Error == "" && req.GetBefore() != nil && req.GetAfter() != nil && !strings.Contains(req.GetKind(), "_") {
			requests = append(requests, req)
		}
	}
	if len(requests) < 50 {
		t.Fatalf("only %d cases compare manifests", len(requests))
	}
	return requests
}

func TestAManifestComparedWithItselfHasNoEffect(t *testing.T) {
	for _, original := range manifestRequests(t) {
		for _, manifest := range []*structpb.Struct{original.GetBefore(), original.GetAfter()} {
			req := proto.CloneOf(original)
			req.Before = manifest
			req.After = proto.CloneOf(manifest)
			resp, _, err := decide(req)
			testkit.Must(t, err)
			if resp.GetEffect() != pb.Effect_EFFECT_NONE || resp.GetVerdict() != pb.Verdict_VERDICT_PASS {
				t.Errorf("%v gives %v", req, resp)
			}
		}
	}
}

func TestTheOrderOfAShootsPoolsMeansNothing(t *testing.T) {
	outcomeOf := func(req *pb.PlanDisruptionRequest) []string {
		resp, findings, err := decide(req)
		testkit.Must(t, err)
		outcome := []string{fmt.Sprint(resp.GetEffect(), resp.GetRefused())}
		for _, f := range findings {
			outcome = append(outcome, f.Rule.ID+f.Message)
		}
		slices.Sort(outcome)
		return outcome
	}
	reordered := 0
	for _, req := range manifestRequests(t) {
		want := outcomeOf(req)
		provider := req.GetAfter().GetFields()["spec"].GetStructValue().GetFields()["provider"]
		pools := provider.GetStructValue().GetFields()["workers"].GetListValue().GetValues()
		if len(pools) < 2 {
			continue
		}
		reordered++
		slices.Reverse(pools)
		if got := outcomeOf(req); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if reordered == 0 {
		t.Error("no case has two pools")
	}
}

func TestDecidingLeavesAManifestAsItIs(t *testing.T) {
	for _, req := range manifestRequests(t) {
		original := proto.CloneOf(req)
		_, _, err := decide(req)
		testkit.Must(t, err)
		if !proto.Equal(req, original) {
			t.Errorf("%v became %v", original, req)
		}
	}
}

func TestAMalformedManifestIsRefusedAtItsField(t *testing.T) {
	for _, row := range []struct{ kind, spec, field string }{
		{"Shoot", `[]`, "after.spec"},
		{"Shoot", `{"kubernetes": {"version": 1.30}}`, "after.spec.kubernetes.version"},
		{"Shoot", `{"kubernetes": {"kubelet": "a"}}`, "after.spec.kubernetes.kubelet"},
		{"Shoot", `{"provider": {"workers": [{"name": "a"}, {}]}}`, "after.spec.provider.workers[1]"},
		{"Shoot", `{"provider": {"workers": [{"name": "a", "zones": "b"}]}}`, "after.spec.provider.workers[0].zones"},
		{"Cluster", `{"subnets": [{"name": "a"}, {"name": "a"}]}`, "after.spec.subnets[1].name"},
		{"Cluster", `{"etcdClusters": [{"name": "a", "etcdMembers": 3}]}`, "after.spec.etcdClusters[0].etcdMembers"},
		{"InstanceGroup", `{"taints": "a:NoSchedule"}`, "after.spec.taints"},
	} {
		req := &pb.PlanDisruptionRequest{Kind: row.kind, After: &structpb.Struct{}}
		testkit.Must(t, req.GetAfter().UnmarshalJSON([]byte(`{"spec": `+row.spec+`}`)))
		_, _, err := decide(req)
		refusal, isRefusal := errors.AsType[*rule.Refusal](err)
		if !isRefusal || refusal.Field != row.field {
			t.Errorf("%s %s gives %v, want a refusal of %s", row.kind, row.spec, err, row.field)
		}
	}
}
