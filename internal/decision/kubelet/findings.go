package kubelet

// What an operator should know about a configuration that GKE accepts.

import (
	"cmp"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
	"github.com/plumbline-k8s/plumbline/internal/text/spelling"
)

// checkDecision runs the rules, in the order of their findings.
func checkDecision(d *decision) rule.Findings {
	if len(d.origin.Unknown) > 0 {
		return checkPortIsClosed(d) // the other rules would guess
	}
	refusals, p := checkProviderAccepts(d.request), &providerPlan{}
	if len(refusals) == 0 {
		p = predictProvider(d.request)
	}
	return slices.Concat(
		checkPortIsClosed(d),
		checkUnrecognized(d),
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
	if d.sends(port, "true") {
		found.Add(readonlyPortEnabled, pathOfResult(d, port),
			"The kubelet's read-only port 10255 is open: anything that can reach a node can list its pods without credentials.",
			`Move clients from port 10255 to 10250, `+
				`then set insecure_kubelet_readonly_port_enabled = "FALSE" on each pool and in the cluster's defaults.`)
	}
	return found
}

func checkUnrecognized(d *decision) (found rule.Findings) {
	for _, s := range d.settings {
		w := d.desired.of(s)
		if s.kind != opaque || !w.stated || d.current.of(s).stated || slices.Contains(passedThrough, fold(s.name)) {
			continue
		}
		remedy := "Check the spelling against GKE's NodeKubeletConfig."
		if nearest := nearestSetting(s, w.terraform); nearest != "" {
			remedy = "Rename it to " + nearest + " if that was meant, or check the spelling against GKE's NodeKubeletConfig."
		}
		found.Add(unknownField, w.path(),
			quote.Value(w.key)+" is no kubelet setting that Plumbline knows. "+
				"It is passed on unchecked, and GKE refuses what it does not know.", remedy)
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
	if d.desired.suppliesStatic && !d.current.of(cpuManagerPolicy).is("static") {
		found.Add(moduleStaticPolicy, moduleDocument,
			`The module will set cpu_manager_policy = "static", which nobody asked for: `+
				`that is its default as soon as an entry has any kubelet key. Guaranteed pods will get exclusive cores.`,
			`Add cpu_manager_policy = "" to the entry, or "static" if that is meant.`)
	}
	for _, ignored := range d.desired.ignoredKeys {
		remedy := "Use the google_container_node_pool resource directly: no release of the module has the key."
		if ignored.knownBy != nil {
			remedy = "Upgrade the module to " + ignored.knownBy.AddedIn() + ", or use the provider's resource directly."
		}
		found.Add(moduleIgnoresKey, fieldpath.Key(moduleDocument, ignored.key),
			"Release "+module.OrNewest(d.module).String()+" of the module will ignore "+quote.Value(ignored.key)+" without a word.", remedy)
	}
	return found
}

func noteUpdate(d *decision) (found rule.Findings) {
	if d.action == update && d.inPool() {
		var names []string
		for s := range d.changes {
			names = append(names, s.name)
		}
		slices.Sort(names)
		found.Add(nodesRecreated, cmp.Or(d.desired.name, d.current.name),
			"GKE will re-create every node of the pool to change "+quote.List(names)+".",
			"Plan for a rolling replacement: check the pool's surge settings and your PodDisruptionBudgets.")
	}
	if d.action == update && d.scope == poolDefaults {
		found.Add(newPoolsOnly, pathOfResult(d, port),
			"The cluster's defaults apply only to pools that are created afterwards; existing pools stay as they are.",
			"Update each existing pool too.")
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
			"Also give the output of `gcloud container node-pools describe`: as observed, or as another file.")
	}
	return found
}

func noteDefaults(d *decision, p *providerPlan) (found rule.Findings) {
	if d.sends(quota, "false") && len(checkQuotaIsStated(d, p)) == 0 {
		found.Add(cfsQuotaOff, pathOfResult(d, quota),
			"CPU limits are not enforced on these nodes: "+spelled(d.request, quota)+" is false.", "None, if that is meant.")
	}
	if !d.creating() && d.canonical[port] == nil && (!d.autopilot || d.scope == autoConfig) {
		found.Add(readonlyPortUnset, d.current.name,
			"Nothing says whether the kubelet's read-only port 10255 is open, and older clusters may default to open.",
			`Set insecure_kubelet_readonly_port_enabled = "FALSE".`)
	}
	return found
}
