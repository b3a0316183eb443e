package machine

import "github.com/plumbline-k8s/plumbline/internal/rule"

// Rules are the rules of this domain.
var Rules = rule.NewSet("machine")

const (
	mcmSource        = "https://github.com/gardener/machine-controller-manager"
	suspensionReport = mcmSource + "/issues/996"
	gardenerSource   = "https://github.com/gardener/gardener"
)

// The Machine's fate.
var (
	machineFailed = Rules.Error("failed",
		"The Machine is Failed and its VM will be replaced.",
		"Its health or creation timeout ran out, or it had failed before and is not preserved (observed). "+
			"A Failed Machine whose Node is healthy again recovers.", mcmSource)
	failedPreserved = Rules.Warning("failed-preserved",
		"The Machine is Failed, but preserved.",
		hasPreservation.Describe()+" It is replaced then.", mcmSource)
	unhealthy = Rules.Warning("unhealthy",
		"The Machine's health timeout is running.",
		"Its Node is missing or has a bad condition, or its in-place update failed. "+
			"After the deadline, by default ten minutes on, the Machine fails and is replaced, "+
			"even if its VM was powered off on purpose (observed).", mcmSource)
	replacementBlocked = Rules.Warning("replacement-blocked",
		"The health timeout has run out, but another Machine is being replaced.",
		"MCM fails one Machine of a MachineDeployment at a time. "+
			"Any sibling that is Terminating, or neither Running, Unknown nor preserved, holds up the rest (observed).", mcmSource)
	creationOverdue = Rules.Warning("creation-overdue",
		"The creation timeout has passed without a VM.",
		"The Machine has no phase, or is in CrashLoopBackOff. "+leavesMachineWithoutPhase.Describe(), mcmSource+"/issues/1110")
	stuckAfterUpdate = Rules.Warning("stuck-after-update",
		"The Node is still unhealthy long after a successful in-place update.",
		"No timeout runs in InPlaceUpdateSuccessful, and a Machine in that phase blocks the replacement of its siblings (observed).", mcmSource)
	terminatingNotDeleted = Rules.Warning("terminating-not-deleted",
		"The Machine is Terminating, but was never deleted.",
		"Without a deletionTimestamp MCM neither deletes it nor checks its health (read).", mcmSource+"/issues/984")
	deletionOverdue = Rules.Warning("deletion-overdue",
		"A deletion has outlasted the drain timeout.",
		"After drainTimeout, 2h by default, MCM stops waiting for pods (read), so something else holds the Machine, often the cloud's API.",
		mcmSource)
	nodeOrphaned = Rules.Warning("node-orphaned",
		"MCM has marked a Node as having no Machine.",
		"Its safety controller annotates such a Node with not-managed-by-mcm, and leaves it alone (read).", mcmSource+"/issues/874")
	deletionRequested = Rules.Info("deletion-requested",
		"The Machine's deletion was asked for through its Node.",
		"The Node is being deleted, or has the annotation trigger-deletion-by-mcm (observed). That comes before any suspension.", mcmSource)
)

// The annotation, which is Plumbline's own.
var (
	suspended = Rules.Info("suspended",
		"The Node's annotation suspends the health timeout.",
		"While the Node has "+suspendAnnotation+", Plumbline never fails the Machine for its health, and on removal a whole timeout starts. "+
			"That holds only with plumbline-maintenance, or a controller like it: MCM itself ignores the annotation (observed).", suspensionReport)
	suspendedTooLong = Rules.Warning("suspended-too-long",
		"The health timeout has been off for a long time.",
		"A forgotten suspension keeps a broken Machine for ever. The limit is suspensionWarnAfter: 24h by default, and 0s for never.")
	suspendedNodeGone = Rules.Warning("suspended-node-gone",
		"The Node vanished during a suspension.",
		"Nobody could lift the suspension any more, so it ends and a whole timeout starts. "+deletesMachineWithNode.Describe(),
		mcmSource+"/issues/1055")
	annotationValue = Rules.Warning("annotation-value",
		"The annotation is neither true nor false.",
		`Every value but "false" suspends, even "0" and "no": a VM held by mistake can still be replaced, but a deleted one is gone.`)
	annotationMisplaced = Rules.Warning("annotation-misplaced",
		"disable-health-timeout is a label, or is on the Machine.",
		"It has an effect only as an annotation of the Node, so the health timeout still runs.", suspensionReport)
	annotationInTemplate = Rules.Warning("annotation-in-template",
		"The node template suspends the health timeout.",
		"MCM copies the template's annotations onto every Node of the pool and restores them when they are removed (read), "+
			"so the suspension would never end.", mcmSource)
	annotationDoesNotApply = Rules.Warning("annotation-does-not-apply",
		"The annotation holds nothing in this phase.",
		"It suspends only the health timeout: not the creation or in-place timeout, and not the replacement of a Machine that is already Failed.")
)

