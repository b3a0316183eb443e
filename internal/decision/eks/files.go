package eks

// Findings that only Terraform's files can earn.

import (
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// ExplainReplacement are the rules that say better than eks/cluster-replaced why Auto Mode or a bootstrap flag
// replaces a cluster.
var ExplainReplacement = []*rule.Rule{
	providerNeedlessReplacement, nodeRoleImmutable, nodeRoleUnknown, nodePoolsNeedRole,
}

// SaysReplaced reports whether a finding about a request says that Terraform replaces a cluster that runs.
func SaysReplaced(f *rule.Finding, req *pb.PlanEKSComputeConfigUpdateRequest) bool {
	if f.Rule == nodePoolsNeedRole {
		return req.GetCurrent().GetComputeConfig().GetNodeRoleArn() != ""
	}
	return slices.Contains(ExplainReplacement, f.Rule)
}

// IsJudged reports whether a dotted path of aws_eks_cluster is one that those rules are about.
func IsJudged(path string) bool {
	return path == bootstrapAttribute || path == creatorAdminAttribute || isComputeAttribute(path)
}

// checkRoleIsKept reports a node role that Terraform deletes while Auto Mode goes on using it.
func (c *change) checkRoleIsKept() {
	address := c.facts.DeletedRoles[c.roleInUse()]
	if address == "" {
		return
	}
	deletes := "This plan deletes "
	if c.facts.IsAsWritten {
		deletes = "Terraform will delete "
	}
	c.report(nodeRoleDeleted, roleField,
		deletes+quote.Value(address)+", but Auto Mode stays on for "+c.cluster()+
			" and its nodes still use that role. Removing the Auto Mode blocks does not turn it off.",
		c.keepRoleResource(), rule.Otherwise(c.turnOff()))
}

// BlockRemovedInText reports a block that the text of a plan removes in an update.
func BlockRemovedInText(address, block string) *rule.Finding {
	return providerIncompleteRequest.Finding("",
		"This plan removes "+block+" from "+quote.Value(address)+", so the provider will send an update without it, "+
			`and the apply will fail: "The type for cluster update was not provided".`,
		omitsRemovedBlocks.UpgradePast(providerField, release.Version{}),
		rule.Or(rule.Say("Keep the blocks.")),
		rule.Say("Check the source with its state for more."))
}

// PlanErrored reports a cluster that a failed plan says nothing about.
func PlanErrored(address string) *rule.Finding {
	return planErrored.Finding("",
		"Terraform failed before it planned "+quote.Value(address)+", so that cluster was not checked.",
		rule.Say("Fix Terraform's error and plan again."),
		rule.Say(`If it says "must all be set to either true or false", write all three flags.`),
		turnOffInResource(release.Version{}))
}

// CheckPlanIsFresh returns a finding if the cluster is no longer as the plan found it, and else nil.
func CheckPlanIsFresh(cluster string, before, described *pb.EKSClusterConfig, facts Facts) *rule.Finding {
	then := readSettings("current", before)
	now := readSettings("current", described)
	stale := func(field, what string) *rule.Finding {
		return planStale.Finding("current."+field,
			"This plan and the description of "+facts.title(cluster)+" disagree about "+what+
				", so applying it may not do what it shows.",
			rule.Say("Run `terraform plan` and "+describeCommand(facts.Sensitive.Mask(cluster), then.arn)+" again."))
	}
	switch {
	case (then.compute == on) != (now.compute == on):
		return stale("computeConfig.enabled", "whether Auto Mode is on")
	case !slices.Equal(then.pools, now.pools):
		return stale("computeConfig.nodePools", "its node pools")
	case then.role != now.role:
		return stale("computeConfig.nodeRoleArn", "its node role")
	case then.authentication != "" && now.authentication != "" && then.authentication != now.authentication:
		return stale("accessConfig.authenticationMode", "its authentication mode")
	default:
		return nil
	}
}
