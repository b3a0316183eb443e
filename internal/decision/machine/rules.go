package machine

import "github.com/plumbline-k8s/plumbline/internal/rule"

const (
	mcmSource        = "https://github.com/gardener/machine-controller-manager"
	suspensionReport = mcmSource + "/issues/996"
	gardenerSource   = "https://github.com/gardener/gardener"
)

// The Machine's fate.
var (
	machineFailed = rule.Declare(rule.Rule{
		ID:       "machine/failed",
		Severity: rule.Error,
		Summary:  "The Machine is Failed or overdue, and its VM will be replaced.",
		Explanation: "Its health or creation timeout ran out, " +
			"or it had failed before and is not preserved (observed). " +
			"A Failed Machine whose Node is healthy again recovers. " +
			"MCM may take another minute to fail a Machine that is overdue, " +
			"and preserving it in that time keeps its VM (observed). " +
			"A pool's autoPreserveFailedMachineMax may keep it too (read).",
		Symptoms: []string{
			"health checks failing since last ... Updating machine phase to Failed",
			"is not healthy since ... Changing status to failed",
			"failed to join the cluster in",
		},
		Sources: []string{mcmSource},
	})
	failedPreserved = rule.Declare(rule.Rule{
		ID:       "machine/failed-preserved",
		Severity: rule.Warning,
		Summary:  "The Machine is Failed, but preserved.",
		Explanation: hasPreservation.Describe() + " It is replaced then. " +
			"Setting the annotation again does not move that time (read).",
		Sources: []string{mcmSource},
	})
	unhealthy = rule.Declare(rule.Rule{
		ID:       "machine/unhealthy",
		Severity: rule.Warning,
		Summary:  "The Machine's health timeout is running.",
		Explanation: "Its Node is missing or has a bad condition, or its in-place update failed. " +
			"After the deadline, by default ten minutes on, the Machine fails and is replaced, " +
			"even if its VM was powered off on purpose (observed).",
		Symptoms: []string{
			"is unhealthy - changing MachinePhase to Unknown",
			"is unhealthy - changing MachineState to Unknown",
		},
		Sources: []string{mcmSource},
	})
	replacementBlocked = rule.Declare(rule.Rule{
		ID:       "machine/replacement-blocked",
		Severity: rule.Warning,
		Summary:  "The health timeout has run out, but another Machine is being replaced.",
		Explanation: "MCM fails one Machine of a MachineDeployment at a time. " +
			"Any sibling that is Terminating, or neither Running, Unknown nor preserved, holds up the rest (observed).",
		Symptoms: []string{"an unhealthy Machine is not replaced"},
		Sources:  []string{mcmSource},
	})
	creationOverdue = rule.Declare(rule.Rule{
		ID:          "machine/creation-overdue",
		Severity:    rule.Warning,
		Summary:     "The creation timeout has passed without a VM.",
		Explanation: "The Machine has no phase, or is in CrashLoopBackOff. " + leavesMachineWithoutPhase.Describe(),
		Symptoms:    []string{"failed to join the cluster in", "Machine is stuck in CrashLoopBackOff"},
		Sources:     []string{mcmSource + "/issues/1110"},
	})
	stuckAfterUpdate = rule.Declare(rule.Rule{
		ID:       "machine/stuck-after-update",
		Severity: rule.Warning,
		Summary:  "The Node is still unhealthy long after a successful in-place update.",
		Explanation: "No timeout runs in InPlaceUpdateSuccessful, " +
			"and a Machine in that phase blocks the replacement of its siblings (observed).",
		Sources: []string{mcmSource},
	})
	terminatingNotDeleted = rule.Declare(rule.Rule{
		ID:          "machine/terminating-not-deleted",
		Severity:    rule.Warning,
		Summary:     "The Machine is Terminating, but was never deleted.",
		Explanation: "Without a deletionTimestamp MCM neither deletes it nor checks its health (read).",
		Symptoms:    []string{"Machine is stuck Terminating"},
		Sources:     []string{mcmSource + "/issues/984"},
	})
	terminatingUnhealthy = rule.Declare(rule.Rule{
		ID:       "machine/terminating-unhealthy",
		Severity: rule.Info,
		Summary:  "The Machine is being deleted, probably for bad health.",
		Explanation: "Its Node had a bad condition when the deletion began. " +
			"A rollout or a scale-down may also have taken it. " +
			"Neither preservation nor a suspension stops a deletion (read).",
		Sources: []string{mcmSource},
	})
	deletionOverdue = rule.Declare(rule.Rule{
		ID:       "machine/deletion-overdue",
		Severity: rule.Warning,
		Summary:  "A deletion has outlasted the drain timeout.",
		Explanation: "After drainTimeout, 2h by default, MCM stops waiting for pods (read), " +
			"so something else holds the Machine, often the cloud's API.",
		Symptoms: []string{"Machine is stuck Terminating"},
		Sources:  []string{mcmSource},
	})
	nodeOrphaned = rule.Declare(rule.Rule{
		ID:          "machine/node-orphaned",
		Severity:    rule.Warning,
		Summary:     "MCM has marked a Node as having no Machine.",
		Explanation: "Its safety controller annotates such a Node with not-managed-by-mcm, and leaves it alone (read).",
		Symptoms:    []string{"node.machine.sapcloud.io/not-managed-by-mcm"},
		Sources:     []string{mcmSource + "/issues/874"},
	})
	deletionRequested = rule.Declare(rule.Rule{
		ID:       "machine/deletion-requested",
		Severity: rule.Info,
		Summary:  "The Machine's deletion was asked for through its Node.",
		Explanation: "The Node is being deleted, or has the annotation trigger-deletion-by-mcm (observed). " +
			"That comes before any suspension.",
		Sources: []string{mcmSource},
	})
)

