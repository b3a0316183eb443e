package nth

// The behaviours of kOps that this decision asks about. internal/release/tools has them.

import "github.com/plumbline-k8s/plumbline/internal/release"

var (
	defaultsToQueueMode            = release.Kops.Behaviour("defaults-to-queue-mode")
	installsWithoutBlock           = release.Kops.Behaviour("installs-without-block")
	excludesKarpenter              = release.Kops.Behaviour("excludes-karpenter")
	drainsASGTerminationInIMDSMode = release.Kops.Behaviour("drains-asg-termination-in-imds-mode")
	rejectsScheduledDrainingOff    = release.Kops.Behaviour("rejects-scheduled-draining-off")
	blanksManagedTag               = release.Kops.Behaviour("blanks-managed-tag")

	hasWebhookURL        = release.Kops.Behaviour("has-webhook-url")
	hasTuningKeys        = release.Kops.Behaviour("has-tuning-keys")
	hasOutOfServiceTaint = release.Kops.Behaviour("has-out-of-service-taint")
)
