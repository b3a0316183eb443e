package kubelet

// Findings about what Terraform will do with a configuration that GKE would accept.

import (
	"cmp"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const (
	sendItYourself = "Send the update that Plumbline gives to the GKE API yourself"
	// GKE itself picks 2 or 3 parallel pulls, by disk, so losing such a value loses nothing.
	mostPullsByDefault = 3
)

func (r *request) providerName() string {
	switch {
	case !r.provider.Named():
		return "The Google provider"
	case r.facts.ProviderAssumed && r.facts.IsAsWritten:
		return "hashicorp/google " + r.provider.String() + " (assumed, as the newest that the source allows)"
	case r.facts.ProviderAssumed:
		return "hashicorp/google " + r.provider.String() + " (assumed from the plan's shape)"
	default:
		return "hashicorp/google " + r.provider.String()
	}
}

// alsoStateQuota goes with a remedy after which the provider will write the block.
func alsoStateQuota(r *request) string {
	if !r.inPool() || !sendsUnstatedQuotaAsFalse.In(r.provider) || r.desired.of(quota).stated {
		return ""
	}
	return " Also add cpu_cfs_quota = true: before " + sendsUnstatedQuotaAsFalse.End().String() + ", a block without it turns CPU limits off."
}

// checkProviderAccepts returns what `terraform validate` would refuse. A plan has passed that already.
func checkProviderAccepts(r *request) (found rule.Findings) {
	if !r.provider.Named() || r.facts.IsPlanned {
		return nil
	}
	refuse := func(by *rule.Rule, field, problem, remedy string, correction *rule.Correction) {
		found.AddCorrectable(by, field, r.providerName()+" will refuse the configuration: "+problem+".", correction,
			rule.Say(remedy+alsoStateQuota(r)))
	}
	for _, s := range r.settings {
		if w := r.desired.of(s); !isNull(w.raw) && r.providerLacks(s) {
			refuse(providerTooOld, w.path(), "it does not have "+s.nameInHCL(), "Upgrade hashicorp/google to "+s.provider.AddedAfter(r.provider)+".", nil)
		}
	}
	if r.desired.name == moduleDocument {
		return found // the module writes the rest properly
	}
	if w := r.desired.of(cpuManagerPolicy); requiresCPUManagerPolicy.In(r.provider) && r.inPool() && r.desired.hasBlock && isNull(w.raw) {
		refuse(providerRejects, cmp.Or(w.path(), r.desired.name), "it requires cpu_manager_policy in every kubelet_config block",
			"Add "+heldCPUManagerPolicy(r)+", or upgrade to "+requiresCPUManagerPolicy.FixedIn()+".", nil)
	}
	if w := r.desired.of(port); w.stated && w.terraform && `"`+w.raw.GetStringValue()+`"` != portInHCL(w.text) {
		refuse(providerRejects, w.path(), port.leafInHCL+` takes only the strings "TRUE" and "FALSE"`,
			"Write "+port.leafInHCL+" = "+portInHCL(w.text)+".", respelling(r, port))
	}
	if w := r.desired.of(memoryPolicy); w.stated && w.terraform && w.written != w.text {
		refuse(providerRejects, w.path(), "memory_manager.policy must be capitalised", "Write policy = "+quote.HCL(w.text)+".", respelling(r, memoryPolicy))
	}
	return found
}

// heldCPUManagerPolicy is the line that leaves a pool's policy as it is. The provider compares text, so a pool that
// exists needs its own spelling of the default.
func heldCPUManagerPolicy(r *request) string {
	if r.facts.MayExist {
		return `cpu_manager_policy = "" (or "static", if the pool exists and has that policy)`
	}
	return "cpu_manager_policy = " + quote.HCL(quote.Cut(r.mask(cpuManagerPolicy, r.current.of(cpuManagerPolicy).written)))
}

// dangerOfBlock goes with advice to write the block that leaves an empty plan, if that block has no cpu_cfs_quota.
func dangerOfBlock(d *decision) string {
	statesQuota := slices.ContainsFunc(blockAttributes(d), func(a attribute) bool { return a.setting == quota })
	if !d.inPool() || statesQuota || sendsUnstatedQuotaAsFalse.MissingFrom(d.provider) {
		return ""
	}
	return " With that block, hashicorp/google before " + sendsUnstatedQuotaAsFalse.End().String() +
		" turns CPU limits off at the next change of a kubelet setting, unless that change adds cpu_cfs_quota = true."
}

// ignoredPath is the block's path as ignore_changes takes it.
func ignoredPath(d *decision) string {
	if d.scope == autoConfig {
		return "node_pool_auto_config[0].node_kubelet_config"
	}
	return "node_config[0].kubelet_config"
}

func checkPermadiff(d *decision, p *providerPlan) (found rule.Findings) {
	affectedScope := d.inPool() || d.scope == autoConfig && providerHasPort.In(p.release)
	if plansRemovalForEver.In(p.release) && affectedScope && !d.facts.BlockIsCopied && !d.desired.hasBlock && d.current.hasKeys {
		found.Add(permadiff, d.current.name,
			d.providerName()+" will plan to remove "+blockName(d.scope)+` on every run, although nothing changes, and the apply will fail with `+
				`"At least one of ['node_version', ...] must be specified". GKE returns a configuration that nobody wrote.`,
			rule.Say("Upgrade hashicorp/google to "+plansRemovalForEver.FixedAfter(p.release)+". "+
				"Until then, add "+ignoredPath(d)+" to the resource's ignore_changes. "+
				"As a last resort, write the "+blockName(d.scope)+" block that leaves an empty plan."+dangerOfBlock(d)))
	}
	return found
}

func checkQuotaIsStated(d *decision, p *providerPlan) (found rule.Findings) {
	if !d.inPool() || !d.desired.hasBlock || d.desired.of(quota).stated {
		return nil
	}
	const (
		stateIt    = "Add cpu_cfs_quota = true to the block, or false if CPU limits are meant to be off."
		sendsFalse = " sends cpuCfsQuota: false for a block that does not state cpu_cfs_quota."
	)
	field := cmp.Or(d.desired.of(quota).path(), d.desired.name)
	switch {
	case d.current.of(quota).is("false"):
		found.Add(cfsQuotaUnstated, field,
			"CPU limits are off on this pool and will stay off, although the block does not ask for that.", rule.Say(stateIt))
	case !sendsUnstatedQuotaAsFalse.In(p.release):
	case p.writes && !d.ambiguousQuota && !d.facts.MayExist:
		found.Add(cfsQuotaDisabled, field, d.providerName()+" will turn off CPU limits on every node of the pool: it"+sendsFalse,
			rule.Say("Add cpu_cfs_quota = true to the block, or upgrade hashicorp/google to "+sendsUnstatedQuotaAsFalse.FixedIn()+"."))
	default:
		found.Add(cfsQuotaUnstated, field,
			"CPU limits are off on this pool, or will be after the next write: "+d.providerName()+sendsFalse, rule.Say(quotaChoice()))
	}
	return found
}

// quotaChoice is for a release with which no block both leaves an empty plan and is safe.
func quotaChoice() string {
	return "Upgrade hashicorp/google to " + sendsUnstatedQuotaAsFalse.FixedIn() + "; or state cpu_cfs_quota = true and accept one write, " +
		"which may re-create the nodes; or leave it out, until the next write turns CPU limits off."
}

func updatesPool(d *decision, p *providerPlan) bool {
	return p.release.Named() && p.writes && d.inPool() && !d.creating()
}

func checkDroppedValues(d *decision, p *providerPlan) (found rule.Findings) {
	for _, s := range d.settings {
		dropped := s == quota && dropsFalseQuota.In(p.release) && d.sends(s, "false") || s.zeroIsAValue && !d.providerLacks(s) && d.sends(s, "0")
		if dropped && updatesPool(d, p) {
			found.Add(updateDropsValue, pathOfResult(d, s),
				d.providerName()+" will leave "+s.nameInHCL()+" = "+d.mask(s, d.canonical[s].text)+" out of its update. "+
					"The value may not hold afterwards, yet the next plan will be empty.",
				rule.Say(sendItYourself+", or replace the pool. No release fixes this."))
		}
	}
	return found
}

func checkUnplannedChanges(d *decision, p *providerPlan) (found rule.Findings) {
	for _, s := range d.settings {
		if p.release.Named() && !p.differs() && d.changes[s] != nil && s.kind != opaque && !d.providerLacks(s) {
			found.Add(changeNotPlanned, pathOfResult(d, s),
				d.providerName()+" will plan nothing, so "+s.nameInHCL()+" will not become "+quote.Value(d.changes[s].GetAfter())+
					": it cannot tell false or 0 from unset.",
				rule.Say(sendItYourself+"."))
		}
	}
	return found
}

func checkPhantomUpdate(d *decision, p *providerPlan) (found rule.Findings) {
	var names []string
	for _, s := range p.differing {
		if s != quota {
			names = append(names, s.nameInHCL())
		}
	}
	if d.action != noOp || !p.writes || !p.addsBlock && len(names) == 0 {
		return nil
	}
	why, remedy := "the block only spells out what is in force", "Remove the block."
	if !p.addsBlock {
		why = "GKE has " + quote.List(names) + " in another spelling, or by default"
		remedy = "Write the " + blockName(d.scope) + " block that leaves an empty plan." + dangerOfBlock(d)
	}
	if d.inPool() && sendsUnstatedQuotaAsFalse.In(p.release) && !d.current.of(quota).stated && d.desired.of(quota).stated {
		remedy = quotaChoice()
		if len(names) > 0 {
			remedy = "Write " + quote.List(names) + " as in the block that leaves an empty plan. For cpu_cfs_quota: " + remedy
		}
	}
	found.Add(phantomUpdate, d.desired.name,
		d.providerName()+" will send an update that changes nothing, and the nodes may be re-created for it: "+why+".", rule.Say(remedy))
	return found
}

func checkErasedFields(d *decision, p *providerPlan) (found rule.Findings) {
	for _, s := range d.settings {
		held := d.current.of(s)
		unknownToProvider := s.kind == opaque || d.providerLacks(s)
		harmless := s == port || s == parallelPulls && held.number <= mostPullsByDefault || held.equal(&s.byDefault)
		if !updatesPool(d, p) || !unknownToProvider || harmless || d.desired.of(s).stated || !held.stated {
			continue
		}
		remedy := sendItYourself + "."
		if s.kind != opaque {
			remedy = "Upgrade hashicorp/google to " + s.provider.AddedAfter(d.provider) + " and write the setting. Or: " + remedy
		}
		found.Add(fieldErased, held.path(),
			d.providerName()+" will erase "+quote.Key(s.name)+
				": it does not know the setting, and its update replaces the pool's whole configuration.", rule.Say(remedy))
	}
	return found
}

func checkDefaultPool(d *decision, p *providerPlan) (found rule.Findings) {
	if d.scope != defaultPool || !skipsDefaultPool.In(p.release) || !p.differs() {
		return nil
	}
	// These releases send the port alone, which is enough if there is nothing else to lose.
	somethingToLose := slices.ContainsFunc(d.settings, func(s *setting) bool {
		return d.canonical[s] != nil && s != port && s != parallelPulls && (s != quota || !d.sends(s, "true"))
	})
	if somethingToLose || !slices.Equal(p.differing, []*setting{port}) {
		found.Add(defaultPoolNotUpdated, d.desired.name,
			d.providerName()+" will not apply this kubelet_config to an existing cluster's default pool. "+
				"At most it sends the read-only port alone, which resets the other settings.",
			rule.Say("Upgrade hashicorp/google to "+skipsDefaultPool.FixedIn()+", or manage the pool as a google_container_node_pool."))
	}
	return found
}

func checkDefaultsAtCreation(d *decision, p *providerPlan) (found rule.Findings) {
	dropsPort := dropsClosedPortFromDefaults.In(p.release)
	switch {
	case !d.creating() || d.scope != poolDefaults || !d.desired.hasBlock:
	case dropsPort && d.desired.of(port).is("false"):
		found.Add(portDefaultDropped, d.desired.of(port).path(),
			d.providerName()+` will create the cluster without "FALSE" for the read-only port, so new pools may have it open, `+
				`yet the next plan will be empty.`,
			rule.Say("Upgrade hashicorp/google to "+dropsClosedPortFromDefaults.End().String()+" or later, or set the port on each pool."))
	case !dropsPort && d.autopilot && providerHasPort.In(p.release):
		found.Add(autopilotDefaultsSent, d.desired.name,
			d.providerName()+` sends the read-only port with any node_config_defaults block, and GKE will refuse to create the cluster: `+
				`that "is not allowed on GKE Autopilot clusters".`,
			rule.Say("Create the cluster without node_config_defaults, or with hashicorp/google "+dropsClosedPortFromDefaults.LastRange().String()+
				`, which leaves out a port that is "FALSE".`))
	}
	return found
}
