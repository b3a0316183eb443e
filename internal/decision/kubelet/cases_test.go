package kubelet_test

import (
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestCases(t *testing.T) {
	testkit.ReplayDecision(t, "NormalizeKubeletConfig", func(r *request) (*response, rule.Findings, error) { return kubelet.Decide(r, kubelet.Facts{}) })
}
