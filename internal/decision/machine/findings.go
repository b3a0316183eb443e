package machine

// Findings about the Machine's fate and its settings, on any release.

import (
	"fmt"
	"slices"
	"strings"
	"time"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/phrase"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const toleratedSkew = time.Minute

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
			fmt.Sprintf("%s passed its deadline of %s (%s), but will not be replaced before %s.", m.title(), next.deadline, m.cause(),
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
				"No timeout runs in this phase, and it blocks the replacement of its siblings.", m.title(), m.updated, m.cause()),
			rule.Say("Repair the Node, or replace the Machine: "+m.deleteCommand()+"."))
	}
}

func (m *machine) reportFailure() {
	why := m.cause()
	switch m.next.reason {
	case reasonCreationTimeout:
		why = fmt.Sprintf("its creation timeout of %s ran out at %s, and %s", m.creationTimeout, m.created.plus(m.creationTimeout), why)
	case reasonHealthTimeout:
		why = fmt.Sprintf("its health timeout of %s ran out at %s, and %s", m.healthTimeout, m.updated.plus(m.healthTimeout), why)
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
		rule.Say("Repair the Node before the preservation ends, or let it be replaced: "+m.annotateCommand(preserveAnnotation+"=false")+"."))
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
			remedy += " On MCM " + leavesMachineWithoutPhase.String() + ", upgrade to " + leavesMachineWithoutPhase.End().String() + "."
		}
		m.findings.Add(creationOverdue, phaseField,
			fmt.Sprintf("%s should have joined by %s, but its VM has not even been created.", m.title(), m.created.plus(m.creationTimeout)),
			rule.Say(remedy))
	}
}

func (m *machine) checkDeletion() {
	switch deleted := instantOf(m.object.GetMetadata().GetDeletionTimestamp()); {
	case !deleted.set:
		m.findings.Add(terminatingNotDeleted, phaseField,
			m.title()+" is Terminating, but nothing has deleted it. "+
				"MCM never finishes such a Machine, and it blocks the replacement of its siblings.",
			rule.Say("If its VM may go, run "+m.deleteCommand()+"."))
	case m.expired(deleted, m.drainTimeout):
		m.findings.Add(deletionOverdue, "machine.metadata.deletionTimestamp",
			fmt.Sprintf("%s has been in deletion since %s, longer than its drain timeout of %s.", m.title(), deleted, m.drainTimeout),
			rule.Say("Read what holds it in status.lastOperation: "+m.machineCommand("describe")+
				". Don't remove its finalizer: the VM would be left running."))
	}
}

func (m *machine) checkSettings() {
	if m.conditionsField != "" {
		checkConditionList(m.conditions, m.conditionsField, m.title(), &m.findings)
	}
	for _, t := range [...]timeout{m.healthTimeout, m.creationTimeout, m.updateTimeout} {
		if t.Duration <= 0 {
			reportNotPositive(t.field, m.title(), t.Duration, &m.findings)
			break
		}
	}
	if text, present := m.object.GetMetadata().GetAnnotations()[creationAnnotation]; present && !m.creationAnnotationInForce() {
		m.findings.Add(creationAnnotationInvalid, creationAnnotationField,
			m.title()+" keeps a creation timeout of "+m.creationTimeout.String()+": its annotation's value "+quote.Value(text)+" is not a duration.",
			rule.Say(`Write a Go duration, such as "30m".`).Sets(rule.AtFault, "30m"))
	}
}

func reportNotPositive(field, title string, timeout time.Duration, found *rule.Findings) {
	found.Add(timeoutNotPositive, field, title+" has a timeout of "+phrase.Duration(timeout)+", which means at once, not never.",
		rule.Say("Give a positive duration; for never, a long one such as 8760h.").Sets(rule.AtFault, "8760h"))
}

// trueWhenHealthy are the conditions that a healthy Node has as True.
var trueWhenHealthy = []string{"Ready", "SystemdUnitsReady"}

func checkConditionList(list, field, title string, found *rule.Findings) {
	var misread []string
	padded, remedy := "", "Remove the spaces from the list."
	for entry := range strings.SplitSeq(list, ",") {
		if slices.Contains(trueWhenHealthy, entry) && !slices.Contains(misread, entry) {
			misread = append(misread, entry)
		}
		if padded == "" && entry != strings.TrimSpace(entry) {
			padded = entry
		}
		if name := strings.TrimSpace(entry); name != entry && slices.Contains(trueWhenHealthy, name) {
			remedy = "Take " + name + " out of the list: without its spaces it would fail healthy Nodes. Remove any other spaces."
		}
	}
	if names := strings.Join(misread, " and "); names != "" {
		found.Add(readyInConditions, field,
			"MCM will take "+title+" for unhealthy: the list of conditions that must be False has "+names+", which healthy Nodes have as True.",
			rule.Say("Remove "+names+" from the list. MCM always checks that a Node is ready.").Sets(field, soundConditions(list)))
	}
	if padded != "" {
		found.Add(conditionNeverMatches, field,
			"The condition "+quote.Value(padded)+" will never count against "+title+": MCM takes the spaces for part of its name.",
			rule.Say(remedy).Sets(field, soundConditions(list)))
	}
}

// soundConditions is a list of conditions without its spaces, and without those that a healthy Node has as True.
func soundConditions(list string) string {
	var sound []string
	for entry := range strings.SplitSeq(list, ",") {
		if name := strings.TrimSpace(entry); !slices.Contains(trueWhenHealthy, name) {
			sound = append(sound, name)
		}
	}
	return strings.Join(sound, ",")
}

func (m *machine) checkClock() {
	for _, t := range [...]struct {
		instant
		field string
	}{{m.created, createdField}, {m.updated, updatedField}, {m.record, m.recordField}} {
		if t.set && t.Sub(m.now) > toleratedSkew {
			m.findings.Add(clockSkew, t.field,
				fmt.Sprintf("%s has a time in the future, %s, while now is %s. Its timeouts will run late.", m.title(), t.instant, at(m.now)),
				rule.Say("Fix the clock, or the value given as now."))
			return
		}
	}
}
