package kubelet

// Findings that only Terraform's files can earn.

import (
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

func noteUnknownValues(r *request, found *report) {
	if r.facts.IsAsWritten {
		return // the reader of source says why a value is unknown
	}
	for _, key := range r.facts.Unknown {
		found.add(unknownUntilApply, fieldpath.Key(desiredDocument, key),
			quote.Key(key)+" is not known until apply, so only the other values were checked, each on its own.",
			rule.Say("Check again once it is known."))
	}
}

// BlockRemovedInText reports a kubelet_config that the text of a plan removes from a pool in an update.
func BlockRemovedInText(address string) *rule.Finding {
	return permadiff.Finding("",
		"This plan removes kubelet_config from "+quote.Value(address)+", and so will every later one: "+
			"GKE returns a configuration that nobody wrote. The apply will fail with "+emptyUpdateError+".",
		plansRemovalForEver.UpgradePast(providerField, release.Version{}),
		rule.Otherwise(rule.Say("Until then, add node_config[0].kubelet_config to the pool's ignore_changes.")))
}

// EmptyAutoConfigBlock reports a plan that adds a node_pool_auto_config with nothing in it.
func EmptyAutoConfigBlock() *rule.Finding {
	return phantomUpdate.Finding("",
		"Terraform will add an empty node_pool_auto_config block. "+
			"GKE keeps nothing of it, so the same update will be planned on every run.",
		rule.Say("Remove the block."),
		rule.Otherwise(rule.Say("If a module writes it, give it something to hold, such as a network tag, "+
			"or ignore this diff: no fix is known.")))
}

// SaysRolled reports whether a finding says that the nodes of a pool are re-created.
func SaysRolled(f *rule.Finding) bool { return f.Rule == nodesRecreated }
