package machine

// Commands and advice that several remedies share. A Machine and its Node live in different clusters, and no file names
// their contexts, so each command has a placeholder on which kubectl fails.

import (
	"cmp"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const inShoot = " --context SHOOT_CONTEXT"

func (m *machine) nodeArgument() string {
	return quote.Word(cmp.Or(m.node.GetMetadata().GetName(), m.object.GetMetadata().GetLabels()[NodeLabel]), "NODE")
}

func (m *machine) annotateCommand(annotation string) string {
	return "`kubectl annotate --overwrite node " + m.nodeArgument() + " " + annotation + inShoot + "`"
}

func (m *machine) liftCommand() string {
	return "`kubectl annotate node " + m.nodeArgument() + " " + suspendAnnotation + "-" + inShoot + "`"
}

// machineCommand has the resource's full name, since Cluster API has Machines too.
func (m *machine) machineCommand(verb string) string {
	metadata := m.object.GetMetadata()
	return "`kubectl " + verb + " machines.machine.sapcloud.io " + quote.Word(metadata.GetName(), "MACHINE") +
		" -n " + quote.Word(metadata.GetNamespace(), "NAMESPACE") + " --context SEED_CONTEXT`"
}

func (m *machine) deleteCommand() string { return m.machineCommand("delete") }

// waysToHold lists what keeps a Machine through an outage on the caller's release, beginning with what needs least
// access.
func (m *machine) waysToHold() string {
	var ways []string
	if hasPreservation.MayBeIn(m.mcm) && gardenerHasPreservation.MayBeIn(m.gardener) {
		needs := "Gardener " + gardenerHasPreservation.First().Minor()
		if !m.mcm.Named() {
			needs += " (MCM " + hasPreservation.First().String() + ")"
		}
		node := m.nodeArgument()
		ways = append(ways, "with "+needs+" or later, run `"+preserveCommand(node)+"` against the shoot, "+
			"which keeps the VM for 96h by default, "+
			"and `"+removalCommand(node, preserveAnnotation)+"` only once the Node has been healthy again for a minute")
	}
	ways = append(ways,
		"raise the health timeout past its end (the pool's machineHealthTimeout in the Shoot, or healthTimeout in the "+
			"MachineDeployment's template; a single Machine's is overwritten)")
	if hasDisableHealthTimeout.In(m.mcm) && !m.isFromShoot { // Gardener refuses it in most pools
		ways = append(ways, "set disableHealthTimeout: true in that template")
	}
	ways = append(ways,
		"annotate the Node, with plumbline-maintenance running in the control cluster to renew the timeout (the "+
			"method RENEW)")
	return strings.Join(ways, "; or ")
}

// editsToHold are the ways of waysToHold as steps without words.
func (m *machine) editsToHold() rule.Remedy {
	way := rule.Otherwise(rule.Step{})
	ways := rule.Remedy{
		way.Sets(healthTimeoutField, "8760h").Deletes(suspendField),
		way.Sets("maintenanceMethod", renew.String()),
	}
	if hasPreservation.In(m.mcm) {
		ways = append(ways, way.Sets(`node.metadata.annotations["`+preserveAnnotation+`"]`, "now"))
	}
	if hasDisableHealthTimeout.In(m.mcm) {
		ways = append(ways, way.Sets(disableField, true))
	}
	return ways
}

// howToSuspend gives the annotation only to a caller whose controller may obey it.
func (m *machine) howToSuspend() string {
	if ignoresSuspension.In(m.mcm) && m.method != renew {
		return m.mcmName() + " ignores it on a Node too. For a planned outage, " + m.waysToHold() + "."
	}
	return "For plumbline-maintenance, or another controller that obeys Plumbline, " +
		"run " + m.annotateCommand(suspendAnnotation+"=true") +
		"; MCM itself ignores that."
}
