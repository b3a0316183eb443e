package eks

// What a Terraform plan, or source, shows that a request cannot say.

import (
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Origin is what a file shows beside the request.
type Origin struct {
	// FromPlan is true if the desired settings are the provider's own answer.
	FromPlan bool
	// IsReplanned is true if the request names a later release than made the plan, to ask what that would plan.
	IsReplanned bool
	// NoOp is true if the provider plans nothing for the cluster.
	NoOp bool
	// Replaces is true if it plans to destroy and re-create the cluster.
	Replaces bool
	// ReplacementCauses are the dotted paths of the attributes that force that.
	ReplacementCauses []string
	// Sensitive holds the texts that the plan marks as sensitive.
	Sensitive map[string]bool

	// Source is set if the desired settings are as Terraform source writes them.
	Source *Source
}

// mask returns the text, unless it is sensitive.
func (o Origin) mask(text string) string {
	if o.Sensitive[text] {
		return quote.Sensitive
	}
	return text
}

// show is mask for a message.
func (o Origin) show(text string) string {
	if o.Sensitive[text] {
		return quote.Sensitive
	}
	return quote.Value(text)
}

func (o Origin) maskAll(texts []string) []string {
	var masked []string
	for _, text := range texts {
		masked = append(masked, o.mask(text))
	}
	return masked
}

// plannedCauses says which of the attributes that need no new cluster force one.
func (o Origin) plannedCauses() replacement {
	return replacement{
		forBootstrap:    slices.Contains(o.ReplacementCauses, bootstrapAttribute),
		forCreatorAdmin: slices.Contains(o.ReplacementCauses, creatorAdminAttribute),
		forRole:         slices.ContainsFunc(o.ReplacementCauses, isComputeAttribute),
	}
}

func isComputeAttribute(path string) bool { return strings.HasPrefix(path, "compute_config") }

// ReplacesForOtherReasons reports whether the plan would replace the cluster whatever its Auto Mode and bootstrap settings.
func (o Origin) ReplacesForOtherReasons() bool {
	isOther := func(path string) bool {
		return path != bootstrapAttribute && path != creatorAdminAttribute && !isComputeAttribute(path)
	}
	return o.Replaces && (len(o.ReplacementCauses) == 0 || slices.ContainsFunc(o.ReplacementCauses, isOther))
}

// ClusterReplaced reports a plan that replaces a cluster for other reasons.
func ClusterReplaced(cluster string, origin Origin) *pb.Finding {
	why := ". No attribute forces that: it is tainted, or -replace or replace_triggered_by asks for it."
	remedy := "Unless that is meant, don't apply: untaint the cluster, or plan without what asks for the replacement."
	if len(origin.ReplacementCauses) > 0 {
		why = " because of " + quote.List(origin.ReplacementCauses) + "."
		remedy = "Unless that is meant, don't apply: give those attributes the values that state has."
	}
	return clusterReplaced.Finding("", "This plan will destroy and re-create "+origin.title(cluster)+" with all that runs on it"+why, remedy)
}

func (o Origin) title(cluster string) string {
	if o.Sensitive[cluster] {
		return "the cluster whose name is " + quote.Sensitive
	}
	return "cluster " + quote.Value(cluster)
}

// NodeRoleDeleted reports a plan that deletes the IAM role which a cluster in Auto Mode goes on using.
func NodeRoleDeleted(cluster, roleAddress string, provider release.Version, origin Origin) *pb.Finding {
	deletes, remedy := "This plan deletes ", "Keep the role. "+howToTurnOff(provider)
	if origin.Source != nil {
		deletes = "Terraform will delete "
	}
	if origin.module().Named() {
		remedy = "Keep the role: if it is the module's, keep " + ModuleInputs(origin.module()).Compute +
			" enabled and create_node_iam_role true. " + howToTurnOffInModule(origin.module())
	}
	return nodeRoleDeleted.Finding(roleField,
		deletes+quote.Value(roleAddress)+", but Auto Mode stays on for "+origin.title(cluster)+
			" and its nodes still use that role. Removing the Auto Mode blocks does not turn it off.", remedy)
}

// BlockRemovedInText reports a block that the text of a plan removes in an update.
func BlockRemovedInText(address, block string) *pb.Finding {
	return providerIncompleteRequest.Finding("",
		"This plan removes "+block+" from "+quote.Value(address)+
			`, so the provider will send an update without it, and the apply will fail: "The type for cluster update was not provided".`,
		"Upgrade to hashicorp/aws "+omitsRemovedBlocks.FixedIn()+", or keep the blocks. Check the source with its state for more.")
}

// PlanErrored reports a cluster that a failed plan says nothing about.
func PlanErrored(address string) *pb.Finding {
	return planErrored.Finding("",
		"Terraform failed before it planned "+quote.Value(address)+", so that cluster was not checked.",
		`Fix Terraform's error and plan again. `+
			`If it says "must all be set to either true or false", write all three flags. `+howToTurnOff(release.Version{}))
}

// CheckPlanIsFresh returns a finding if the cluster is no longer as the plan found it, and else nil.
func CheckPlanIsFresh(cluster string, before, described *pb.EKSClusterConfig, origin Origin) *pb.Finding {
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
		"This plan and the description of "+origin.title(cluster)+" disagree about "+what+", so applying it may not do what it shows.",
		"Run `terraform plan` and "+describeCommand(origin.mask(cluster), then.arn)+" again.")
}

// SaysValueIsUnknown reports whether a finding is the one that explains an INCOMPLETE verdict.
func SaysValueIsUnknown(f *pb.Finding) bool { return f.GetRule() == unknownUntilApply.ID }