// Settings.
var (
	readyInConditions = Rules.Error("ready-in-conditions",
		"Ready or SystemdUnitsReady is among the conditions that must be False.",
		"Healthy Nodes have Ready as True, and from Gardener "+gardenerHasSystemdCondition+" SystemdUnitsReady too (read). "+
			"Every Node is then unhealthy, and every Machine is replaced (observed).", mcmSource)
	conditionNeverMatches = Rules.Warning("condition-never-matches",
		"An entry of the condition list has spaces round it.",
		"MCM splits the list at commas and trims nothing, so the entry matches no condition (observed).", mcmSource)
	timeoutNotPositive = Rules.Warning("timeout-not-positive",
		"A timeout is zero or negative.",
		"MCM uses the value as it is, so the timeout expires at once (observed).", mcmSource)
	creationAnnotationInvalid = Rules.Warning("creation-annotation-invalid",
		"effective-creation-timeout is not a duration.",
		"The annotation is passed over, and the next setting applies (observed on master).", mcmSource)
	clockSkew = Rules.Warning("clock-skew",
		"One of the Machine's times is in the future.",
		"It is more than a minute after now. A timeout that starts in the future only ends later.")
)

// A Shoot's worker pools.
var (
	poolSettingRefused = Rules.Error("pool-setting-refused",
		"Gardener will refuse the Shoot for a setting of a worker pool.",
		"Only an in-place pool may have disableHealthTimeout: true, and a timeout must be a Go duration, which has no days (read). "+
			validatesPoolTimeouts.Describe(), gardenerSource)
	poolKeyUnknown = Rules.Warning("pool-key-unknown",
		"A worker pool has a health setting under a key that Gardener lacks.",
		"A pool's settings stand under machineControllerManager, and some have other names than in a Machine. "+
			"Depending on the client, the Shoot is refused or the key is dropped (read).", gardenerSource)
	poolTimeoutOff = Rules.Info("pool-timeout-off",
		"The health timeout of an in-place pool is off.",
		"That is Gardener's default for such a pool (read). Its VMs can be powered off for any time, and broken ones stay.", gardenerSource)
	nodeUnhealthy = Rules.Warning("node-unhealthy",
		"A Node of the Shoot is unhealthy, and its VM is likely to be replaced.",
		"This is judged from the Shoot and its Nodes, so the time is an estimate. MCM's clock runs on when a condition changes again "+
			"(observed), and siblings or preservation can hold it back unseen. Give the Machines for an exact answer.", mcmSource)
)

// What a release of MCM does instead.
var (
	preserveUnavailable = Rules.Error("preserve-unavailable",
		"The method PRESERVE was asked for, and this MCM release lacks it.",
		hasPreservation.Describe()+" Before that, a shoot's owner cannot protect a single Node.", mcmSource)
	annotationNotHonoured = Rules.Error("annotation-not-honoured",
		"This MCM release will replace the Machine in spite of the annotation.",
		"No release of MCM that was checked obeys the annotation (observed), so a Machine is replaced after its VM is powered off. "+
			"It is not reported where the Machine is protected by "+
			"spec.disableHealthTimeout (from "+hasDisableHealthTimeout.First().String()+") or by preservation (from "+
			hasPreservation.First().String()+"), nor with the method RENEW. Files do not show whether plumbline-maintenance runs: "+
			"if it does, waive this rule.",
		suspensionReport)
	annotationSupportUnknown = Rules.Warning("annotation-support-unknown",
		"It is not known whether this MCM release honours the annotation.",
		"The release is later than any that was checked. The annotation's name is Plumbline's, and upstream may pick another (unconfirmed).",
		suspensionReport)
	disableIgnored = Rules.Error("disable-ignored",
		"This MCM release ignores spec.disableHealthTimeout.",
		hasDisableHealthTimeout.Describe()+" Earlier releases accept and ignore it.", mcmSource)
	triggerDeletionIgnored = Rules.Warning("trigger-deletion-ignored",
		"This MCM release does not know the way in which deletion was asked for.",
		obeysDeletionAnnotation.Describe()+" From "+obeysDeletionAnnotation.End().String()+
			" it ignores that annotation. "+deletesMachineWithNode.Describe(), mcmSource+"/issues/1055")
	creationAnnotationIgnored = Rules.Warning("creation-annotation-ignored",
		"This MCM release ignores effective-creation-timeout.",
		hasCreationAnnotation.Describe(), mcmSource)
	creationTimeoutLate = Rules.Warning("creation-timeout-late",
		"This MCM release starts the creation timeout late.",
		"It should count from the Machine's creation. "+startsCreationTimeoutLate.Describe(), mcmSource+"/issues/1009")
	inPlaceFailureNotReplaced = Rules.Warning("in-place-failure-not-replaced",
		"This MCM release never replaces a Machine whose in-place update failed.",
		"In a MachineDeployment such a Machine never reaches Failed. "+neverReplacesFailedUpdate.Describe(), mcmSource)
	releaseLacksGuard = Rules.Warning("release-lacks-guard",
		"This MCM release does not wait where Plumbline does.",
		replacesOneAtATime.Describe()+" "+waitsForCriticalPods.Describe(), mcmSource)
	notEvaluated = Rules.Warning("not-evaluated",
		"A Machine, or an annotated Node, could not be judged.",
		"Raised only for files. The other half of the pair was not given, or a field is malformed. "+
			"A Node counts as missing only if its cluster's whole list of Nodes was given. The verdict is INCOMPLETE.")
)
