package disruption_test

import (
	"testing"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/decision/disruption"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func decide(req *pb.PlanDisruptionRequest) (*pb.PlanDisruptionResponse, rule.Findings, error) {
	return disruption.Decide(req, disruption.Facts{})
}

func TestCases(t *testing.T) { testkit.ReplayDecision(t, "PlanDisruption", decide) }
