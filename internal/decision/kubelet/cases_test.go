package kubelet_test

import (
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/decision/kubelet"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestCases(t *testing.T) {
	testkit.ReplayFunc(t, "NormalizeKubeletConfig", func(r *request) (*response, error) { return kubelet.Decide(r, kubelet.Origin{}) })
}
