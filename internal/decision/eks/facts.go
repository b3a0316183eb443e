package eks

import (
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Facts are what Terraform's files show about a cluster beside the request. A caller's request has none.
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
	Sensitive quote.Secrets
}

func (facts Facts) maskAll(texts []string) []string {
	var masked []string
	for _, text := range texts {
		masked = append(masked, facts.Sensitive.Mask(text))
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

// ReplacesForOtherReasons reports whether the plan would replace the cluster whatever its Auto Mode settings,
// and whatever the two that matter only at creation.
func (facts Facts) ReplacesForOtherReasons() bool {
	isOther := func(path string) bool { return !IsJudged(path) }
	causes := facts.ReplacementCauses
	return facts.Replaces && (len(causes) == 0 || slices.ContainsFunc(causes, isOther))
}

func (facts Facts) title(cluster string) string {
	if facts.Sensitive[cluster] {
		return "the cluster whose name is " + quote.Sensitive
	}
	return "cluster " + quote.Value(cluster)
}