// The annotation, which is Plumbline's own.
var (
	suspended = rule.Declare(rule.Rule{
		ID:       "machine/suspended",
		Severity: rule.Info,
		Summary:  "The Node's annotation suspends the health timeout.",
		Explanation: "While the Node has " + suspendAnnotation +
			", Plumbline never fails the Machine for its health, and on removal a whole timeout starts. " +
			"That holds only with plumbline-maintenance, or a controller like it: " +
			"MCM itself ignores the annotation (observed).",
		Sources: []string{suspensionReport},
	})
	suspendedTooLong = rule.Declare(rule.Rule{
		ID:       "machine/suspended-too-long",
		Severity: rule.Warning,
		Summary:  "The health timeout has been off for a long time.",
		Explanation: "A forgotten suspension keeps a broken Machine for ever. " +
			"The limit is suspensionWarnAfter: 24h by default, and 0s for never.",
	})
	suspendedNodeGone = rule.Declare(rule.Rule{
		ID:       "machine/suspended-node-gone",
		Severity: rule.Warning,
		Summary:  "The Node vanished during a suspension.",
		Explanation: "Nobody could lift the suspension any more, " +
			"so it ends and a whole timeout starts. " + deletesMachineWithNode.Describe(),
		Sources: []string{mcmSource + "/issues/1055"},
	})
	annotationValue = rule.Declare(rule.Rule{
		ID:       "machine/annotation-value",
		Severity: rule.Warning,
		Summary:  "The annotation is neither true nor false.",
		Explanation: `Every value but "false" suspends, even "0" and "no": ` +
			`a VM held by mistake can still be replaced, but a deleted one is gone.`,
	})
	annotationMisplaced = rule.Declare(rule.Rule{
		ID:          "machine/annotation-misplaced",
		Severity:    rule.Warning,
		Summary:     "disable-health-timeout is a label, or is on the Machine.",
		Explanation: "It has an effect only as an annotation of the Node, so the health timeout still runs.",
		Sources:     []string{suspensionReport},
	})
	annotationInTemplate = rule.Declare(rule.Rule{
		ID:       "machine/annotation-in-template",
		Severity: rule.Warning,
		Summary:  "The node template suspends the health timeout.",
		Explanation: "MCM copies the template's annotations onto every Node of the pool and restores them when they " +
			"are removed (read), " +
			"so the suspension would never end.",
		Sources: []string{mcmSource},
	})
	annotationDoesNotApply = rule.Declare(rule.Rule{
		ID:       "machine/annotation-does-not-apply",
		Severity: rule.Warning,
		Summary:  "The annotation holds nothing in this phase.",
		Explanation: "It suspends only the health timeout: " +
			"not the creation or in-place timeout, and not the replacement of a Machine that is already Failed.",
	})
)

