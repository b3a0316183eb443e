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
		{"git@example.com:terraform-aws-modules/terraform-aws-eks.git?ref=master", "", "", release.EKSModule.Newest.String()},
		{"git@example.com:terraform-aws-modules/terraform-aws-eks.git?ref=2cb1fac", "", "", ""},
		{"github.com/terraform-google-modules/terraform-google-kubernetes-engine/modules/safer-cluster?ref=v27.0.0", "", "", "27.0.0"},
		{eks, "~> 19.0", "", "19.21.0"},
		{eks, "99.0.0", "", "99.0.0"},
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

func TestRefusedInputs(t *testing.T) {
	for _, c := range []struct {
		source, version, input, otherName string
		isRefused                         bool
	}{
		{eks, "21.0.0", "cluster_version", "kubernetes_version", true},
		{eks, "21.0.0", "cluster_addons", "addons", true},
		{eks, "21.0.0", "create_cluster_security_group", "create_security_group", true},
		{eks, "21.0.0", "cluster_tags", "", false},
		{eks, "21.0.0", "enable_cluster_creator_admin_permissions", "", false},
		{eks, "21.0.0", "cluster_iam_role_dns_suffix", "", true},
		{eks, "20.0.0", "aws_auth_roles", "", true},
		{eks, "19.21.0", "aws_auth_roles", "", false},
		{eks, "20.37.2", "kubernetes_version", "cluster_version", true},
		{gke + "//modules/beta-private-cluster", "43.0.0", "istio_auth", "", true},
		{gke + "//modules/beta-private-cluster", "42.0.0", "istio_auth", "", false},
		{gke + "//modules/beta-autopilot-public-cluster", "36.0.0", "enable_gcfs", "", true},
		{gke, "36.0.0", "enable_gcfs", "", false},
		{gke, "42.0.0", "default_compute_class_enabled", "", true},
		{gke + "//modules/beta-autopilot-private-cluster", "44.2.0", "default_compute_class_enabled", "", false},
		{eks, "20.30.0", "cluster_compute_config", "", true},
		{eks, "20.31.0", "cluster_compute_config", "", false},
		{eks, "19.21.0", "authentication_mode", "", true},
		{eks, "20.0.0", "authentication_mode", "", false},
		{eks, "20.37.2", "ip_family", "cluster_ip_family", true},
	} {
		otherName, isRefused := public.Recognise(c.source, c.version, "").Refuses(c.input)
		if otherName != c.otherName || isRefused != c.isRefused {
			t.Errorf("%+v: got %q, %v", c, otherName, isRefused)
		}
	}
}
