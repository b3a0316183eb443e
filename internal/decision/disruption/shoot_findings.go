package disruption

// The findings on a Shoot: its deletion, or else one for each pool that is harmed.

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/rule"
)

func shootHarms(c *change) rule.Findings {
	if c.isManifestRemoved() {
		return rule.Findings{c.shootDeleted()}
	}
	var findings rule.Findings
	for _, found := range c.causes {
		if found.effect == deletion {
			findings = append(findings, c.shootPoolDeleted(found))
		}
	}
	for _, causes := range c.rollsByPool() {
		findings = append(findings, c.shootPoolRolled(causes))
	}
	return findings
}

func (c *change) shootDeleted() *rule.Finding {
	return gardenerRules.clusterDeleted.Finding("before",
		"Since "+c.describeRemoval()+", a tool that prunes will delete it with all that runs on it.",
		rule.Say("To keep it, put the manifest back under its name and namespace, or exempt the Shoot from pruning."),
		rule.Say(`If it is meant to go, annotate it with confirmation.gardener.cloud/deletion: "true", `+
			"without which Gardener deletes no Shoot.")).WithHarm(c.harmTo("", deletion))
}

func (c *change) shootPoolDeleted(found *cause) *rule.Finding {
	return gardenerRules.poolDeleted.Finding("before."+found.field,
		"Gardener will delete "+c.titleOf(found.pool)+", after it has made any new pool. "+
			"Its pods must find room on other nodes.",
		rule.Say("If you only renamed it, put the name back: a pool with a new name is a new pool."),
		rule.Say("To move its pods at your own pace, add the new pool first, drain this one, and then remove it."),
	).WithHarm(c.harmTo(found.pool, deletion))
}

func (c *change) shootPoolRolled(causes []*cause) *rule.Finding {
	happens := " will be re-created, a few at a time, because "
	remedy := c.kind.pace
	if causes[0].keepsMachines {
		happens = " will each be drained and updated in place, keeping their machines, because "
		remedy = append(slices.Clip(remedy),
			rule.Say("With ManualInPlaceUpdate, you choose when each node's turn comes."))
	}
	message := "The nodes of " + c.titleOf(causes[0].pool) + happens + c.describe(causes) + "." + caveatOf(causes)
	if !slices.ContainsFunc(causes, func(found *cause) bool { return !found.mayBeFilledIn }) {
		message += " They stay only if that is what Gardener had filled in."
	}
	return c.rolled(causes, message, remedy)
}
