package disruption

import "github.com/plumbline-k8s/plumbline/internal/text/quote"

// Facts are what files show about a change beside the request. They are zero for a request from a caller.
type Facts struct {
	// Address names the resource where nothing else does.
	Address string
	// Plan is what Terraform itself has planned, which outranks the tables; nil if there is no plan.
	Plan *Plan
	// MayLackKeys is true if a key that before lacks may have a value: state may be that of an older release of the
	// provider, and the model of a public module leaves much out.
	MayLackKeys bool
	// IsTainted is true if Terraform replaces the resource whatever its source says.
	IsTainted bool
	// PreventsDestroy is true if the resource's block has prevent_destroy.
	PreventsDestroy bool
	// Move is set if the source makes a deleted resource again, with the same name at another address.
	Move *Move
	// IsInPublicModule is true if the user can't edit the resource's block.
	IsInPublicModule bool
	// GetsNewName is true if the name that a replacement gets is not known, but is sure to be another.
	GetsNewName bool

	// FormerRelease is that of the provider with which before was applied, if before is source. It may be empty.
	FormerRelease string
	// Doubtful holds the paths at which a value is unknown on either side, so that a difference may prove to be none.
	Doubtful []string
	// Ignored holds the paths that ignore_changes covers, so that leaving one out keeps what exists.
	Ignored []string
	// IsUnknown reports whether a text only stands for such a value. It may be nil.
	IsUnknown func(text string) bool
	// MayBeReplaced and MayBeDeleted are clauses that say why, if something beside the values may have that effect.
	MayBeReplaced, MayBeDeleted string

	// Cluster and Cloud are those of a kOps object, whose own manifest may not show them. Either may be empty.
	Cluster, Cloud string
	// ClusterVersion is the version that a pool's control plane has after the change; empty if it is not known.
	ClusterVersion string
	// ChangedTemplate is the address of a launch template whose new version the node group takes.
	ChangedTemplate string
	// Follows names, by field, the argument of another resource whose change gives that field a new value.
	Follows map[string]string
	// OutsideValues tell, by field, one such change to another resource from any other. They may be secrets.
	OutsideValues map[string]string
	// LeavesKubelet is true if the kubelet's settings have a decision of their own, which reports a roll for them.
	LeavesKubelet bool
	// LeavesAutoMode says the same of compute_config, for which the provider's plan depends on more than one attribute.
	LeavesAutoMode bool

	// Sensitive holds the texts that Terraform marks as sensitive.
	Sensitive quote.Secrets
}

// Move is the moved block that would keep a deleted resource.
type Move struct {
	// Namesake is the new address. From and To are those of the resource, or of a module call round it.
	Namesake, From, To string
}

// Plan is what a plan says of one resource.
type Plan struct {
	Replaces bool
	// Forgets is true if a replacement only drops the old object from state, and leaves it running.
	Forgets bool
	// ReplacePaths are the fields that force the replacement.
	ReplacePaths []string
	// Reason is the plan's action_reason.
	Reason string
	// IsText is true of the text that `terraform plan` prints, which hides the other values.
	IsText bool
}
