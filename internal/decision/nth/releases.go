package nth

// What each kOps release does differently, by design or by defect.

import "github.com/plumbline-k8s/plumbline/internal/release"

var (
	defaultsToQueueMode  = release.Kops.Feature("runs NTH in Queue Processor mode by default", "read", release.From("1.26.0"))
	installsWithoutBlock = release.Kops.Feature("installs NTH where there is no block", "read; observed at 1.28.4", release.From("1.28.0"))
	excludesKarpenter    = release.Kops.Feature(
		"refuses a block that enables NTH beside Karpenter, and drops NTH where there is no block", "observed", release.From("1.34.0"))
	drainsASGTerminationInIMDSMode = release.Kops.Feature(
		"drains on an Auto Scaling termination in IMDS mode", "read; observed at 1.36.2", release.From("1.36.0"))
	rejectsScheduledDrainingOff = release.Kops.Defect(
		"refuses enableScheduledEventDraining: false in queue mode",
		"observed; that the fix was not backported is read", release.Before("1.36.0"))
	blanksManagedTag = release.Kops.Defect(
		"empties the value of a tag that the groups already have, if managedASGTag names it", "read", release.Before("1.30.4"))

	hasWebhookURL = release.Kops.Feature("has webhookURL", "read", release.From("1.29.0"))
	hasTuningKeys = release.Kops.Feature(
		"has taintNode, deleteSQSMsgIfNodeNotFound, podTerminationGracePeriod, memoryLimit and webhookTemplate", "read", release.From("1.29.1"))
	hasOutOfServiceTaint = release.Kops.Feature("has enableOutOfServiceTaint", "read", release.From("1.36.0"))
)
