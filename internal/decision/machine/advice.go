package machine

// Commands and advice that several remedies share. A Machine and its Node live in different clusters, and no file names
// their contexts, so each command has a placeholder on which kubectl fails.

import (
	"cmp"

	"github.com/plumbline-k8s/plumbline/internal/release"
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

// waysToHold lists what keeps a Machine through an outage on the caller's release, beginning with what every release has.
func (m *machine) waysToHold() string {
	ways := "raise the health timeout past its end (the pool's machineHealthTimeout in the Shoot, or healthTimeout in the " +
		"MachineDeployment's template; a single Machine's is overwritten)"
	offer := func(feature *release.Behaviour, way string) {
		switch {
		case feature.In(m.mcm):
			ways += "; or " + way
		case !m.mcm.Named():
			ways += "; or, from MCM " + feature.First().String() + ", " + way
		}
	}
	offer(hasDisableHealthTimeout, "set disableHealthTimeout: true in that template")
	offer(hasPreservation, "run "+m.annotateCommand(preserveAnnotation+"=now")+
		", which keeps the VM for 96h by default, though a failed Node is drained")
	return ways
}

// howToSuspend gives the annotation only to a caller whose controller may obey it.
func (m *machine) howToSuspend() string {
	if ignoresSuspension.In(m.mcm) {
		return m.mcmName() + " ignores it on a Node too. For a planned outage, " + m.waysToHold() + "."
	}
	return "For a controller that obeys Plumbline's reply, run " + m.annotateCommand(suspendAnnotation+"=true") + "; MCM itself ignores that."
}
