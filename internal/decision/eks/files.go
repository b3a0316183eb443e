package eks

// What a Terraform plan, or source, shows that a request cannot say.

import (
	"cmp"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Facts are what Terraform's files show about a cluster beside the request. They are zero for a request from a caller.
type Facts struct {
	// IsPlanned is true if the desired settings are the provider's own answer, as a plan has them.
	IsPlanned bool
	// IsReplanned is true if the request names a later release than made the plan, to ask what that would plan.
	IsReplanned bool
	// PlansNothing is true if the provider plans no change to the cluster.
	PlansNothing bool
	// Replaces is true if it plans to destroy and re-create the cluster.
	Replaces bool
	// ReplacementCauses are the dotted paths of the attributes that force that.
	ReplacementCauses []string

	// IsAsWritten is true if the desired settings are as their author wrote them, before the provider fills any gap.
	IsAsWritten bool
	// IsLeftToPlan is true if a plan of the same cluster is judged too. Only what no plan can show is then reported.
	IsLeftToPlan bool
	// MayExist is true if the request has no current settings, but the cluster may exist already.
	MayExist bool
	// IgnoresSettings is true if ignore_changes covers a judged setting, so that what is written need not be in force.
	IgnoresSettings bool
	// ModeUnknown is true if the authentication mode is written but not known, so that the request lacks it.
	ModeUnknown bool
	// VersionUnknown says the same of the Kubernetes version.
	VersionUnknown bool
	// RoleAssumed is true if the request's role stands in for one that is not known, and may be none.
	RoleAssumed bool

	// Module is the release of terraform-aws-modules/eks that writes the cluster, if one does.
	Module release.Version
	// ModuleMadeRole is true if the node role that the cluster has is the module's own.
	ModuleMadeRole bool

	// DeletedRoles holds the addresses of the IAM roles that Terraform will delete, by ARN.
	DeletedRoles map[string]string
	// Sensitive holds the texts that Terraform marks as sensitive.
	Sensitive map[string]bool
}

// mask returns the text, unless it is sensitive.
func (facts Facts) mask(text string) string {
	if facts.Sensitive[text] {
		return quote.Sensitive
	}
	return text
}

// show is mask for a message.
func (facts Facts) show(text string) string {
	if facts.Sensitive[text] {
		return quote.Sensitive
	}
	return quote.Value(text)
}

func (facts Facts) maskAll(texts []string) []string {
	var masked []string
	for _, text := range texts {
		masked = append(masked, facts.mask(text))
	}
	return masked
}

// plannedCauses says which of the attributes that need no new cluster force one.
func (facts Facts) plannedCauses() replacement {
	return replacement{
		forBootstrap:    slices.Contains(facts.ReplacementCauses, bootstrapAttribute),
		forCreatorAdmin: slices.Contains(facts.ReplacementCauses, creatorAdminAttribute),
		forRole:         slices.ContainsFunc(facts.ReplacementCauses, isComputeAttribute),
	}
}

func isComputeAttribute(path string) bool { return strings.HasPrefix(path, "compute_config") }

// ReplacesForOtherReasons reports whether the plan would replace the cluster whatever its Auto Mode and bootstrap settings.
func (facts Facts) ReplacesForOtherReasons() bool {
	isOther := func(path string) bool {
		return path != bootstrapAttribute && path != creatorAdminAttribute && !isComputeAttribute(path)
	}
	return facts.Replaces && (len(facts.ReplacementCauses) == 0 || slices.ContainsFunc(facts.ReplacementCauses, isOther))
}

// ClusterReplaced reports a plan that replaces a cluster for other reasons.
func ClusterReplaced(cluster string, facts Facts) *rule.Finding {
	why := ". No attribute forces that: it is tainted, or -replace or replace_triggered_by asks for it."
	remedy := "Unless that is meant, don't apply: untaint the cluster, or plan without what asks for the replacement."
	if len(facts.ReplacementCauses) > 0 {
		why = " because of " + quote.List(facts.ReplacementCauses) + "."
		remedy = "Unless that is meant, don't apply: give those attributes the values that state has."
	}
	return clusterReplaced.Finding("", "This plan will destroy and re-create "+facts.title(cluster)+" with all that runs on it"+why, rule.Say(remedy))
}

func (facts Facts) title(cluster string) string {
	if facts.Sensitive[cluster] {
		return "the cluster whose name is " + quote.Sensitive
	}
	return "cluster " + quote.Value(cluster)
}

// checkRoleIsKept reports a node role that Terraform deletes while Auto Mode goes on using it.
func (c *change) checkRoleIsKept(role string) {
	address := c.facts.DeletedRoles[role]
	if address == "" {
		return
	}
	deletes := "This plan deletes "
	if c.facts.IsAsWritten {
		deletes = "Terraform will delete "
	}
	remedy := "Keep the role. " + howToTurnOff(c.provider)
	if c.facts.Module.Named() {
		remedy = "Keep the role: if it is the module's, keep " + ModuleInputs(c.facts.Module).Compute +
			" enabled and create_node_iam_role true. " + howToTurnOffInModule(c.facts.Module)
	}
	c.findings.Add(nodeRoleDeleted, roleField,
		deletes+quote.Value(address)+", but Auto Mode stays on for "+c.cluster()+
			" and its nodes still use that role. Removing the Auto Mode blocks does not turn it off.", rule.Say(remedy))
}

// roleInUse is the node role after the apply; empty if Auto Mode is then off.
func (c *change) roleInUse(written *pb.EKSComputeConfig, resp *pb.PlanEKSComputeConfigUpdateResponse) string {
	switch {
	case written.GetEnabled():
		return written.GetNodeRoleArn()
	case c.findings.Has(providerKeepsAutoMode), resp.GetResulting().GetComputeConfig().GetEnabled():
		return cmp.Or(written.GetNodeRoleArn(), c.current.role)
	default:
		return ""
	}
}

// BlockRemovedInText reports a block that the text of a plan removes in an update.
func BlockRemovedInText(address, block string) *rule.Finding {
	return providerIncompleteRequest.Finding("",
		"This plan removes "+block+" from "+quote.Value(address)+
			`, so the provider will send an update without it, and the apply will fail: "The type for cluster update was not provided".`,
		rule.Say("Upgrade to hashicorp/aws "+omitsRemovedBlocks.FixedIn()+", or keep the blocks. Check the source with its state for more."))
}

// PlanErrored reports a cluster that a failed plan says nothing about.
func PlanErrored(address string) *rule.Finding {
	return planErrored.Finding("",
		"Terraform failed before it planned "+quote.Value(address)+", so that cluster was not checked.",
		rule.Say(`Fix Terraform's error and plan again. `+
			`If it says "must all be set to either true or false", write all three flags. `+howToTurnOff(release.Version{})))
}

// CheckPlanIsFresh returns a finding if the cluster is no longer as the plan found it, and else nil.
func CheckPlanIsFresh(cluster string, before, described *pb.EKSClusterConfig, facts Facts) *rule.Finding {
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
		"This plan and the description of "+facts.title(cluster)+" disagree about "+what+", so applying it may not do what it shows.",
		rule.Say("Run `terraform plan` and "+describeCommand(facts.mask(cluster), then.arn)+" again."))
}
