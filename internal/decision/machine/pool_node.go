package machine

// A Node whose Machine was not given. Its pool proves no replacement, so these findings only estimate.

import (
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const conditionsField = "node.status.conditions"

// PoolNode is a Node with its pool.
type PoolNode struct {
	Node *pb.McmNode
	Pool *Pool
	// Transitions holds each condition's lastTransitionTime; zero if it has none.
	Transitions []time.Time
}

// IsKnown reports whether all settings that bear on the health of the pool's Nodes are known.
func (p *Pool) IsKnown() bool {
	timeout := p.Timeouts[poolHealthKey]
	if _, isDuration := timeout.duration(); timeout.IsSet && !isDuration {
		return false
	}
	return (p.timeoutIsOn() || p.timeoutIsOff()) && !p.Conditions.IsUnknown && !p.DisableHealthTimeout.IsUnknown
}

// machineSpec is what the pool's settings become in each of its Machines.
func (p *Pool) machineSpec() *pb.McmMachineSpec {
	spec := &pb.McmMachineSpec{HealthTimeout: p.Timeouts[poolHealthKey].Text}
	if _, isDuration := p.Timeouts[preserveKey].duration(); isDuration {
		spec.MachinePreserveTimeout = p.Timeouts[preserveKey].Text
	}
	if p.Conditions.Text != "" {
		spec.NodeConditions = &p.Conditions.Text
	}
	return spec
}

// CheckPoolNode judges a Node of a pool that IsKnown. The flags must be valid, and the release named and valid. The
// time may be nil. The findings' fields start at "node".
func CheckPoolNode(n *PoolNode, flags *pb.McmSettings, mcmVersion string, now *timestamppb.Timestamp) rule.Findings {
	settings, err := readSettings(flags, &pb.McmMachine{Spec: n.Pool.machineSpec()})
	if err != nil {
		return nil
	}
	m := n.Pool.standIn(mcmVersion)
	m.settings = settings
	m.node = n.Node

	title := "the VM of Node " + quote.Value(n.Node.GetMetadata().GetName())
	firstBad := slices.IndexFunc(n.Node.GetStatus().GetConditions(), m.isBad)
	switch {
	case n.Pool.timeoutIsOff(), m.nodeIsBeingDeleted():
	case m.isKeptByPreservation():
		if n.hasOutlastedPreservation(m, instantOf(now)) {
			m.reportPreservationOutlasted(title, fieldpath.Index(conditionsField, firstBad), n.earliestTransition(m.isBad))
		}
	case Suspends(n.Node.GetMetadata()):
		m.reportAnnotationIgnored(title, "")
	case firstBad >= 0 && !m.awaitsCriticalComponents():
		when := m.healthTimeout.String() + " into the outage"
		if since := n.earliestTransition(m.isBad); since.set {
			when = "at about " + since.plus(m.healthTimeout).String()
		}
		m.findings.Add(nodeUnhealthy, fieldpath.Index(conditionsField, firstBad),
			"MCM will replace "+title+" "+when+", unless something holds it: "+m.cause()+"."+m.preservationNote(),
			after(rule.Say("Repair the Node."), m.howToKeepVM("To keep the VM meanwhile"))...)
	default:
		m.checkPreservationWorks(title)
	}
	return m.findings
}

// hasOutlastedPreservation reports whether even a preservation that began as late as it could, when the Machine failed,
// has run out. A Node that MCM still calls preserved has not: the expiry in its Machine may have been moved.
func (n *PoolNode) hasOutlastedPreservation(m *machine, now instant) bool {
	isConfirmed := slices.ContainsFunc(n.Node.GetStatus().GetConditions(), func(c *pb.McmNodeCondition) bool {
		return c.GetType() == preservedCondition && c.GetStatus() == "True"
	})
	if isConfirmed || n.Pool.Timeouts[preserveKey].IsUnknown || m.awaitsCriticalComponents() {
		return false
	}
	since := n.earliestTransition(m.isBad)
	return now.set && since.set && now.After(since.plus(m.healthTimeout).plus(m.preserveTimeout).Time)
}

func (m *machine) reportPreservationOutlasted(title, field string, since instant) {
	m.findings.Add(nodeUnhealthy, field,
		"MCM may replace "+title+" at any time, in spite of its preserve annotation: "+m.cause()+". "+
			"It has been unhealthy since "+since.String()+", a preservation lasts "+m.preserveTimeout.String()+
			", and no "+preservedCondition+" condition says that one still holds.",
		rule.Say("Repair the Node."),
		rule.Say("Annotating it again does not extend a preservation."),
		rule.Say("For an exact answer, give `kubectl get machines -o yaml` from the control cluster."))
}

func (n *PoolNode) earliestTransition(isBad func(*pb.McmNodeCondition) bool) instant {
	var first instant
	for i, condition := range n.Node.GetStatus().GetConditions() {
		since := n.Transitions[i]
		if isBad(condition) && !since.IsZero() && (!first.set || since.Before(first.Time)) {
			first = at(since)
		}
	}
	return first
}

// LoneNode is a Node that has neither a Machine nor a pool.
type LoneNode struct {
	Node *pb.McmNode
	// Reason says, as a clause, why it joins no pool. Remedy says which files would let it.
	Reason, Remedy string
	// IsBystander is true if the files seem to be about other Nodes, so that the answer is whole without this one.
	IsBystander bool
}

// CheckLoneNode returns a finding if the Node's VM may be at risk, and else nil. The flags must be valid.
func CheckLoneNode(n LoneNode, flags *pb.McmSettings) *rule.Finding {
	settings, err := readSettings(flags, nil)
	if err != nil {
		return nil
	}
	m := &machine{node: n.Node, settings: settings}
	message := func(state string) string {
		return "Node " + quote.Value(n.Node.GetMetadata().GetName()) + " " + state +
			", but what MCM will do with it was not checked. Its Machine was not given, and " + n.Reason + "."
	}
	bad := m.badConditions(n.Node.GetStatus().GetConditions())
	switch {
	case Suspends(n.Node.GetMetadata()):
		return NotEvaluated(message("suspends its health timeout"), n.Remedy)
	case len(bad) == 0, m.nodeIsBeingDeleted(), m.awaitsCriticalComponents(), CheckOrphaned(n.Node) != nil:
		return nil
	case n.IsBystander:
		return nodeNotJoined.Finding("", message("reports "+quote.List(bad)), rule.Say(n.Remedy))
	default:
		return NotEvaluated(message("reports "+quote.List(bad)), n.Remedy)
	}
}
