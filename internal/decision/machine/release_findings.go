package machine

// Where a release of MCM would not take the step that was decided.

import (
	"fmt"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

func (m *machine) mcmName() string { return "MCM " + m.mcm.String() }

func (m *machine) checkRelease() {
	if !m.mcm.Named() {
		return
	}
	m.checkSuspensionIsHonoured()
	if m.method == preserve && !hasPreservation.In(m.mcm) {
		m.findings.Add(preserveUnavailable, versionField,
			m.mcmName()+" cannot preserve a Machine: it would pass over the annotation, and replace the VM.",
			rule.Say("Upgrade to MCM "+hasPreservation.AddedIn()+
				" (Gardener "+gardenerHasPreservation.First().Minor()+"); or "+m.waysToHold()+".").
				Sets(versionField, hasPreservation.First().String()))
	}
	if m.disabledBySpec && !hasDisableHealthTimeout.In(m.mcm) {
		m.findings.Add(disableIgnored, disableField,
			fmt.Sprintf("%s ignores disableHealthTimeout, and will replace %s %s into an outage.", m.mcmName(),
				m.title(), m.healthTimeout),
			rule.Say("Raise healthTimeout in its place.").Deletes(disableField).Sets(healthTimeoutField, "8760h"),
			rule.Or(hasDisableHealthTimeout.UpgradeFor(versionField, m.mcm)))
	}
	m.checkCreationTimeoutIsHonoured()

	reason := m.next.reason
	if reason == reasonHealthTimeout && m.phase == updateFailed && neverReplacesFailedUpdate.In(m.mcm) &&
		m.object.GetMetadata().GetLabels()[DeploymentLabel] != "" {
		m.findings.Add(inPlaceFailureNotReplaced, phaseField,
			m.mcmName()+" will never replace "+m.title()+
				": after a failed in-place update it counts the Machine as being replaced already, and waits for it.",
			rule.Say("Run "+m.deleteCommand()+". No release up to "+release.MCM.Newest.String()+" fixes this."))
	}
	upgradeForGuards := waitsForCriticalPods.UpgradeFor(versionField, m.mcm)
	switch {
	case reason == reasonWaitingForSiblings && !replacesOneAtATime.In(m.mcm):
		m.findings.Add(releaseLacksGuard, versionField,
			m.mcmName()+" will replace "+m.title()+" without waiting for its siblings.",
			upgradeForGuards)
	case reason == reasonCriticalComponents && !waitsForCriticalPods.In(m.mcm):
		m.findings.Add(releaseLacksGuard, versionField,
			m.mcmName()+" will mark "+m.title()+" Running without waiting for its Node's critical components.",
			upgradeForGuards)
	}
}

func (m *machine) checkSuspensionIsHonoured() {
	if !m.annotated || m.method == renew || m.next.phase != running && m.next.phase != unknown {
		return
	}
	if m.disabledBySpec && hasDisableHealthTimeout.In(m.mcm) || hasPreservation.In(m.mcm) && m.preserved() {
		return
	}
	deadline := ""
	if m.next.phase == unknown {
		deadline = ", any time after " + m.next.lastUpdate.plus(m.healthTimeout).String()
	}
	m.reportAnnotationIgnored(m.title(), deadline)
}

// reportAnnotationIgnored takes what is replaced, and a clause that follows the time.
func (m *machine) reportAnnotationIgnored(title, deadline string) {
	workarounds := append(m.editsToHold(),
		rule.Say("To keep the VM, "+m.waysToHold()+". If that controller runs, waive this rule; "+
			"if not, remove the annotation."))
	replacement := "replace " + title + " " + m.healthTimeout.String() + " into the outage"
	if ignoresSuspension.In(m.mcm) {
		m.findings.Add(annotationNotHonoured, suspendField,
			m.mcmName()+" ignores the annotation and will "+replacement+deadline+". No release fixes this.",
			workarounds...)
		return
	}
	m.findings.Add(annotationSupportUnknown, suspendField,
		m.mcmName()+" is newer than any release checked, and may ignore the annotation as they all do. "+
			"It would then "+replacement+".",
		slices.Insert(workarounds, 0, rule.Say("Read its release notes."))...)
}

func (m *machine) checkCreationTimeoutIsHonoured() {
	timedOut := m.next.reason == reasonCreationTimeout
	switch {
	case m.creationAnnotationInForce():
		if (timedOut || m.next.phase == pending) && !hasCreationAnnotation.In(m.mcm) {
			m.findings.Add(creationAnnotationIgnored, creationAnnotationField,
				m.mcmName()+" ignores the annotation that gives "+m.title()+
					" a creation timeout of "+m.creationTimeout.String()+".",
				rule.Say("Set creationTimeout: "+m.creationTimeout.String()+" in the MachineDeployment's template, "+
					"and remove the annotation.").
					Sets("machine.spec.creationTimeout", m.creationTimeout.String()).Deletes(rule.AtFault))
		}
	case timedOut && startsCreationTimeoutLate.In(m.mcm) && m.updated.set && !m.expired(m.updated, m.creationTimeout):
		m.findings.Add(creationTimeoutLate, updatedField,
			fmt.Sprintf("%s counts the creation timeout from the last status update, so it will not fail %s before %s.",
				m.mcmName(), m.title(),
				m.updated.plus(m.creationTimeout)),
			rule.Say("Run "+m.deleteCommand()+"."), rule.Or(startsCreationTimeoutLate.UpgradePast(versionField, m.mcm)))
	}
}

func (m *machine) checkDeletionTriggerWorks() {
	works := m.nodeTriggersDeletion() && obeysDeletionAnnotation.In(m.mcm) ||
		m.nodeIsBeingDeleted() && deletesMachineWithNode.In(m.mcm)
	if m.mcm.Named() && !works {
		m.findings.Add(triggerDeletionIgnored, nodeMetaField,
			m.mcmName()+" will not delete "+m.title()+": it does not know the way in which the Node asks for that.",
			rule.Say("Run "+m.deleteCommand()+"."))
	}
}
