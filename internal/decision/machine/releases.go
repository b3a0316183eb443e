package machine

// What each release of MCM does differently.

import "github.com/plumbline-k8s/plumbline/internal/release"

var (
	obeysDeletionAnnotation = release.MCM.Feature(
		"deletes a Machine whose Node has trigger-deletion-by-mcm", "observed; the first release is read", release.Between("0.42.0", "0.61.0"))
	deletesMachineWithNode  = release.MCM.Feature("deletes a Machine at once when its Node is deleted", "observed", release.From("0.61.0"))
	replacesOneAtATime      = release.MCM.Feature("fails one Machine of a MachineDeployment at a time", "read", release.From("0.44.0"))
	waitsForCriticalPods    = release.MCM.Feature("waits for a new Node's critical components", "read", release.From("0.49.0"))
	hasDisableHealthTimeout = release.MCM.Feature("obeys spec.disableHealthTimeout", "observed", release.From("0.58.0"))
	hasPreservation         = release.MCM.Feature("keeps the VM of a preserved Machine until preserveExpiryTime",
		"observed", release.From("0.62.0"))
	hasCreationAnnotation = release.MCM.Feature(
		"obeys the annotation effective-creation-timeout", "observed on the main branch; that this release has it is unconfirmed",
		release.From("0.63.0"))
	ignoresSuspension = release.MCM.Feature(
		"is known to ignore the annotation disable-health-timeout",
		"observed from 0.57.2; no later release is known to obey it", release.Before("0.63.0"))

	neverReplacesFailedUpdate = release.MCM.Defect(
		"counts a Machine whose in-place update failed as being replaced, and waits for it", "observed", release.From("0.58.0"))
	startsCreationTimeoutLate = release.MCM.Defect(
		"counts the creation timeout from the last status update", "observed", release.Before("0.60.0"))
	leavesMachineWithoutPhase = release.MCM.Defect(
		"can leave a Machine whose Node never joins without a phase for ever", "read", release.Between("0.62.0", "0.62.1"))

	validatesPoolTimeouts = release.Gardener.Feature(
		"refuses a pool's negative timeout, and inPlaceUpdateTimeout with rolling updates", "read", release.From("1.126.0"))
	gardenerHasPreservation = release.Gardener.Feature("runs an MCM that can preserve a Machine", "read", release.From("1.147.0"))
)

// gardenerHasSystemdCondition is a release of Gardener that no answer depends on, for messages (read).
const gardenerHasSystemdCondition = "1.141"
