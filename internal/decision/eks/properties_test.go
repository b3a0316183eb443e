package eks_test

import (
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/eks"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func eachPlan(t *testing.T, law func(*pb.PlanEKSComputeConfigUpdateRequest, *pb.PlanEKSComputeConfigUpdateResponse) (applied bool)) {
	t.Helper()
	mutator := testkit.NewRequestMutator(t, "PlanEKSComputeConfigUpdate")
	applied := 0
	for range 5000 {
		req := mutator.Next().(*pb.PlanEKSComputeConfigUpdateRequest)
		resp, findings, err := eks.Decide(req, eks.Facts{})
		if err != nil {
			continue
		}
		resp.Findings = findings.Protos()
		wasApplied := law(req, resp)
		if wasApplied {
			applied++
		}
	}
	if applied < 200 {
		t.Errorf("the law applied to only %d requests", applied)
	}
}

func TestPlanningAgainIsANoOp(t *testing.T) {
	eachPlan(t, func(req *pb.PlanEKSComputeConfigUpdateRequest, resp *pb.PlanEKSComputeConfigUpdateResponse) bool {
		if resp.GetResulting() == nil {
			return false
		}
		req.Current = resp.GetResulting()
		again, _, err := eks.Decide(req, eks.Facts{})
		if err != nil || again.GetAction() != pb.EKSAction_EKS_ACTION_NO_OP || !proto.Equal(again.GetResulting(), resp.GetResulting()) {
			t.Fatalf("%v\ngives %v, %v", req, again, err)
		}
		return true
	})
}

func TestTheProviderNeverChangesThePlan(t *testing.T) {
	eachPlan(t, func(req *pb.PlanEKSComputeConfigUpdateRequest, resp *pb.PlanEKSComputeConfigUpdateResponse) bool {
		req.ProviderVersion = ""
		want, _, err := eks.Decide(req, eks.Facts{})
		testkit.Must(t, err)
		resp.Findings = nil
		resp.Verdict = want.GetVerdict()
		if !proto.Equal(resp, want) {
			t.Fatalf("with a provider %v, without %v", resp, want)
		}
		return true
	})
}

// Before 6.13.0, dropping the role while writing the flags false destroys the cluster.
func TestRemediesForOldProvidersKeepTheRole(t *testing.T) {
	eachPlan(t, func(req *pb.PlanEKSComputeConfigUpdateRequest, resp *pb.PlanEKSComputeConfigUpdateResponse) (applied bool) {
		for _, f := range resp.GetFindings() {
			mayBeOld := req.GetProviderVersion() == "" || strings.HasPrefix(req.GetProviderVersion(), "5.")
			if mayBeOld && strings.Contains(f.GetRemedy(), "flags false") {
				applied = true
				if !strings.Contains(f.GetRemedy(), "node_role_arn as the cluster has them") {
					t.Fatalf("%s: %s", f.GetRule(), f.GetRemedy())
				}
			}
		}
		return applied
	})
}
