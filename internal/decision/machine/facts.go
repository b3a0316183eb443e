package machine

// What the Machine, its Node and its siblings say.

import (
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// Labels of a Machine.
const (
	NodeLabel       = "node"
	DeploymentLabel = "name"
)

const (
	mcmPrefix              = "node.machine.sapcloud.io/"
	suspendAnnotation      = mcmPrefix + "disable-health-timeout"
	deletionAnnotation     = mcmPrefix + "trigger-deletion-by-mcm"
	creationAnnotation     = mcmPrefix + "effective-creation-timeout"
	preserveAnnotation     = mcmPrefix + "preserve"
	lastPreserveAnnotation = mcmPrefix + "last-applied-node-preserve-value"
	updateResultLabel      = mcmPrefix + "update-result"
	orphanAnnotation       = mcmPrefix + "not-managed-by-mcm"
	recordAnnotation       = "plumbline/suspended-since"

	criticalComponentsTaint = "node.gardener.cloud/critical-components-not-ready"

	suspendKey              = `["` + suspendAnnotation + `"]`
	suspendField            = "node.metadata.annotations" + suspendKey
	creationAnnotationField = `machine.metadata.annotations["` + creationAnnotation + `"]`
	recordAnnotationField   = `machine.metadata.annotations["` + recordAnnotation + `"]`
)

// Suspends reports whether the annotations suspend the health timeout. Any value but "false" does:
// a VM held by mistake can still be replaced, but a deleted one is gone.
func Suspends(metadata *pb.McmMetadata) bool {
	value, present := metadata.GetAnnotations()[suspendAnnotation]
	return present && normalised(value) != "false"
}

func normalised(value string) string { return strings.ToLower(strings.TrimSpace(value)) }

func isTerminating(object *pb.McmMachine) bool {
	return object.GetMetadata().GetDeletionTimestamp() != nil ||
		object.GetStatus().GetCurrentStatus().GetPhase() == terminating
}

func (m *machine) nodeIsBeingDeleted() bool {
	return m.node.GetMetadata().GetDeletionTimestamp() != nil
}

func (m *machine) nodeTriggersDeletion() bool {
	return m.node.GetMetadata().GetAnnotations()[deletionAnnotation] == "true"
}

func (m *machine) isBad(condition *pb.McmNodeCondition) bool {
	return condition.GetType() == "Ready" && condition.GetStatus() != "True" ||
		condition.GetStatus() != "False" && m.listedConditions[condition.GetType()]
}

func (m *machine) awaitsCriticalComponents() bool {
	return slices.ContainsFunc(m.node.GetSpec().GetTaints(), func(taint *pb.McmTaint) bool {
		return taint.GetKey() == criticalComponentsTaint && taint.GetEffect() == "NoSchedule"
	})
}

// badConditions lists the conditions that make a Node unhealthy, as in "Ready=False".
func (m *machine) badConditions(conditions []*pb.McmNodeCondition) []string {
	var bad []string
	for _, condition := range conditions {
		if m.isBad(condition) {
			bad = append(bad, condition.GetType()+"="+condition.GetStatus())
		}
	}
	return bad
}

// Blocks reports whether a sibling is being replaced, which holds up a Machine in the given phase:
// MCM replaces one Machine of a MachineDeployment at a time.
func Blocks(sibling *pb.McmSibling, phase string) bool {
	other := sibling.GetPhase()
	switch {
	case other == terminating:
		return true
	case other == running, other == unknown:
		return false
	case other == updateFailed && phase == updateFailed:
		return false // they would wait for each other for ever
	default:
		return sibling.GetPreserveExpiryTime() == nil
	}
}

// NamedBlockers is how many blocking siblings a finding names. More than one beyond that change nothing.
const NamedBlockers = 3

func (m *machine) blockers() []*pb.McmSibling {
	var blockers []*pb.McmSibling
	for _, sibling := range m.siblings {
		itself := sibling.GetName() != "" && sibling.GetName() == m.object.GetMetadata().GetName()
		if !itself && Blocks(sibling, m.phase) {
			blockers = append(blockers, sibling)
		}
		if len(blockers) > NamedBlockers {
			break
		}
	}
	return blockers
}
