package machine

// The behaviours of MCM and Gardener that this decision asks about. internal/release/tools has them.

import "github.com/plumbline-k8s/plumbline/internal/release"

var (
	obeysDeletionAnnotation = release.MCM.Behaviour("obeys-deletion-annotation")
	deletesMachineWithNode  = release.MCM.Behaviour("deletes-machine-with-node")
	replacesOneAtATime      = release.MCM.Behaviour("replaces-one-at-a-time")
	waitsForCriticalPods    = release.MCM.Behaviour("waits-for-critical-pods")
	hasDisableHealthTimeout = release.MCM.Behaviour("has-disable-health-timeout")
	hasPreservation         = release.MCM.Behaviour("has-preservation")
	hasCreationAnnotation   = release.MCM.Behaviour("has-creation-annotation")
	ignoresSuspension       = release.MCM.Behaviour("ignores-suspension")

	neverReplacesFailedUpdate = release.MCM.Behaviour("never-replaces-failed-update")
	startsCreationTimeoutLate = release.MCM.Behaviour("starts-creation-timeout-late")
	leavesMachineWithoutPhase = release.MCM.Behaviour("leaves-machine-without-phase")

	validatesPoolTimeouts   = release.Gardener.Behaviour("validates-pool-timeouts")
	gardenerHasPreservation = release.Gardener.Behaviour("has-preservation")
)

// gardenerHasSystemdCondition is a release of Gardener that no answer depends on, for messages (read).
var gardenerHasSystemdCondition = release.Gardener.Landmark("has-systemd-condition").Minor()
