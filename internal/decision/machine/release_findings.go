package machine

// Where a release of MCM would not take the step that was decided.

import (
	"fmt"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

func (m *machine) mcmName() string { return "MCM " + m.mcm.String() }

func (m *machine) checkRelease() {
	m.checkSuspensionIsHonoured()
	if m.method == preserve {
		m.checkMethodIsAvailable()
	} else if m.next.phase == running && !m.annotated && !m.isDisabledOnRelease() {
		m.checkPreservationWorks(m.title())
	}
	if !m.mcm.Named() {
		return
	}
	if m.disabledBySpec && !hasDisableHealthTimeout.In(m.mcm) {
		m.findings.Add(disableIgnored, disableField,
			fmt.Sprintf("%s ignores disableHealthTimeout, and will replace %s %s into an outage.",
				m.mcmName(), m.title(), m.healthTimeout),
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
	switch {
	case reason == reasonWaitingForSiblings && !replacesOneAtATime.In(m.mcm):
		m.findings.Add(releaseLacksGuard, versionField,
			m.mcmName()+" will replace "+m.title()+" without waiting for its siblings.",
			waitsForCriticalPods.UpgradeFor(versionField, m.mcm))
	case reason == reasonCriticalComponents && !waitsForCriticalPods.In(m.mcm):
		m.findings.Add(releaseLacksGuard, versionField,
			m.mcmName()+" will mark "+m.title()+" Running without waiting for its Node's critical components.",
			waitsForCriticalPods.UpgradeFor(versionField, m.mcm))
	}
}

// isDisabledOnRelease reports whether the spec turns the health timeout off, and the release obeys that.
func (m *machine) isDisabledOnRelease() bool {
	return m.disabledBySpec && hasDisableHealthTimeout.In(m.mcm)
}

func (m *machine) checkSuspensionIsHonoured() {
	isAtRisk := m.next.phase == running || m.next.phase == unknown
	if !m.mcm.Named() || !m.annotated || m.method == renew || !isAtRisk {
		return
	}
	if m.isDisabledOnRelease() || m.isKeptByPreservation() {
		return
	}
	deadline := ""
	if m.next.phase == unknown {
		deadline = ", any time after " + m.next.lastUpdate.plus(m.healthTimeout).String()
	}
	m.reportAnnotationIgnored(m.title(), deadline)
}

// reportAnnotationIgnored takes a name for what is replaced, and a clause that says from when.
func (m *machine) reportAnnotationIgnored(title, deadline string) {
	replacement := "replace " + title + " " + m.healthTimeout.String() + " into the outage"
	if ignoresSuspension.In(m.mcm) {
		m.findings.Add(annotationNotHonoured, suspendField,
			m.mcmName()+" ignores the annotation and will "+replacement+deadline+". No release fixes this."+
				m.preservationNote(),
			m.howToReplaceSuspension()...)
		return
	}
	m.findings.Add(annotationSupportUnknown, suspendField,
		m.mcmName()+" is newer than any release checked, and may ignore the annotation as they all do. "+
			"It would then "+replacement+"."+m.preservationNote(),
		after(rule.Say("Read its release notes."), m.howToReplaceSuspension())...)
}

// howToReplaceSuspension is for a Node whose annotation MCM ignores.
func (m *machine) howToReplaceSuspension() rule.Remedy {
	waive := rule.Say("If plumbline-maintenance runs for this shoot (the method RENEW), only waive this rule.")
	remove := rule.Otherwise(rule.Say("Otherwise remove the annotation.")).Deletes(suspendField)
	if m.mayStartPreservation() {
		remove = remove.Sets(preserveField, "now")
	} else {
		remove = remove.Sets(healthTimeoutField, "8760h")
	}
	remedy := rule.Remedy{waive.Sets("maintenanceMethod", renew.String()), remove}
	if m.phase == unknown && m.expired(m.updated, m.healthTimeout) {
		return append(remedy, m.howToSaveOverdue()...)
	}
	return append(remedy, m.howToKeepVM("To keep the VM")...)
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
				m.mcmName(), m.title(), m.updated.plus(m.creationTimeout)),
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
