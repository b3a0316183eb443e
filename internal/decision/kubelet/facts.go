package kubelet

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// Facts are what files show about a configuration beside the request. A caller's request has none.
type Facts struct {
	// IsPlanned is true if Terraform has accepted the configuration.
	IsPlanned bool
	// IsAsWritten is true if it is as its author wrote it in Terraform source.
	IsAsWritten bool
	// MayExist is true if the request has no current configuration, but the pool or cluster may exist already.
	MayExist bool
	// IgnoresSettings is true if ignore_changes covers any of the block, so that what is written need not be in force.
	IgnoresSettings bool
	// ProviderAssumed is true if the provider's release was inferred from a plan's shape or from constraints.
	ProviderAssumed bool
	// Unknown holds the top-level keys of written values that are not known until apply.
	Unknown []string
	// BlockIsCopied is true if the plan has a block that is neither written nor changed.
	BlockIsCopied bool
	// ModuleSuppliesStatic is true if the GKE module, and not its caller, wrote cpu_manager_policy = "static".
	ModuleSuppliesStatic bool
	// IsUpdateVariant says whether the pools are those of one of the module's update-variant submodules.
	// It is nil if that is not known.
	IsUpdateVariant *bool
	// GcloudFile is the whole of a file that `gcloud --system-config-from-file` will read.
	GcloudFile *structpb.Struct
	// sensitive holds the folded top-level keys that Terraform marks as sensitive.
	sensitive map[string]bool
}

// MarkSensitive notes that Terraform marks a top-level key as sensitive.
func (facts *Facts) MarkSensitive(key string) {
	if facts.sensitive == nil {
		facts.sensitive = map[string]bool{}
	}
	facts.sensitive[fold(key)] = true
}

func (r *request) isSensitive(s *setting) bool { return r.facts.sensitive[s.topLevelKey()] }

// mask returns a setting's text, unless it is sensitive.
func (r *request) mask(s *setting, text string) string {
	if r.isSensitive(s) && text != "" {
		return quote.Sensitive
	}
	return text
}

// isUnknown reports whether a setting is written with a value that is not known.
func (r *request) isUnknown(s *setting) bool {
	return slices.ContainsFunc(r.facts.Unknown, func(key string) bool { return fold(key) == s.topLevelKey() })
}

// plansUnaskedStatic reports whether a plan's static policy is the module's doing, and not its caller's.
// Nothing that is offered may then keep it.
func (d *decision) plansUnaskedStatic() bool {
	return d.facts.ModuleSuppliesStatic && d.suppliesStatic()
}