// Settings.
var (
	readyInConditions = rule.Declare(rule.Rule{
		ID:       "machine/ready-in-conditions",
		Severity: rule.Error,
		Summary:  "Ready or SystemdUnitsReady is among the conditions that must be False.",
		Explanation: "Healthy Nodes have Ready as True, and from Gardener " + gardenerHasSystemdCondition +
			" SystemdUnitsReady too (read). " +
			"Every Node is then unhealthy, and every Machine is replaced (observed).",
		Sources: []string{mcmSource},
	})
	conditionNeverMatches = rule.Declare(rule.Rule{
		ID:          "machine/condition-never-matches",
		Severity:    rule.Warning,
		Summary:     "An entry of the condition list has spaces round it.",
		Explanation: "MCM splits the list at commas and trims nothing, so the entry matches no condition (observed).",
		Sources:     []string{mcmSource},
	})
	timeoutNotPositive = rule.Declare(rule.Rule{
		ID:          "machine/timeout-not-positive",
		Severity:    rule.Warning,
		Summary:     "A timeout is zero or negative.",
		Explanation: "MCM uses the value as it is, so the timeout expires at once (observed).",
		Sources:     []string{mcmSource},
	})
	timeoutInvalid = rule.Declare(rule.Rule{
		ID:       "machine/timeout-invalid",
		Severity: rule.Error,
		Summary:  "A MachineDeployment has a timeout that is no Go duration.",
		Explanation: "Raised only for files. A Go duration needs a unit, and has none for days. " +
			"The API server refuses a number, but stores any string, which MCM then cannot decode (read).",
		Sources: []string{mcmSource},
	})
	creationAnnotationInvalid = rule.Declare(rule.Rule{
		ID:          "machine/creation-annotation-invalid",
		Severity:    rule.Warning,
		Summary:     "effective-creation-timeout is not a duration.",
		Explanation: "The annotation is passed over, and the next setting applies (observed on master).",
		Sources:     []string{mcmSource},
	})
	clockSkew = rule.Declare(rule.Rule{
		ID:          "machine/clock-skew",
		Severity:    rule.Warning,
		Summary:     "One of the Machine's times is in the future.",
		Explanation: "It is more than a minute after now. A timeout that starts in the future only ends later.",
	})
)

// A Shoot's worker pools.
var (
	poolSettingRefused = rule.Declare(rule.Rule{
		ID:       "machine/pool-setting-refused",
		Severity: rule.Error,
		Summary:  "Gardener will refuse the Shoot for a setting of a worker pool.",
		Explanation: "Only an in-place pool may have disableHealthTimeout: true, " +
			"and a timeout must be a Go duration, which has no days (read). " +
			"autoPreserveFailedMachineMax must lie between 0 and the pool's maximum, " +
			"and below that if the pool allows system components (read). " +
			validatesPoolTimeouts.Describe(),
		Sources: []string{gardenerSource},
	})
	poolKeyUnknown = rule.Declare(rule.Rule{
		ID:       "machine/pool-key-unknown",
		Severity: rule.Warning,
		Summary:  "A worker pool has a health setting under a key that Gardener lacks.",
		Explanation: "A pool's settings stand under machineControllerManager, " +
			"and some have other names than in a Machine. " +
			"Depending on the client, the Shoot is refused or the key is dropped (read).",
		Sources: []string{gardenerSource},
	})
	poolTimeoutOff = rule.Declare(rule.Rule{
		ID:       "machine/pool-timeout-off",
		Severity: rule.Info,
		Summary:  "The health timeout of an in-place pool is off.",
		Explanation: "That is Gardener's default for such a pool (read). " +
			"Its VMs can be powered off for any time, and broken ones stay.",
		Sources: []string{gardenerSource},
	})
	nodeNotJoined = rule.Declare(rule.Rule{
		ID:       "machine/node-not-joined",
		Severity: rule.Info,
		Summary:  "A Node is down, and belongs to none of the Shoots or Machines that were given.",
		Explanation: "Raised only for files. It is probably another cluster's, so the verdict stays. " +
			"A Node that may belong to one of the Shoots gets machine/not-evaluated instead.",
	})
	nodeUnhealthy = rule.Declare(rule.Rule{
		ID:       "machine/node-unhealthy",
		Severity: rule.Warning,
		Summary:  "A Node of the Shoot is unhealthy, and its VM is likely to be replaced.",
		Explanation: "This is judged from the Shoot and its Nodes, so the time is an estimate. " +
			"MCM's clock runs on when a condition changes again " +
			"(observed), and siblings or preservation can hold it back unseen. Give the Machines for an exact answer. " +
			"A preserve annotation silences this until the outage is longer than the health timeout and " +
			"machinePreserveTimeout together, and after that only while the Node's Preserved condition is True.",
		Symptoms: []string{
			"is unhealthy - changing MachinePhase to Unknown",
			"is unhealthy - changing MachineState to Unknown",
			"Kubelet stopped posting node status",
			"Node is NotReady",
		},
		Sources: []string{mcmSource},
	})
)

