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
func checkDecision(d *decision) rule.Findings {
	if len(d.facts.Unknown) > 0 && d.facts.IsAsWritten {
		return checkPortIsClosed(d)
	}
	if len(d.facts.Unknown) > 0 {
		return slices.Concat(checkPortIsClosed(d), checkModule(d)) // the other rules would guess
	}
	refusals, p := checkProviderAccepts(d.request), &providerPlan{}
	if len(refusals) == 0 {
		p = predictProvider(d.request)
	}
	return slices.Concat(
		checkPortIsClosed(d),
		checkUnrecognized(d),
		checkGracePeriods(d),
		checkModule(d),
		refusals,
		checkPermadiff(d, p),
		checkQuotaIsStated(d, p),
		checkDroppedValues(d, p),
		checkUnplannedChanges(d, p),
		checkPhantomUpdate(d, p),
		checkErasedFields(d, p),
		checkDefaultPool(d, p),
		checkDefaultsAtCreation(d, p),
		noteUpdate(d),
		noteState(d),
		noteDefaults(d, p),
	)
}

// pathOfResult is the path of the value that holds, else the name of the document that lacks it.
func pathOfResult(d *decision, s *setting) string {
	return cmp.Or(d.result.of(s).path(), d.desired.name, d.current.name)
}

func checkPortIsClosed(d *decision) (found rule.Findings) {
	if d.sends(port, "true") && !d.isUnknown(port) {
		found.Add(readonlyPortEnabled, pathOfResult(d, port),
			"The kubelet's read-only port 10255 is open: anything that can reach a node can list its pods without credentials.",
			rule.Say(howToClosePort(d)+" Do so on each pool, and in the cluster's defaults."))
	}
	return found
}

// howToClosePort adds what the release needs in the same block, since a block with the port alone can turn CPU limits off.
func howToClosePort(d *decision) string {
	const first = "First move clients from port 10255 to 10250. "
	if d.facts.GcloudFile != nil {
		return first + "Then set " + port.name + ": false."
	}
	advice := first + "Then set " + port.leafInHCL + ` = "FALSE"`
	switch {
	case d.providerLacks(port):
		advice = first + "Then upgrade hashicorp/google to " + providerHasPort.AddedAfter(d.provider) +
			", and set " + port.leafInHCL + ` = "FALSE"`
	case !d.provider.Named():
		advice += " (hashicorp/google has it from " + providerHasPort.AddedIn() + ")"
	}
	if !d.inPool() {
		return advice + "."
	}
	advice += ", which re-creates the pool's nodes."
	if sendsUnstatedQuotaAsFalse.MayBeIn(d.provider) && !d.desired.of(quota).stated {
		advice += " Before " + sendsUnstatedQuotaAsFalse.End().String() + " the block also needs cpu_cfs_quota = true, or CPU limits go off."
	}
	if requiresCPUManagerPolicy.MayBeIn(d.provider) && !d.desired.hasBlock {
		advice += " Before " + requiresCPUManagerPolicy.End().String() + ` it needs cpu_manager_policy, where "" will do.`
	}
	return advice
}

func checkGracePeriods(d *decision) (found rule.Findings) {
	const longestDocumented = 5 * time.Minute
	for _, signal := range evictionSignals {
		s := signal.gracePeriod
		if w, held := d.desired.of(s), d.current.of(s); w.stated && w.number > float64(longestDocumented) && !w.equal(&held.value) {
			found.Add(gracePeriodLong, w.path(),
				spelled(d.request, s)+" is "+d.mask(s, quote.Value(w.written))+". The provider's documents allow at most 5m, so GKE may refuse it.",
				rule.Say("Use 5m or less, unless you have seen GKE take more."))
		}
	}
	return found
}

// suppliesStatic reports whether the module turns on the static CPU manager unasked.
func (d *decision) suppliesStatic() bool {
	return (d.desired.suppliesStatic || d.facts.ModuleSuppliesStatic) && !d.current.of(cpuManagerPolicy).is("static")
}

