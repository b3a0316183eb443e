package public_test

import (
	"testing"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/terraform/public"
)

const (
	eks = "terraform-aws-modules/eks/aws"
	gke = "terraform-google-modules/kubernetes-engine/google"
)

func TestRecognise(t *testing.T) {
	for _, c := range []struct{ source, version, installed, want string }{
		{eks, "", "", release.EKSModule.Newest.String()},
		{eks, "~> 20.0", "", "20.37.2"},
		{eks, "~> 20.0", "20.33.1", "20.33.1"},
		{"mirror.example/" + eks, "21.1.0", "", "21.1.0"},
		{"git::https://example.com/terraform-aws-modules/terraform-aws-eks.git?ref=v20.36.0", "", "", "20.36.0"},
		{"git@example.com:terraform-aws-modules/terraform-aws-eks.git?ref=master", "", "", ""},
		{eks + "//modules/karpenter", "21.1.0", "", ""},
		{eks, "17.24.0", "", ""},
		{gke + "//modules/beta-private-cluster", "36.1.0", "", "36.1.0"},
		{gke + "//modules/workload-identity", "36.1.0", "", ""},
		{"terraform-aws-modules/vpc/aws", "", "", ""},
	} {
		got := ""
		if call := public.Recognise(c.source, c.version, c.installed); call != nil {
			got = call.Release.String()
			if len(call.Model.Resources) == 0 {
				t.Errorf("%s: the model makes nothing", c.source)
			}
		}
		if got != c.want {
			t.Errorf("%s at %q: got %q, want %q", c.source, c.version, got, c.want)
		}
	}
}
