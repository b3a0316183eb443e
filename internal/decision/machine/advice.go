package machine

// Commands and advice that several remedies share. A Machine and its Node live in different clusters, and no file names
// their contexts, so a command has a placeholder on which kubectl fails, or its sentence says where to run it.

import (
	"cmp"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const (
	inShoot = " --context SHOOT_CONTEXT"
	inSeed  = " --context SEED_CONTEXT"
)

func (m *machine) nodeArgument() string {
	return quote.Word(cmp.Or(m.node.GetMetadata().GetName(), m.object.GetMetadata().GetLabels()[NodeLabel]), "NODE")
}

func (m *machine) annotateCommand(annotation string) string {
	return "`kubectl annotate --overwrite node " + m.nodeArgument() + " " + annotation + inShoot + "`"
}

func (m *machine) liftCommand() string {
	return "`" + removalCommand(m.nodeArgument(), suspendAnnotation) + inShoot + "`"
}

// machineArguments name the Machine with the resource's full name, since Cluster API has Machines too.
func (m *machine) machineArguments() string {
	metadata := m.object.GetMetadata()
	return "machines.machine.sapcloud.io " + quote.Word(metadata.GetName(), "MACHINE") +
		" -n " + quote.Word(metadata.GetNamespace(), "NAMESPACE")
}

func (m *machine) machineCommand(verb string) string {
	return "`kubectl " + verb + " " + m.machineArguments() + inSeed + "`"
}

func (m *machine) deleteCommand() string { return m.machineCommand("delete") }

// mayStartPreservation reports whether annotating the Node would preserve the Machine. It would not where the Node is
// gone, or where a preservation has begun already, even one that has just run out.
func (m *machine) mayStartPreservation() bool {
	return m.canPreserve() && !m.nodeIsMissing && !m.preserved() && !m.preserveExpiry().set
}

// howToKeepVM is the shortest way to keep the VM through an outage on the user's releases. The purpose begins its first
// sentence, as in "To keep the VM".
func (m *machine) howToKeepVM(purpose string) rule.Remedy {
	switch {
	case m.isKeptByPreservation():
		return rule.Remedy{m.howToExtendPreservation()}
	case !m.mayStartPreservation():
		return m.raiseHealthTimeout(purpose)
	case m.gardener.Named():
		return m.preserveSteps(purpose)
	default:
		needed := " on Gardener " + gardenerHasPreservation.First().Minor() + " or later"
		return append(m.preserveSteps(purpose+needed),
			rule.Say("On an older Gardener, raise the pool's "+poolHealthKey+" in the Shoot."))
	}
}

func (m *machine) preserveSteps(purpose string) rule.Remedy {
	node := m.nodeArgument()
	duration := m.preserveTimeout.String()
	if m.preserveTimeout.field == "" {
		duration += " by default"
	}
	return rule.Remedy{
		rule.Say(purpose + ", run `" + preserveCommand(node) + "` against the shoot."),
		rule.Say("That holds for " + duration + "."),
		rule.Say("Once the Node has been healthy for a minute, and no sooner, " +
			"run `" + removalCommand(node, preserveAnnotation) + "`."),
	}
}

func (m *machine) raiseHealthTimeout(purpose string) rule.Remedy {
	where := "That is the pool's " + poolHealthKey + " in the Shoot, " +
		"or without Gardener healthTimeout in the MachineDeployment's template."
	if m.poolName != "" {
		where = "That is " + poolHealthKey + " of pool " + quote.Value(m.poolName) + " in the Shoot."
	}
	return rule.Remedy{
		rule.Say(purpose + ", raise the health timeout past the end of the outage."),
		rule.Say(where),
		rule.Say("Lower it only once the Node is back."),
	}
}

// howToExtendPreservation is the advice for a Machine that is preserved already.
func (m *machine) howToExtendPreservation() rule.Step {
	const warning = "Annotating the Node again does not extend a preservation."
	if !m.preserveExpiry().set {
		return rule.Say(warning)
	}
	return rule.Say(warning + " For more time, move status.currentStatus.preserveExpiryTime with " +
		m.machineCommand("edit --subresource=status") + ".")
}

// howToSaveOverdue is for a Machine that MCM may fail at any moment. A change to the Shoot would come too late, so
// where the Machine cannot be preserved, its health timeout is restarted first.
func (m *machine) howToSaveOverdue() rule.Remedy {
	if m.mayStartPreservation() || m.isKeptByPreservation() || m.phase != unknown {
		return m.howToKeepVM("To save the VM")
	}
	restart := rule.Say("To save the VM, restart its health timeout at once: " +
		"`" + renewalCommand(m.machineArguments(), m.renewalPatch()) + inSeed + "`.")
	return after(restart, m.raiseHealthTimeout("Before that runs out"))
}

// howToSuspend gives the annotation only to a caller whose controller may obey it.
func (m *machine) howToSuspend() rule.Remedy {
	if ignoresSuspension.In(m.mcm) && m.method != renew {
		return after(rule.Say(m.mcmName()+" ignores it on a Node too."), m.howToKeepVM(forPlannedOutage))
	}
	return rule.Remedy{
		rule.Say("For plumbline-maintenance, or another controller that obeys Plumbline, " +
			"run " + m.annotateCommand(suspendAnnotation+"=true") + "."),
		rule.Say("MCM itself ignores that."),
	}
}

const forPlannedOutage = "For a planned outage"

// after returns a remedy that has one step before the others.
func after(first rule.Step, rest rule.Remedy) rule.Remedy { return append(rule.Remedy{first}, rest...) }
