package eks_test

import (
	"testing"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/eks"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestCases(t *testing.T) {
	testkit.ReplayDecision(t, "PlanEKSComputeConfigUpdate", func(r *pb.PlanEKSComputeConfigUpdateRequest) (*pb.PlanEKSComputeConfigUpdateResponse, rule.Findings, error) {
		return eks.Decide(r, eks.Facts{})
	})
}
