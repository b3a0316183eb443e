package replicas

// Steps that several remedies share.

import (
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

var dropFilter = rule.Say("Drop the filter.").Deletes("filter")

// kubernetesUpgradeWarning goes with any advice to update all groups at once. The usual way to update the control plane
// first is a filter, so a cluster whose NodePools that would prune is sent to another.
func (c *cluster) kubernetesUpgradeWarning() rule.Step {
	if c.addons.GetKarpenter() && prunesNodePools.In(c.kops) {
		return rule.Say("If you are upgrading Kubernetes itself, " +
			"newer kubelets can crash under an older control plane. " +
			"Follow `plumbline explain " + kopsDeletesNodePools.ID + "` then.")
	}
	return rule.Say("If you are upgrading Kubernetes itself, " +
		"update and roll the control plane before the other groups. " +
		"kOps' upgrade guide warns that newer kubelets can crash under an older one.")
}

// upgradeWithoutFilter is how to upgrade Kubernetes without ever leaving a group out of an update. It relies on kOps
// holding the node groups at the version that the control plane runs. kOps skips that in silence if it can't reach the
// cluster, which is what the first step rules out.
func upgradeWithoutFilter(clusterName string) rule.Remedy {
	name := " --name " + quote.Word(clusterName, "CLUSTER")
	update := "`kops update cluster" + name
	roll := "`kops rolling-update cluster" + name
	return rule.Remedy{
		rule.Say("(1) Run " + update + " -v 2`. " +
			`Go on only if it logs "found control plane running version" with the old version, ` +
			"or newer kubelets can crash."),
		rule.Say("(2) Run " + update + " --yes`, which keeps the nodes at that version."),
		rule.Say("(3) Run " + roll + " --instance-group-roles control-plane,apiserver --yes`."),
		rule.Say("(4) Repeat step 2, and run " + roll + " --yes`."),
	}
}

// selectAlso ends a sentence with the flag that selects some groups beside the selected ones.
// The flag names them all, since kOps ignores roles beside names.
func (c *cluster) selectAlso(start string, also func(*group) bool) rule.Step {
	names := c.names(func(g *group) bool { return g.selected || also(g) })
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = quote.Word(name, "GROUP")
	}
	return rule.Say(start+" `--instance-group "+strings.Join(words, ",")+"`.").
		Sets(filterNamesField, names).Deletes(filterRolesField)
}

func (c *cluster) unfilteredUpdate() string {
	return "`kops update cluster --name " + quote.Word(c.name, "CLUSTER") + " --yes`"
}

func (c *cluster) upgradeToCountAllGroups() rule.Step {
	return countsOnlySelectedGroups.UpgradePast(versionField, c.kops)
}

// upgradeCaveat is what a cluster with Karpenter must know before it upgrades kOps; empty for any other.
func (c *cluster) upgradeCaveat() rule.Step {
	if c.addons.GetKarpenter() {
		return rule.Say("First check your files with that release: later ones treat Karpenter differently.")
	}
	return rule.Step{}
}
