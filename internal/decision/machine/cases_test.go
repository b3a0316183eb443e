package machine_test

import (
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestCases(t *testing.T) {
	testkit.ReplayDecision(t, "EvaluateMachineHealth", machine.Decide)
}
