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
	var bad []string
	for _, condition := range m.node.GetStatus().GetConditions() {
		if m.isBad(condition) {
			bad = append(bad, condition.GetType()+"="+condition.GetStatus())
		}
	}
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
		m.findings.Add(replacementBlocked, phaseField,
			fmt.Sprintf("%s passed its deadline of %s (%s), but will not be replaced before %s.", m.title(),
				next.deadline, m.cause(),
				describeBlockers(m.blockers())),
			rule.Say("Let those Machines finish, or replace this one now: "+m.deleteCommand()+"."))
	case isDown(next.phase) && next.deadline.set:
		m.findings.Add(unhealthy, phaseField,
			m.title()+" will be marked Failed after "+next.deadline.String()+" unless it recovers: "+m.cause()+".",
			rule.Say("Repair the Node by then. If the outage is planned, "+m.waysToHold()+"."))
	case next.phase == crashLoopBackOff:
		m.checkCreationOverdue()
	case next.action == actionNone && next.phase == updateSuccessful && m.expired(m.updated, m.healthTimeout):
		m.findings.Add(stuckAfterUpdate, phaseField,
			fmt.Sprintf("%s finished its in-place update at %s, but %s. "+
				"No timeout runs in this phase, and it blocks the replacement of its siblings.", m.title(),
				m.updated, m.cause()),
			rule.Say("Repair the Node, or replace the Machine: "+m.deleteCommand()+"."))
	}
}

func (m *machine) reportFailure() {
	why := m.cause()
	switch m.next.reason {
	case reasonCreationTimeout:
		why = fmt.Sprintf("its creation timeout of %s ran out at %s, and %s", m.creationTimeout,
			m.created.plus(m.creationTimeout), why)
	case reasonHealthTimeout:
		why = fmt.Sprintf("its health timeout of %s ran out at %s, and %s", m.healthTimeout,
			m.updated.plus(m.healthTimeout), why)
	default:
	}
	if m.next.replace {
		m.findings.Add(machineFailed, phaseField,
			m.title()+" is Failed and its VM will be replaced: "+why+".",
			rule.Say("Find the cause with `kubectl describe node "+m.nodeArgument()+inShoot+
				"`. Raise the timeout if it is too short, and before planned work."))
		return
	}
	until := ""
	if expiry := instantOf(m.object.GetStatus().GetCurrentStatus().GetPreserveExpiryTime()); expiry.set {
		until = " until " + expiry.String()
	}
	m.findings.Add(failedPreserved, phaseField,
		m.title()+" is Failed, but its VM is preserved"+until+": "+why+".",
		rule.Say("Repair the Node before the preservation ends, "+
			"or let it be replaced: "+m.annotateCommand(preserveAnnotation+"=false")+"."))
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
	if m.expired(m.created, m.creationTimeout) {
		remedy := "Read the provider's error in status.lastOperation, then run " + m.deleteCommand() + "."
		if leavesMachineWithoutPhase.MayBeIn(m.mcm) {
			remedy += " On MCM " + leavesMachineWithoutPhase.String() +
				", upgrade to " + leavesMachineWithoutPhase.End().String() + "."
		}
		m.findings.Add(creationOverdue, phaseField,
			fmt.Sprintf("%s should have joined by %s, but its VM has not even been created.", m.title(),
				m.created.plus(m.creationTimeout)),
			rule.Say(remedy))
	}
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
			fmt.Sprintf("%s has been in deletion since %s, longer than its drain timeout of %s.", m.title(), deleted,
				m.drainTimeout),
			rule.Say("Read what holds it in status.lastOperation: "+m.machineCommand("describe")+
				". Don't remove its finalizer: the VM would be left running."))
	}
}
