package replicas

// Steps that several remedies share.

import (
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

var (
	dropFilter = rule.Say("Drop the filter.").Deletes("filter")
	// upgradeWarning goes with any advice to update all groups at once.
	upgradeWarning = rule.Say("Don't update all groups at once while you upgrade Kubernetes itself: " +
		"kOps' upgrade guide warns that newer kubelets can crash under an older control plane, " +
		"so the control plane must be updated and rolled first.")
)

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
