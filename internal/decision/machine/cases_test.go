package machine_test

import (
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/decision/machine"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestCases(t *testing.T) {
	testkit.ReplayFunc(t, "EvaluateMachineHealth", machine.Decide)
}
