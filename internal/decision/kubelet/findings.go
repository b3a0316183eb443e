package kubelet

// What an operator should know about a configuration that GKE accepts.

import (
	"cmp"
	"slices"
	"time"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

// checkDecision runs the rules, in the order of their findings.
func checkDecision(d *decision, found *report) {
	checkPortIsClosed(d, found)
	if len(d.facts.Unknown) > 0 { // the other rules would guess
		if !d.facts.IsAsWritten {
			checkModule(d, found)
		}
		return
	}
	checkUnrecognized(d, found)
	checkGracePeriods(d, found)
	checkModule(d, found)

	plan := &providerPlan{}
	isAccepted := checkProviderAccepts(d.request, found)
	if isAccepted {
		plan = predictProvider(d.request)
	}
	checkPermadiff(d, plan, found)
	checkQuotaIsStated(d, plan, found)
	checkDroppedValues(d, plan, found)
	checkUnplannedChanges(d, plan, found)
	checkPhantomUpdate(d, plan, found)
	checkErasedFields(d, plan, found)
	checkDefaultPool(d, plan, found)
	checkDefaultsAtCreation(d, plan, found)

	noteUpdate(d, found)
	noteState(d, found)
	noteDefaults(d, plan, found)
}

// pathOfResult is the path of the value that holds, else the name of the document that lacks it.
func pathOfResult(d *decision, s *setting) string {
	return cmp.Or(d.result.of(s).path(), d.desired.name, d.current.name)
}

func checkPortIsClosed(d *decision, found *report) {
	if !d.sends(port, "true") || d.isUnknown(port) {
		return
	}
	var everywhere rule.Step
	switch {
	case d.scope == autoConfig: // it holds for all pools that GKE makes
	case d.inModule():
		everywhere = rule.Say("Do so in each pool's entry, and as the module's input.")
	default:
		everywhere = rule.Say("Do so on each pool, and in the cluster's defaults.")
	}
	found.add(readonlyPortEnabled, pathOfResult(d, port),
		"The kubelet's read-only port 10255 is open: "+
			"anything that can reach a node can list its pods without credentials.",
		append(d.closePort(), everywhere)...)
}

func checkGracePeriods(d *decision, found *report) {
	const longestDocumented = 5 * time.Minute
	for _, signal := range evictionSignals {
		s := signal.gracePeriod
		w := d.desired.of(s)
		if d.isNew(s) && w.number > float64(longestDocumented) {
			found.add(gracePeriodLong, w.path(),
				spelled(d.request, s)+" is "+d.mask(s, quote.Value(w.written))+
					". The provider's documents allow at most 5m, so GKE may refuse it.",
				rule.Say("Use 5m or less, unless you have seen GKE take more.").Sets(rule.AtFault, "5m"))
		}
	}
}

// suppliesStatic reports whether the module turns on the static CPU manager unasked.
func (d *decision) suppliesStatic() bool {
	return (d.desired.suppliesStatic || d.facts.ModuleSuppliesStatic) && !d.current.of(cpuManagerPolicy).is("static")
}

func checkUnrecognized(d *decision, found *report) {
	for _, s := range d.settings {
		w := d.desired.of(s)
		isKnownToGKE := d.current.of(s).stated && d.facts.GcloudFile == nil // gcloud may still not know it
		if s.kind != opaque || !w.stated || isKnownToGKE || d.passesThrough(s) {
			continue
		}
		remedy := rule.Remedy{rule.Say("Check the spelling against GKE's NodeKubeletConfig.")}
		if nearest := nearestSetting(s, w.terraform); nearest != "" {
			remedy = rule.Remedy{rule.Say("Rename it to " + nearest + " if that was meant."), rule.Or(remedy[0])}
		}
		found.add(unknownField, w.path(),
			quote.Key(w.key)+" is no kubelet setting that Plumbline knows. "+
				"It is passed on unchecked, and GKE refuses what it does not know.",
			remedy...)
	}
}

func nearestSetting(misspelt *setting, inHCL bool) string {
	var names []string
	for _, s := range cmp.Or(topLevel.groups[fold(misspelt.group)], topLevel).settings {
		names = append(names, s.leaf)
	}
	slices.Sort(names)
	nearest := spelling.Nearest(misspelt.leaf, names)
	if inHCL {
		return fieldpath.Snake(nearest)
	}
	return nearest
}

func checkModule(d *decision, found *report) {
	if d.suppliesStatic() {
		found.add(moduleStaticPolicy, d.desired.of(cpuManagerPolicy).path(),
			`The module will set cpu_manager_policy = "static", which nobody asked for: `+
				"that is its default as soon as an entry has any kubelet key. "+
				"Guaranteed pods will get exclusive cores.",
			rule.Say(`Add cpu_manager_policy = "" to the entry, or "static" if that is meant.`).
				Sets(d.fieldOf(cpuManagerPolicy), ""))
	}
	for _, ignored := range d.desired.ignoredKeys {
		found.add(moduleIgnoresKey, fieldpath.Key(moduleDocument, ignored.key),
			"Release "+module.OrNewest(d.module).String()+" of the module will ignore "+quote.Key(ignored.key)+
				" without a word.",
			d.makeKeyCount(ignored)...)
	}
}

// makeKeyCount is the remedy for a key that the module ignores.
func (d *decision) makeKeyCount(ignored ignoredKey) rule.Remedy {
	s := topLevel.settings[fold(ignored.key)]
	if ignored.knownBy == nil {
		upgrade, _ := d.upgradeProviderFor(s)
		return rule.Remedy{
			rule.Say("Use the google_container_node_pool resource directly: no release of the module has the key."),
			rule.Say(upgrade.After("For that,").Text),
			d.alsoStateQuota(),
		}
	}
	return rule.Remedy{
		d.upgradeFor(s, ignored.knownBy),
		rule.Otherwise(rule.Say("In place of the module, you can use the provider's resource directly.")),
		d.alsoStateQuota(),
	}
}

func noteUpdate(d *decision, found *report) {
	if d.action != update {
		return
	}
	if d.inPool() {
		var names []string
		for s := range d.changes {
			names = append(names, quote.KeyName(s.name))
		}
		slices.Sort(names)
		found.add(nodesRecreated, cmp.Or(d.desired.name, d.current.name),
			"GKE will re-create every node of the pool to change "+quote.List(names)+".",
			rule.Say("Plan for a rolling replacement: check the pool's surge settings and your PodDisruptionBudgets."))
	}
	if d.scope == poolDefaults {
		found.add(newPoolsOnly, pathOfResult(d, port),
			"The cluster's defaults apply only to pools that are created afterwards; existing pools stay as they are.",
			rule.Say("Update each existing pool too."))
	}
}

func noteState(d *decision, found *report) {
	if !d.current.isState() || !d.ambiguousQuota && d.action != update {
		return
	}
	message := "This was judged from Terraform's state, which lacks settings that the provider does not know, " +
		"and cannot tell false or 0 from unset."
	if d.ambiguousQuota {
		message = "State says cpu_cfs_quota = false, which it also says when GKE uses its default, true. " +
			"Whether CPU limits are enforced is not known."
	}
	found.add(stateIncomplete, stateDocument, message,
		rule.Say("Also give the output of "+describeCommand(d.request)+
			", as one more file, or in a request's field observed."))
}

func noteDefaults(d *decision, plan *providerPlan, found *report) {
	if d.sends(quota, "false") && !leavesQuotaToChance(d, plan) {
		found.add(cfsQuotaOff, pathOfResult(d, quota),
			"CPU limits are not enforced on these nodes: "+spelled(d.request, quota)+" is false.",
			rule.Say("None, if that is meant."))
	}
	if !d.creating() && d.canonical[port] == nil && !d.isManagedByAutopilot() {
		found.add(readonlyPortUnset, d.current.name,
			"Nothing says whether the kubelet's read-only port 10255 is open, and older clusters may default to open.",
			d.closePort()...)
	}
}
