package public_test

import (
	"testing"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/plumbline-k8s/plumbline/internal/terraform/public"
)

func TestWhichCallsSuggestACluster(t *testing.T) {
	const repository = "git::https://example.com/acme/"
	for _, c := range []struct {
		source, input string
		want          bool
	}{
		{repository + "m.git//eks?ref=v1", "", true},
		{repository + "m.git//modules/cluster", "", true},
		{repository + "m.git//gcp/node_pool", "", true},
		{repository + "terraform-aws-k8s.git", "", true},
		{"acme/kubernetes-cluster/google", "", true},
		{"acme/node-group/aws", "", true},
		{repository + "m.git//compute", "node_pools", true},
		{repository + "m.git//compute", "cluster_name", false},
		{repository + "eks.git//modules/vpc", "", false},
		{repository + "m.git//eks-addons", "", false},
		{repository + "m.git//redis/cluster", "", false},
		{repository + "m.git//k8s-namespace", "", false},
		{"acme/rds-cluster/aws", "", false},
		{"acme/cert-manager/kubernetes", "", false},
		{"terraform-aws-modules/ecs/aws//modules/cluster", "", false},
		{"terraform-aws-modules/eks/aws//modules/karpenter", "", false},
	} {
		call := &hclsyntax.Block{Body: &hclsyntax.Body{Attributes: hclsyntax.Attributes{c.input: {}}}}
		if got := public.SuggestsCluster(c.source, call); got != c.want {
			t.Errorf("%s with the input %q: %t", c.source, c.input, got)
		}
	}
}