func checkUnrecognized(d *decision) (found rule.Findings) {
	for _, s := range d.settings {
		w := d.desired.of(s)
		if s.kind != opaque || !w.stated || d.current.of(s).stated && d.facts.GcloudFile == nil || d.passesThrough(s) {
			continue
		}
		remedy := "Check the spelling against GKE's NodeKubeletConfig."
		if nearest := nearestSetting(s, w.terraform); nearest != "" {
			remedy = "Rename it to " + nearest + " if that was meant, or check the spelling against GKE's NodeKubeletConfig."
		}
		found.Add(unknownField, w.path(),
			quote.Key(w.key)+" is no kubelet setting that Plumbline knows. "+
				"It is passed on unchecked, and GKE refuses what it does not know.", rule.Say(remedy))
	}
	return found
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

func checkModule(d *decision) (found rule.Findings) {
	if d.suppliesStatic() {
		found.Add(moduleStaticPolicy, d.desired.of(cpuManagerPolicy).path(),
			`The module will set cpu_manager_policy = "static", which nobody asked for: `+
				`that is its default as soon as an entry has any kubelet key. Guaranteed pods will get exclusive cores.`,
			rule.Say(`Add cpu_manager_policy = "" to the entry, or "static" if that is meant.`))
	}
	for _, ignored := range d.desired.ignoredKeys {
		remedy := "Use the google_container_node_pool resource directly: no release of the module has the key."
		if ignored.knownBy != nil {
			remedy = "Upgrade the module to " + ignored.knownBy.AddedIn() + ", or use the provider's resource directly."
		}
		if s := topLevel.settings[fold(ignored.key)]; s != nil && d.providerLacks(s) {
			remedy += " Either way it takes hashicorp/google " + s.provider.AddedAfter(d.provider) + "." + alsoStateQuota(d.request)
		}
		found.Add(moduleIgnoresKey, fieldpath.Key(moduleDocument, ignored.key),
			"Release "+module.OrNewest(d.module).String()+" of the module will ignore "+quote.Key(ignored.key)+" without a word.", rule.Say(remedy))
	}
	return found
}

func noteUpdate(d *decision) (found rule.Findings) {
	if d.action == update && d.inPool() {
		var names []string
		for s := range d.changes {
			names = append(names, quote.KeyName(s.name))
		}
		slices.Sort(names)
		found.Add(nodesRecreated, cmp.Or(d.desired.name, d.current.name),
			"GKE will re-create every node of the pool to change "+quote.List(names)+".",
			rule.Say("Plan for a rolling replacement: check the pool's surge settings and your PodDisruptionBudgets."))
	}
	if d.action == update && d.scope == poolDefaults {
		found.Add(newPoolsOnly, pathOfResult(d, port),
			"The cluster's defaults apply only to pools that are created afterwards; existing pools stay as they are.",
			rule.Say("Update each existing pool too."))
	}
	return found
}

func noteState(d *decision) (found rule.Findings) {
	message := "This was judged from Terraform's state, which lacks settings that the provider does not know, " +
		"and cannot tell false or 0 from unset."
	if d.ambiguousQuota {
		message = "State says cpu_cfs_quota = false, which it also says when GKE uses its default, true. " +
			"Whether CPU limits are enforced is not known."
	}
	if d.current.isState() && (d.ambiguousQuota || d.action == update) {
		found.Add(stateIncomplete, stateDocument, message,
			rule.Say("Also give the output of "+describeCommand(d.request)+", as one more file, or in a request's field observed."))
	}
	return found
}

func noteDefaults(d *decision, p *providerPlan) (found rule.Findings) {
	if d.sends(quota, "false") && len(checkQuotaIsStated(d, p)) == 0 {
		found.Add(cfsQuotaOff, pathOfResult(d, quota),
			"CPU limits are not enforced on these nodes: "+spelled(d.request, quota)+" is false.", rule.Say("None, if that is meant."))
	}
	if !d.creating() && d.canonical[port] == nil && (!d.autopilot || d.scope == autoConfig) {
		found.Add(readonlyPortUnset, d.current.name,
			"Nothing says whether the kubelet's read-only port 10255 is open, and older clusters may default to open.",
			rule.Say(howToClosePort(d)))
	}
	return found
}
