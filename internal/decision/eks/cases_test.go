package eks_test

import (
	"testing"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/eks"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestCases(t *testing.T) {
	testkit.ReplayFunc(t, "PlanEKSComputeConfigUpdate", func(r *pb.PlanEKSComputeConfigUpdateRequest) (*pb.PlanEKSComputeConfigUpdateResponse, error) {
		return eks.Decide(r, eks.Origin{})
	})
}