// What a release of MCM does instead.
var (
	preserveUnavailable = rule.Declare(rule.Rule{
		ID:          "machine/preserve-unavailable",
		Severity:    rule.Error,
		Summary:     "The method PRESERVE was asked for, and this MCM release lacks it.",
		Explanation: hasPreservation.Describe() + " Before that, a shoot's owner cannot protect a single Node.",
		Sources:     []string{mcmSource},
	})
	preserveIgnored = rule.Declare(rule.Rule{
		ID:       "machine/preserve-ignored",
		Severity: rule.Warning,
		Summary:  "A Node asks for preservation, and its Gardener or MCM has none.",
		Explanation: gardenerHasPreservation.Describe() +
			" Under an older one a new provider may confirm the preservation, and the VM is still lost (observed).",
		Sources: []string{gardenerSource},
	})
	annotationNotHonoured = rule.Declare(rule.Rule{
		ID:       "machine/annotation-not-honoured",
		Severity: rule.Error,
		Summary:  "This MCM release will replace the Machine in spite of the annotation.",
		Explanation: "No release of MCM that was checked obeys the annotation (observed), " +
			"so a Machine is replaced after its VM is powered off. " +
			"It is not reported where the Machine is protected by " +
			"spec.disableHealthTimeout (from " + hasDisableHealthTimeout.First().String() +
			") or by preservation (from " +
			hasPreservation.First().String() + "), nor with the method RENEW. " +
			"Files do not show whether plumbline-maintenance runs: " +
			"if it does, waive this rule.",
		Symptoms: []string{"the VM was replaced during maintenance"},
		Sources:  []string{suspensionReport},
	})
	annotationSupportUnknown = rule.Declare(rule.Rule{
		ID:       "machine/annotation-support-unknown",
		Severity: rule.Warning,
		Summary:  "It is not known whether this MCM release honours the annotation.",
		Explanation: "The release is later than any that was checked. " +
			"The annotation's name is Plumbline's, and upstream may pick another (unconfirmed).",
		Sources: []string{suspensionReport},
	})
	disableIgnored = rule.Declare(rule.Rule{
		ID:          "machine/disable-ignored",
		Severity:    rule.Error,
		Summary:     "This MCM release ignores spec.disableHealthTimeout.",
		Explanation: hasDisableHealthTimeout.Describe() + " Earlier releases accept and ignore it.",
		Sources:     []string{mcmSource},
	})
	triggerDeletionIgnored = rule.Declare(rule.Rule{
		ID:       "machine/trigger-deletion-ignored",
		Severity: rule.Warning,
		Summary:  "This MCM release does not know the way in which deletion was asked for.",
		Explanation: obeysDeletionAnnotation.Describe() + " From " + obeysDeletionAnnotation.End().String() +
			" it ignores that annotation. " + deletesMachineWithNode.Describe(),
		Sources: []string{mcmSource + "/issues/1055"},
	})
	creationAnnotationIgnored = rule.Declare(rule.Rule{
		ID:          "machine/creation-annotation-ignored",
		Severity:    rule.Warning,
		Summary:     "This MCM release ignores effective-creation-timeout.",
		Explanation: hasCreationAnnotation.Describe(),
		Sources:     []string{mcmSource},
	})
	creationTimeoutLate = rule.Declare(rule.Rule{
		ID:          "machine/creation-timeout-late",
		Severity:    rule.Warning,
		Summary:     "This MCM release starts the creation timeout late.",
		Explanation: "It should count from the Machine's creation. " + startsCreationTimeoutLate.Describe(),
		Sources:     []string{mcmSource + "/issues/1009"},
	})
	inPlaceFailureNotReplaced = rule.Declare(rule.Rule{
		ID:       "machine/in-place-failure-not-replaced",
		Severity: rule.Warning,
		Summary:  "This MCM release never replaces a Machine whose in-place update failed.",
		Explanation: "In a MachineDeployment such a Machine never reaches Failed. " +
			neverReplacesFailedUpdate.Describe(),
		Sources: []string{mcmSource},
	})
	releaseLacksGuard = rule.Declare(rule.Rule{
		ID:          "machine/release-lacks-guard",
		Severity:    rule.Warning,
		Summary:     "This MCM release does not wait where Plumbline does.",
		Explanation: replacesOneAtATime.Describe() + " " + waitsForCriticalPods.Describe(),
		Sources:     []string{mcmSource},
	})
	notEvaluated = rule.Declare(rule.Rule{
		ID:       "machine/not-evaluated",
		Severity: rule.Warning,
		Summary:  "A Machine, a Node that is down or annotated, or a list of Nodes could not be judged.",
		Explanation: "Raised only for files. The other half of the pair was not given, the Node joins no pool, " +
			"a field is malformed, or the list is empty or only one page. " +
			"A Node counts as missing only if its cluster's whole list of Nodes was given. The verdict is INCOMPLETE.",
	})
)
