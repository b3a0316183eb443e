package kubelet

// Findings about what Terraform will do with a configuration that GKE would accept.

import (
	"cmp"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const (
	// emptyUpdateError is GKE's answer to an update of a pool that holds nothing.
	emptyUpdateError = `"At least one of ['node_version', ...] must be specified"`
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

// checkProviderAccepts reports what `terraform validate` would refuse, and returns true if there is nothing.
func checkProviderAccepts(r *request, found *report) bool {
	if !r.provider.Named() || r.facts.IsPlanned { // a plan has passed already
		return true
	}
	isAccepted := true
	refuse := func(by *rule.Rule, field, problem string, correction *rule.Correction, remedy ...rule.Step) {
		isAccepted = false
		message := r.providerName() + " will refuse the configuration: " + problem + "."
		found.addCorrectable(by, field, message, correction, append(remedy, r.alsoStateQuota())...)
	}
	for _, s := range r.settings {
		w := r.desired.of(s)
		if !isNull(w.raw) && r.providerLacks(s) {
			refuse(providerTooOld, w.path(), "it does not have "+s.nameInHCL(), nil, r.upgradeFor(s, nil))
		}
	}
	if r.inModule() {
		return isAccepted // the module writes the rest properly
	}
	policy := r.desired.of(cpuManagerPolicy)
	// A value that is not known is missing from the request, but may be the policy.
	lacksPolicy := r.desired.hasBlock && isNull(policy.raw) && len(r.facts.Unknown) == 0
	if requiresCPUManagerPolicy.In(r.provider) && r.inPool() && lacksPolicy {
		refuse(providerRejects, cmp.Or(policy.path(), r.desired.name),
			"it requires cpu_manager_policy in every kubelet_config block", nil,
			r.stateCPUManagerPolicy(), rule.Or(r.upgradePast(requiresCPUManagerPolicy)))
	}
	for _, s := range []*setting{port, memoryPolicy} {
		if !r.isMisspelt(s) {
			continue
		}
		accepted := attribute{s, r.desired.of(s).text}
		problem := "memory_manager.policy must be capitalised"
		if s == port {
			problem = port.leafInHCL + ` takes only the strings "TRUE" and "FALSE"`
		}
		refuse(providerRejects, r.desired.of(s).path(), problem, respelling(r, accepted),
			rule.Say("Write "+s.leafInHCL+" = "+accepted.literal()+".").Sets(rule.AtFault, accepted.value()))
	}
	return isAccepted
}

// isMisspelt reports whether the port or the memory policy is written in HCL in a way that only the API takes.
func (r *request) isMisspelt(s *setting) bool {
	w := r.desired.of(s)
	return w.stated && w.terraform && w.raw.GetStringValue() != attribute{s, w.text}.value()
}

// ignoredPath is the block's path as ignore_changes takes it.
func ignoredPath(d *decision) string {
	if d.scope == autoConfig {
		return "node_pool_auto_config[0].node_kubelet_config"
	}
	return "node_config[0].kubelet_config"
}

func checkPermadiff(d *decision, plan *providerPlan, found *report) {
	isAffected := d.inPool() || d.scope == autoConfig && providerHasPort.In(plan.release)
	isOnlyInGKE := d.current.hasKeys && !d.desired.hasBlock && !d.facts.BlockIsCopied
	if !plansRemovalForEver.In(plan.release) || !isAffected || !isOnlyInGKE {
		return
	}
	remedy := rule.Remedy{d.upgradePast(plansRemovalForEver)}
	if !d.inModule() {
		remedy = append(remedy,
			rule.Otherwise(rule.Say("Until then, add "+ignoredPath(d)+" to the resource's ignore_changes.")),
			rule.Otherwise(d.matchGKE().After("As a last resort,")))
	}
	found.add(permadiff, d.current.name,
		d.providerName()+" will plan to remove "+blockName(d.scope)+" on every run, although nothing changes, "+
			"and the apply will fail with "+emptyUpdateError+". GKE returns a configuration that nobody wrote.",
		remedy...)
}

// leavesQuotaToChance reports whether a pool's block omits the quota, although CPU limits are off or will be.
func leavesQuotaToChance(d *decision, plan *providerPlan) bool {
	isOmitted := d.inPool() && d.desired.hasBlock && !d.desired.of(quota).stated
	return isOmitted && (d.current.of(quota).is("false") || sendsUnstatedQuotaAsFalse.In(plan.release))
}

func checkQuotaIsStated(d *decision, plan *providerPlan, found *report) {
	if !leavesQuotaToChance(d, plan) {
		return
	}
	const sendsFalse = " sends cpuCfsQuota: false for a block that does not state cpu_cfs_quota."
	field := cmp.Or(d.desired.of(quota).path(), d.desired.name)
	switch {
	case d.current.of(quota).is("false"):
		found.add(cfsQuotaUnstated, field,
			"CPU limits are off on this pool and will stay off, although the block does not ask for that.",
			d.stateQuota(", or false if CPU limits are meant to be off"))
	case plan.writes && !d.ambiguousQuota && !d.facts.MayExist:
		found.add(cfsQuotaDisabled, field,
			d.providerName()+" will turn off CPU limits on every node of the pool: it"+sendsFalse,
			d.stateQuota(""), rule.Or(d.upgradePast(sendsUnstatedQuotaAsFalse)))
	default:
		found.add(cfsQuotaUnstated, field,
			"CPU limits are off on this pool, or will be after the next write: "+d.providerName()+sendsFalse,
			d.chooseQuota()...)
	}
}

func updatesPool(d *decision, plan *providerPlan) bool {
	return plan.release.Named() && plan.writes && d.inPool() && !d.creating()
}

func checkDroppedValues(d *decision, plan *providerPlan, found *report) {
	if !updatesPool(d, plan) {
		return
	}
	for _, s := range d.settings {
		dropsFalse := s == quota && dropsFalseQuota.In(plan.release) && d.sends(s, "false")
		dropsZero := s.zeroIsAValue && !d.providerLacks(s) && d.sends(s, "0")
		if dropsFalse || dropsZero {
			found.add(updateDropsValue, pathOfResult(d, s),
				d.providerName()+" will leave "+s.nameInHCL()+" = "+d.mask(s, d.canonical[s].text)+
					" out of its update. The value may not hold afterwards, yet the next plan will be empty.",
				sendItYourself, rule.Or(rule.Say("Replace the pool.")), rule.Say("No release fixes this."))
		}
	}
}

func checkUnplannedChanges(d *decision, plan *providerPlan, found *report) {
	if !plan.release.Named() || plan.differs() {
		return
	}
	for _, s := range d.settings {
		if d.changes[s] != nil && s.kind != opaque && !d.providerLacks(s) {
			found.add(changeNotPlanned, pathOfResult(d, s),
				d.providerName()+" will plan nothing, so "+s.nameInHCL()+" will not become "+
					quote.Value(d.changes[s].GetAfter())+": it cannot tell false or 0 from unset.",
				sendItYourself)
		}
	}
}

func checkPhantomUpdate(d *decision, plan *providerPlan, found *report) {
	var names []string
	for _, s := range plan.differing {
		if s != quota {
			names = append(names, s.nameInHCL())
		}
	}
	if d.action != noOp || !plan.writes || !plan.addsBlock && len(names) == 0 {
		return
	}
	why := "GKE has " + quote.List(names) + " in another spelling, or by default"
	if plan.addsBlock {
		why = "the block only spells out what is in force"
	}
	found.add(phantomUpdate, d.desired.name,
		d.providerName()+" will send an update that changes nothing, and the nodes may be re-created for it: "+why+".",
		d.avoidPhantomUpdate(plan, names)...)
}

// avoidPhantomUpdate takes the names of the settings, other than the quota, that differ from GKE's in spelling.
func (d *decision) avoidPhantomUpdate(plan *providerPlan, names []string) rule.Remedy {
	addsQuota := d.inPool() && d.desired.of(quota).stated && !d.current.of(quota).stated
	mustChoose := addsQuota && sendsUnstatedQuotaAsFalse.In(plan.release)
	switch {
	case mustChoose && len(names) > 0:
		match := rule.Say("Write " + quote.List(names) + " as " + describeCommand(d.request) + " reports them.")
		return rule.Remedy{match, rule.Say(d.chooseQuota().String()).After("For cpu_cfs_quota,")}
	case mustChoose:
		return rule.Remedy{rule.Say(d.chooseQuota().String())}
	case plan.addsBlock && !d.inModule():
		return rule.Remedy{rule.Say("Remove the block.").Deletes(desiredDocument)}
	default:
		return rule.Remedy{d.matchGKE()}
	}
}

func checkErasedFields(d *decision, plan *providerPlan, found *report) {
	if !updatesPool(d, plan) {
		return
	}
	for _, s := range d.settings {
		held := d.current.of(s)
		isUnknownToProvider := s.kind == opaque || d.providerLacks(s)
		isHarmless := s == port || s == parallelPulls && held.number <= mostPullsByDefault || held.equal(&s.byDefault)
		if !isUnknownToProvider || isHarmless || d.desired.of(s).stated || !held.stated {
			continue
		}
		remedy := rule.Remedy{sendItYourself}
		if s.kind != opaque && (!d.inModule() || s.module != nil) {
			write := rule.Say(d.upgradeFor(s, s.module).Text + " Then write the setting.")
			remedy = rule.Remedy{write, rule.Otherwise(sendItYourself.After("Or"))}
		}
		found.add(fieldErased, held.path(),
			d.providerName()+" will erase "+quote.Key(s.name)+
				": it does not know the setting, and its update replaces the pool's whole configuration.",
			remedy...)
	}
}

func checkDefaultPool(d *decision, plan *providerPlan, found *report) {
	if d.scope != defaultPool || !skipsDefaultPool.In(plan.release) || !plan.differs() {
		return
	}
	// These releases send the port alone, which is enough if there is nothing else to lose.
	somethingToLose := slices.ContainsFunc(d.settings, func(s *setting) bool {
		return d.canonical[s] != nil && s != port && s != parallelPulls && (s != quota || !d.sends(s, "true"))
	})
	if somethingToLose || !slices.Equal(plan.differing, []*setting{port}) {
		found.add(defaultPoolNotUpdated, d.desired.name,
			d.providerName()+" will not apply this kubelet_config to an existing cluster's default pool. "+
				"At most it sends the read-only port alone, which resets the other settings.",
			d.upgradePast(skipsDefaultPool),
			rule.Or(rule.Say("Manage the pool as a google_container_node_pool.").Sets("scope", nodePool.String())),
			d.alsoStateQuota())
	}
}

func checkDefaultsAtCreation(d *decision, plan *providerPlan, found *report) {
	if !d.creating() || d.scope != poolDefaults || !d.desired.hasBlock {
		return
	}
	dropsPort := dropsClosedPortFromDefaults.In(plan.release)
	switch {
	case dropsPort && d.desired.of(port).is("false"):
		fixed := dropsClosedPortFromDefaults.End() // the early 6.x releases without the defect lack the port
		upgrade := provider.UpgradeTo(providerField, fixed).And(d.upgradeModule(d.moduleFor(fixed)).After("For that,"))
		found.add(portDefaultDropped, d.desired.of(port).path(),
			d.providerName()+` will create the cluster without "FALSE" for the read-only port, `+
				"so new pools may have it open, yet the next plan will be empty.",
			rule.Say("Set the port on each pool."), rule.Or(upgrade))
	case !dropsPort && d.autopilot && providerHasPort.In(plan.release):
		found.add(autopilotDefaultsSent, d.desired.name,
			d.providerName()+" sends the read-only port with any node_config_defaults block, "+
				`and GKE will refuse to create the cluster: that "is not allowed on GKE Autopilot clusters".`,
			d.createWithoutDefaults()...)
	}
}

func (d *decision) createWithoutDefaults() rule.Remedy {
	if d.inModule() {
		return rule.Remedy{rule.Say("Leave the input " + port.leafInHCL + " out until the cluster is created.")}
	}
	releases := dropsClosedPortFromDefaults.LastRange()
	return rule.Remedy{
		rule.Say("Create the cluster without node_config_defaults."),
		rule.Or(rule.Say("Use hashicorp/google "+releases.String()+`, which leaves out a port that is "FALSE".`).
			Sets(providerField, releases.First().String())),
	}
}
