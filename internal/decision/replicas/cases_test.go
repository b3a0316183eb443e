package replicas_test

import (
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/decision/replicas"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestCases(t *testing.T) {
	testkit.ReplayDecision(t, "ComputeControlPlaneReplicas", replicas.Decide)
}
