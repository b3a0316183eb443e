package machine

// Preservation, with which MCM keeps the VM of a Machine that has failed.

import (
	"fmt"

	"github.com/plumbline-k8s/plumbline/internal/rule"
)

const preserveField = `node.metadata.annotations["` + preserveAnnotation + `"]`

func (m *machine) preserveExpiry() instant {
	return instantOf(m.object.GetStatus().GetCurrentStatus().GetPreserveExpiryTime())
}

// preserveValue is the annotation that MCM goes by: the Node's, or the Machine's if the Node never had one.
func (m *machine) preserveValue() string {
	own := m.object.GetMetadata().GetAnnotations()
	value := m.node.GetMetadata().GetAnnotations()[preserveAnnotation]
	if value == "" && own[lastPreserveAnnotation] == "" {
		return own[preserveAnnotation]
	}
	return value
}

// preserved reports whether the objects say that the Machine is preserved, whatever the release.
func (m *machine) preserved() bool {
	if expiry := m.preserveExpiry(); expiry.set {
		return expiry.After(m.now)
	}
	value := m.preserveValue()
	return m.node != nil && (value == "now" || value == "when-failed" || value == "auto-preserved")
}

// canPreserve reports whether no named release rules preservation out. Both count: a new provider confirms a
// preservation, and the MCM of an older Gardener still deletes the VM.
func (m *machine) canPreserve() bool {
	return hasPreservation.MayBeIn(m.mcm) && gardenerHasPreservation.MayBeIn(m.gardener)
}

func (m *machine) isKeptByPreservation() bool { return m.preserved() && m.canPreserve() }

// releaseWithoutPreservation names the release for which canPreserve is false.
func (m *machine) releaseWithoutPreservation() string {
	if gardenerHasPreservation.MissingFrom(m.gardener) {
		return "Gardener " + m.gardener.String()
	}
	return m.mcmName()
}

// preservationNote is a sentence, with a space before it, on what preservation changes for a Machine that is down. It
// is empty if preservation plays no part.
func (m *machine) preservationNote() string {
	switch {
	case m.isKeptByPreservation():
		return " Its VM is preserved" + m.preservedUntil() + "."
	case m.preserved():
		return " Its preserve annotation protects nothing: " +
			m.releaseWithoutPreservation() + " cannot preserve a Machine."
	case m.autoPreserveMax > 0 && m.canPreserve() && m.preserveValue() != "false" && !m.preserveExpiry().set:
		return fmt.Sprintf(" With %s: %d, MCM may drain the Node and keep the VM instead, "+
			"but only if that quota has room in its zone.", AutoPreserveKey, m.autoPreserveMax)
	default:
		return ""
	}
}

func (m *machine) preservedUntil() string {
	if expiry := m.preserveExpiry(); expiry.set {
		return " until " + expiry.String()
	}
	return ""
}

// checkPreservationWorks warns before an outage. Once the Node is down, preservationNote says the same.
func (m *machine) checkPreservationWorks(title string) {
	if m.preserved() && !m.canPreserve() {
		m.findings.Add(preserveIgnored, preserveField,
			m.releaseWithoutPreservation()+" cannot preserve a Machine, so the annotation protects nothing: "+
				"MCM will replace "+title+" "+m.healthTimeout.String()+" into an outage.",
			after(rule.Say("Remove the annotation."), m.raiseHealthTimeout(forPlannedOutage))...)
	}
}

// checkMethodIsAvailable is for a request that asks for a plan with the method PRESERVE.
func (m *machine) checkMethodIsAvailable() {
	if m.canPreserve() {
		return
	}
	field := versionField
	upgrade := rule.Say("Upgrade to MCM " + hasPreservation.AddedIn() +
		", which comes with Gardener " + gardenerHasPreservation.First().Minor() + ".")
	upgrade = upgrade.Sets(versionField, hasPreservation.First().String())
	if gardenerHasPreservation.MissingFrom(m.gardener) {
		field = gardenerField
		upgrade = upgrade.Sets(gardenerField, gardenerHasPreservation.First().String())
	}
	m.findings.Add(preserveUnavailable, field,
		m.releaseWithoutPreservation()+" cannot preserve a Machine: "+
			"it would pass over the annotation, and replace the VM.",
		after(upgrade, m.raiseHealthTimeout("Until then"))...)
}
