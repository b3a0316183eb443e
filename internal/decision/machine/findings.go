package machine

// Findings about the Machine's fate.

import (
	"fmt"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

func (m *machine) check() {
	switch m.next.reason {
	case reasonTerminating:
		m.checkDeletion()
		m.noteDeletionForHealth()
	case reasonDeletionRequested:
		m.findings.Add(deletionRequested, nodeMetaField,
			m.title()+" is to be deleted: that was asked for through its Node.",
			rule.Say("None needed. A suspension does not stop a deletion."))
		m.checkDeletionTriggerWorks()
	case reasonNotCreated:
		m.checkCreationOverdue()
	default:
		m.reportFate()
		m.checkSuspension()
		m.checkSettings()
		m.checkClock()
		m.checkRelease()
	}
	if orphaned := CheckOrphaned(m.node); orphaned != nil {
		m.findings = append(m.findings, orphaned)
	}
}

func (m *machine) title() string { return "Machine " + quote.Value(m.object.GetMetadata().GetName()) }

// cause says what is wrong with the Machine, as a clause.
func (m *machine) cause() string {
	switch {
	case m.phase == updateFailed || m.next.phase == updateFailed:
		return "its in-place update failed"
	case m.node == nil:
		return "it has no Node"
	case m.healthy:
		return "its Node's critical components are not ready"
	}
	bad := m.badConditions(m.node.GetStatus().GetConditions())
	if len(bad) == 0 {
		return "its Node reports no conditions"
	}
	return "its Node reports " + quote.List(bad)
}

func (m *machine) reportFate() {
	next := m.next
	switch {
	case next.phase == failed:
		m.reportFailure()
	case next.reason == reasonWaitingForSiblings:
		message := fmt.Sprintf("%s passed its deadline of %s (%s), but will not be replaced before %s.",
			m.title(), next.deadline, m.cause(), describeBlockers(m.blockers()))
		wait := rule.Say("Let those Machines finish, or replace this one now: " + m.deleteCommand() + ".")
		m.findings.Add(replacementBlocked, phaseField, message+m.preservationNote(),
			after(wait, m.howToSaveOverdue())...)
	case isDown(next.phase) && next.deadline.set:
		m.findings.Add(unhealthy, phaseField,
			m.title()+" will be marked Failed after "+next.deadline.String()+" unless it recovers: "+m.cause()+"."+
				m.preservationNote(),
			after(rule.Say("Repair the Node by then."), m.howToKeepVM("To keep the VM for longer"))...)
	case next.phase == crashLoopBackOff:
		m.checkCreationOverdue()
	case next.action == actionNone && next.phase == updateSuccessful && m.expired(m.updated, m.healthTimeout):
		m.findings.Add(stuckAfterUpdate, phaseField,
			m.title()+" finished its in-place update at "+m.updated.String()+", but "+m.cause()+". "+
				"No timeout runs in this phase, and it blocks the replacement of its siblings.",
			rule.Say("Repair the Node, or replace the Machine: "+m.deleteCommand()+"."))
	}
}

// reportFailure is for a Machine that is Failed after this step. One that only becomes so now can still be saved,
// because MCM looks at a Machine that is down about once a minute.
func (m *machine) reportFailure() {
	isOverdue := m.phase != failed
	state := "is Failed"
	if isOverdue {
		state = "is still " + m.phase + " and overdue"
	}
	if m.isKeptByPreservation() {
		m.findings.Add(failedPreserved, phaseField,
			m.title()+" "+state+", but its VM is preserved"+m.preservedUntil()+": "+m.whyFailed()+".",
			rule.Say("Repair the Node before the preservation ends."),
			m.howToExtendPreservation(),
			rule.Say("To give the VM up, run "+m.annotateCommand(preserveAnnotation+"=false")+"."))
		return
	}
	message := m.title() + " is Failed and its VM will be replaced: " + m.whyFailed() + "."
	if isOverdue {
		message = m.title() + " " + state + ": " + m.whyFailed() + ". " +
			"MCM may take another minute to mark it Failed, and then replaces its VM."
	}
	var remedy rule.Remedy
	if m.next.reason == reasonHealthTimeout {
		remedy = m.howToSaveOverdue()
	}
	describe := "`kubectl describe node " + m.nodeArgument() + inShoot + "`"
	if m.nodeIsMissing {
		describe = m.machineCommand("describe")
	}
	remedy = append(remedy, rule.Say("Find the cause with "+describe+"."))
	if m.next.reason == reasonCreationTimeout {
		remedy = append(remedy, rule.Say("If its Nodes need longer to join, raise the pool's "+poolCreationKey+"."))
	}
	m.findings.Add(machineFailed, phaseField, message+m.preservationNote(), remedy...)
}

// whyFailed is cause, with the timeout that has just run out.
func (m *machine) whyFailed() string {
	const ranOut = "its %s timeout of %s ran out at %s, and %s"
	switch m.next.reason {
	case reasonCreationTimeout:
		return fmt.Sprintf(ranOut, "creation", m.creationTimeout, m.created.plus(m.creationTimeout), m.cause())
	case reasonHealthTimeout:
		return fmt.Sprintf(ranOut, "health", m.healthTimeout, m.updated.plus(m.healthTimeout), m.cause())
	default:
		return m.cause()
	}
}

func describeBlockers(blockers []*pb.McmSibling) string {
	var names []string
	for _, sibling := range blockers[:min(len(blockers), NamedBlockers)] {
		names = append(names, quote.Value(sibling.GetName())+" (phase "+quote.Value(sibling.GetPhase())+")")
	}
	text := strings.Join(names, ", ")
	switch {
	case len(blockers) == 1:
		return text + " has settled"
	case len(blockers) > NamedBlockers:
		return text + " and others have settled"
	default:
		return text + " have settled"
	}
}

func (m *machine) checkCreationOverdue() {
	if !m.expired(m.created, m.creationTimeout) {
		return
	}
	remedy := rule.Remedy{
		rule.Say("Read the provider's error in status.lastOperation, then run " + m.deleteCommand() + "."),
	}
	if defect := leavesMachineWithoutPhase; defect.MayBeIn(m.mcm) {
		remedy = append(remedy, rule.Say("On MCM "+defect.String()+", upgrade to "+defect.End().String()+"."))
	}
	deadline := m.created.plus(m.creationTimeout)
	m.findings.Add(creationOverdue, phaseField,
		m.title()+" should have joined by "+deadline.String()+", but its VM has not even been created.",
		remedy...)
}

func (m *machine) checkDeletion() {
	deleted := instantOf(m.object.GetMetadata().GetDeletionTimestamp())
	switch {
	case !deleted.set:
		m.findings.Add(terminatingNotDeleted, phaseField,
			m.title()+" is Terminating, but nothing has deleted it. "+
				"MCM never finishes such a Machine, and it blocks the replacement of its siblings.",
			rule.Say("If its VM may go, run "+m.deleteCommand()+"."))
	case m.expired(deleted, m.drainTimeout):
		m.findings.Add(deletionOverdue, "machine.metadata.deletionTimestamp",
			fmt.Sprintf("%s has been in deletion since %s, longer than its drain timeout of %s.",
				m.title(), deleted, m.drainTimeout),
			rule.Say("Read what holds it in status.lastOperation: "+m.machineCommand("describe")+
				". Don't remove its finalizer: the VM would be left running."))
	}
}

// noteDeletionForHealth goes by MCM's copy of the conditions where there is one. That copy ends with the deletion,
// whereas the Node of any deleted Machine turns unhealthy once its VM has gone.
func (m *machine) noteDeletionForHealth() {
	conditions := m.object.GetStatus().GetConditions()
	if len(conditions) == 0 {
		conditions = m.node.GetStatus().GetConditions()
	}
	bad := m.badConditions(conditions)
	if len(bad) == 0 || m.object.GetMetadata().GetDeletionTimestamp() == nil {
		return
	}
	m.findings.Add(terminatingUnhealthy, phaseField,
		m.title()+" is Terminating, probably for bad health: its Node reported "+quote.List(bad)+". "+
			"Its VM is being deleted, and nothing stops that now.",
		rule.Say("Find out why the Node was down before its replacement fails too."),
		rule.Say("If the outage was planned, protect the VM first next time."))
}
