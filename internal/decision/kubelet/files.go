package kubelet

// What a file shows that a request cannot say.

import (
	"cmp"
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Facts are what files show about a configuration beside the request. They are zero for a request from a caller.
type Facts struct {
	// IsPlanned is true if Terraform has accepted the configuration.
	IsPlanned bool
	// IsAsWritten is true if it is as its author wrote it in Terraform source.
	IsAsWritten bool
	// MayExist is true if the request has no current configuration, but the pool or cluster may exist already.
	MayExist bool
	// IgnoresSettings is true if ignore_changes covers any of the block, so that what is written need not be in force.
	IgnoresSettings bool
	// ProviderAssumed is true if the provider's release was inferred from the plan's shape, or from the source's constraints.
	ProviderAssumed bool
	// Unknown holds the top-level keys of written values that are not known until apply.
	Unknown []string
	// BlockIsCopied is true if the plan has a block that is neither written nor changed.
	BlockIsCopied bool
	// ModuleSuppliesStatic is true if the GKE module, and not its caller, wrote cpu_manager_policy = "static".
	ModuleSuppliesStatic bool
	// GcloudFile is the whole of a file that `gcloud --system-config-from-file` will read.
	GcloudFile *structpb.Struct
	// sensitive holds folded top-level keys.
	sensitive map[string]bool
}

// ProviderComputes reports whether the provider leaves a key unknown until apply when nobody wrote
// it. For a group, the answer is about its members.
func ProviderComputes(version release.Version, topLevelKey string) bool {
	if g := topLevel.groups[fold(topLevelKey)]; g != nil {
		return g.name == memoryPolicy.group || g.name == topologyPolicy.group
	}
	s := topLevel.settings[fold(topLevelKey)]
	return s != nil && s.kept && (s != quota || !sendsUnstatedQuotaAsFalse.In(version))
}

// ProviderShape is what a pool's kubelet_config block shows of the release that planned it.
type ProviderShape struct {
	// HasKey reports whether any side of the plan has the key; nil if no side has a pool's block.
	HasKey func(key string) bool
	// RemovesBlock is true if state has the block and the plan an empty list.
	RemovesBlock bool
	// NullsQuota is true if the plan has a null quota where a newer release would compute or keep one.
	NullsQuota bool
}

// AssumeProvider returns the newest release that fits the shape; none if it fits today's.
func AssumeProvider(shape ProviderShape) release.Version {
	lacks := func(key string) bool { return shape.HasKey != nil && !shape.HasKey(key) }
	switch {
	case lacks(port.leafInHCL):
		return lastWithoutPort
	case shape.RemovesBlock:
		return lastToRemoveBlock
	case lacks("container_log_max_size"):
		return lastWithoutLogRotation
	case lacks("single_process_oom_kill"):
		return lastWithoutOOMKill
	case lacks(memoryPolicy.groupInHCL):
		return lastWithoutManagers
	case shape.NullsQuota:
		return lastToNullQuota
	default:
		return release.Version{}
	}
}

func checkFacts(r *request) (found rule.Findings) {
	if r.facts.IsAsWritten {
		return nil // its reader says why a value is unknown
	}
	for _, key := range r.facts.Unknown {
		found.Add(unknownUntilApply, fieldpath.Key(desiredDocument, key),
			quote.Key(key)+" is not known until apply, so only the other values were checked, each on its own.",
			rule.Say("Check again once it is known."))
	}
	return append(found, checkGcloudFile(r)...)
}

// BlockRemovedInText reports a kubelet_config that the text of a plan removes from a pool in an update.
func BlockRemovedInText(address string) *rule.Finding {
	return permadiff.Finding("",
		"This plan removes kubelet_config from "+quote.Value(address)+", and so will every later one: GKE returns a configuration "+
			`that nobody wrote. The apply will fail with "At least one of ['node_version', ...] must be specified".`,
		rule.Say("Upgrade hashicorp/google to "+plansRemovalForEver.FixedIn()+". Until then, add node_config[0].kubelet_config to the pool's ignore_changes."))
}

// isUnknown reports whether a setting is written with a value that is not known.
func (r *request) isUnknown(s *setting) bool {
	return slices.ContainsFunc(r.facts.Unknown, func(key string) bool { return fold(key) == fold(cmp.Or(s.group, s.leaf)) })
}

// EmptyAutoConfigBlock reports a plan that adds a node_pool_auto_config with nothing in it.
func EmptyAutoConfigBlock() *rule.Finding {
	return phantomUpdate.Finding("",
		"Terraform will add an empty node_pool_auto_config block. GKE keeps nothing of it, so the same update will be planned on every run.",
		rule.Say("Remove the block. If a module writes it, give it something to hold, such as a network tag, or ignore this diff: no fix is known."))
}

func (r *request) isSensitive(s *setting) bool {
	return r.facts.sensitive[fold(cmp.Or(s.group, s.leaf))]
}

// mask returns a setting's text, unless the plan marks it as sensitive.
func (r *request) mask(s *setting, text string) string {
	if r.isSensitive(s) && text != "" {
		return quote.Sensitive
	}
	return text
}

// MarkSensitive notes that the plan marks a top-level key as sensitive.
func (facts *Facts) MarkSensitive(key string) {
	if facts.sensitive == nil {
		facts.sensitive = map[string]bool{}
	}
	facts.sensitive[fold(key)] = true
}

// plansUnaskedStatic reports whether a plan's static policy is the module's doing. Nothing that is offered may then keep it.
func (d *decision) plansUnaskedStatic() bool {
	return d.facts.ModuleSuppliesStatic && d.suppliesStatic()
}
