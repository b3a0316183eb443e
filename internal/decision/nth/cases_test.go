package nth_test

import (
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/decision/nth"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestCases(t *testing.T) {
	testkit.ReplayDecision(t, "ValidateNTH", nth.Decide)
}
