package eks

// What a Terraform plan shows that a request cannot say.

import (
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Origin is what a file shows beside the request.
type Origin struct {
	// FromPlan is true if the desired settings are the provider's own answer.
	FromPlan bool
	// NoOp is true if the provider plans nothing for the cluster.
	NoOp bool
	// Replaces is true if it plans to destroy and re-create the cluster.
	Replaces bool
	// ReplacesForBootstrap is true if bootstrap_self_managed_addons is why, and not only the node role.
	ReplacesForBootstrap bool
}

// NodeRoleDeleted reports a plan that deletes the IAM role which a cluster in Auto Mode goes on using.
func NodeRoleDeleted(cluster, roleAddress string, provider release.Version) *pb.Finding {
	return nodeRoleDeleted.Finding(roleField,
		"This plan deletes "+quote.Value(roleAddress)+", but Auto Mode stays on for cluster "+quote.Value(cluster)+
			" and its nodes still use that role. Removing the Auto Mode blocks does not turn it off.",
		"Keep the role. "+howToTurnOff(provider))
}

// PlanErrored reports a cluster that a failed plan says nothing about.
func PlanErrored(address string) *pb.Finding {
	return planErrored.Finding("",
		"Terraform failed before it planned "+quote.Value(address)+", so that cluster was not checked.",
		`Fix Terraform's error and plan again. `+
			`If it says "must all be set to either true or false", write all three flags. `+howToTurnOff(release.Version{}))
}

// CheckPlanIsFresh returns a finding if the cluster is no longer as the plan found it, and else nil.
func CheckPlanIsFresh(cluster string, before, described *pb.EKSClusterConfig) *pb.Finding {
	then, now := readSettings("current", before), readSettings("current", described)
	var field, what string
	switch {
	case (then.compute == on) != (now.compute == on):
		field, what = "computeConfig.enabled", "whether Auto Mode is on"
	case !slices.Equal(then.pools, now.pools):
		field, what = "computeConfig.nodePools", "its node pools"
	case then.role != now.role:
		field, what = "computeConfig.nodeRoleArn", "its node role"
	case then.authentication != "" && now.authentication != "" && then.authentication != now.authentication:
		field, what = "accessConfig.authenticationMode", "its authentication mode"
	default:
		return nil
	}
	return planStale.Finding("current."+field,
		"This plan and the description of cluster "+quote.Value(cluster)+" disagree about "+what+", so applying it may not do what it shows.",
		"Run `terraform plan` and `aws eks describe-cluster --name "+quote.Word(cluster, "CLUSTER")+"` again.")
}

// SaysValueIsUnknown reports whether a finding is the one that explains an INCOMPLETE verdict.
func SaysValueIsUnknown(f *pb.Finding) bool { return f.GetRule() == unknownUntilApply.ID }
