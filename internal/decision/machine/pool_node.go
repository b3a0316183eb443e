package machine

// A Node whose pool is known, and whose Machine is not. That proves no replacement, so these findings only estimate.

import (
	"slices"
	"time"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// PoolNode is a Node with its pool.
type PoolNode struct {
	Node *pb.McmNode
	Pool *Pool
	// Transitions holds each condition's lastTransitionTime; zero if it has none.
	Transitions []time.Time
}

// IsKnown reports whether all settings are that bear on the health of the pool's Nodes.
func (p *Pool) IsKnown() bool {
	timeout := p.Timeouts[poolHealthKey]
	_, err := time.ParseDuration(timeout.Text)
	return (p.timeoutIsOn() || p.timeoutIsOff()) && !p.Conditions.IsUnknown && !p.DisableHealthTimeout.IsUnknown &&
		(!timeout.IsSet || timeout.isKnown() && err == nil)
}

// CheckPoolNode takes a pool that IsKnown, valid flags, and a release that is named and valid. Fields start at "node".
func CheckPoolNode(n *PoolNode, flags *pb.McmSettings, mcmVersion string) rule.Findings {
	spec := &pb.McmMachineSpec{HealthTimeout: n.Pool.Timeouts[poolHealthKey].Text}
	if n.Pool.Conditions.Text != "" {
		spec.NodeConditions = &n.Pool.Conditions.Text
	}
	m := &machine{node: n.Node, object: &pb.McmMachine{Spec: spec}, isFromShoot: true}
	m.mcm, _ = release.MCM.Parse(versionField, mcmVersion)
	m.gardener = n.Pool.gardenerRelease()
	var err error
	if m.settings, err = readSettings(flags, m.object); err != nil {
		return nil
	}
	title := "the VM of Node " + quote.Value(n.Node.GetMetadata().GetName())
	conditions := n.Node.GetStatus().GetConditions()
	first := slices.IndexFunc(conditions, m.isBad)
	switch {
	case n.Pool.timeoutIsOff(), hasPreservation.In(m.mcm) && m.preserved(), m.nodeIsBeingDeleted():
	case Suspends(n.Node.GetMetadata()):
		m.reportAnnotationIgnored(title, "")
	case first >= 0 && !m.awaitsCriticalComponents():
		when := m.healthTimeout.String() + " into the outage"
		if since := n.earliestTransition(m.isBad); since.set {
			when = "at about " + since.plus(m.healthTimeout).String()
		}
		m.findings.Add(nodeUnhealthy, fieldpath.Index("node.status.conditions", first),
			"MCM will replace "+title+" "+when+", unless something holds it: "+m.cause()+".",
			rule.Say("Repair the Node. If the outage is planned, "+m.waysToHold()+"."))
	}
	return m.findings
}

func (n *PoolNode) earliestTransition(isBad func(*pb.McmNodeCondition) bool) (earliest instant) {
	for i, condition := range n.Node.GetStatus().GetConditions() {
		if since := n.Transitions[i]; isBad(condition) && !since.IsZero() &&
			(!earliest.set || since.Before(earliest.Time)) {
			earliest = at(since)
		}
	}
	return earliest
}
