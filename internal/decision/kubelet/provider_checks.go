package kubelet

// Findings about what Terraform will do with a configuration that GKE would accept.

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const (
	sendItYourself = "Send the update in this decision to the GKE API yourself"
	// GKE itself picks 2 or 3 parallel pulls, by disk, so losing such a value loses nothing.
	mostPullsByDefault = 3
)

func (c *comparison) providerName() string {
	switch {
	case !c.provider.Named():
		return "The Google provider"
	case c.origin.ProviderAssumed:
		return "hashicorp/google " + c.provider.String() + " (assumed from the plan's shape)"
	default:
		return "hashicorp/google " + c.provider.String()
	}
}

func (c *comparison) checkTerraform() {
	if c.provider.Named() && !c.origin.FromPlan && !c.checkProviderAccepts() {
		c.checkQuotaIsStated(release.Unnamed, false)
		return
	}
	if !c.provider.Named() {
		c.checkQuotaIsStated(release.Unnamed, false)
		if c.stateGiven {
			c.checkPhantomUpdate(c.planOf(release.GoogleProvider.Newest))
		}
		return
	}
	plan := c.planOf(c.provider)
	updatesPool := plan.writes && c.inPool() && !c.creating()

	c.checkPermadiff()
	c.checkQuotaIsStated(c.provider, plan.writes)
	if updatesPool {
		c.checkDroppedValues()
	}
	if !plan.differs() {
		c.checkUnplannedChanges()
	}
	c.checkPhantomUpdate(plan)
	if updatesPool {
		c.checkErasedFields()
	}
	c.checkDefaultPool(plan)
	if c.creating() && c.scope == poolDefaults && c.desired.hasBlock {
		c.checkDefaultsAtCreation()
	}
}

// checkProviderAccepts reports whether the configuration gets past `terraform validate`.
func (c *comparison) checkProviderAccepts() bool {
	before := len(c.findings)
	for _, f := range c.fields {
		if !isNull(f.desired.raw) && c.providerLacks(f.setting) {
			since := f.provider.String() + " or later"
			if f.setting == port {
				since = "5.44.0, or 6.2.0 or later"
			}
			c.findings.Add(providerTooOld, f.desired.path(),
				c.providerName()+" will refuse the configuration: it does not have "+f.nameInHCL()+".", "Upgrade hashicorp/google to "+since+".")
		}
	}
	if c.desired.name != moduleDocument { // the module writes these properly
		c.checkProviderSpellings()
	}
	return len(c.findings) == before
}

func (c *comparison) checkProviderSpellings() {
	reject := func(field, problem, remedy string) {
		c.findings.Add(providerRejects, field, c.providerName()+" will refuse the configuration: "+problem+".", remedy)
	}
	if policy := &c.lookUp(cpuManagerPolicy).desired; c.provider < policyOptional && c.inPool() && c.desired.hasBlock && isNull(policy.raw) {
		field := c.desired.name
		if policy.raw != nil {
			field = policy.path()
		}
		reject(field, "it requires cpu_manager_policy in every kubelet_config block", `Add cpu_manager_policy = "", or upgrade to 6.4.0 or later.`)
	}
	if p := &c.lookUp(port).desired; p.stated && p.terraform && `"`+p.raw.GetStringValue()+`"` != portInHCL(p.text) {
		reject(p.path(), port.leafInHCL+` takes only the strings "TRUE" and "FALSE"`, "Write "+port.leafInHCL+" = "+portInHCL(p.text)+".")
	}
	if policy := &c.lookUp(memoryPolicy).desired; policy.stated && policy.terraform && policy.written != policy.text {
		reject(policy.path(), "memory_manager.policy must be capitalised", "Write policy = "+quote.HCL(policy.text)+".")
	}
}

func (c *comparison) checkPermadiff() {
	affectedScope := c.inPool() || c.scope == autoConfig && hasSetting(c.provider, port)
	if plansRemovalForEver(c.provider) && affectedScope && !c.desired.hasBlock && c.current.hasKeys {
		c.findings.Add(permadiff, c.current.name,
			c.providerName()+" will plan to remove "+c.blockName()+` on every run, although nothing changes, and the apply will fail with "At least one of ['node_version', ...] must be specified". `+
				"GKE returns a configuration that nobody wrote.",
			"Upgrade hashicorp/google to 5.44.2, or to 6.7.0 or later. Or write the "+c.blockName()+" block that this decision gives.")
	}
}

func (c *comparison) checkQuotaIsStated(provider release.Version, writes bool) {
	q := c.lookUp(quota)
	if !c.inPool() || !c.desired.hasBlock || q.desired.stated {
		return
	}
	field := c.desired.name
	if q.desired.raw != nil {
		field = q.desired.path()
	}
	const stateIt = "Add cpu_cfs_quota = true to the block, or false if CPU limits are meant to be off."
	switch sendsFalse := provider.Before(quotaOptional); {
	case sendsFalse && writes && !q.current.isFalse() && !c.ambiguousQuota:
		c.findings.Add(cfsQuotaDisabled, field,
			c.providerName()+" will turn off CPU limits on every node of the pool: it sends cpuCfsQuota: false for a block that does not state cpu_cfs_quota.",
			"Add cpu_cfs_quota = true to the block, or upgrade hashicorp/google to 7.6.0 or later.")
	case q.current.isFalse():
		c.findings.Add(cfsQuotaUnstated, field, "CPU limits are off on this pool and will stay off, although the block does not ask for that.", stateIt)
	case sendsFalse:
		c.findings.Add(cfsQuotaUnstated, field,
			"CPU limits are off on this pool, or will be after the next write: "+c.providerName()+" sends cpuCfsQuota: false for a block that does not state cpu_cfs_quota.", stateIt)
	}
}

func (c *comparison) checkDroppedValues() {
	for _, f := range c.fields {
		if f.setting == quota && c.provider >= quotaOptional && f.canonicalIs("false") ||
			f.zeroIsAValue && hasSetting(c.provider, f.setting) && f.canonicalIs("0") {
			c.findings.Add(updateDropsValue, c.blame(f),
				c.providerName()+" will leave "+f.nameInHCL()+" = "+f.canonical.text+" out of its update. The value may not hold afterwards, yet the next plan will be empty.",
				sendItYourself+", or replace the pool. No release fixes this.")
		}
	}
}

func (c *comparison) checkUnplannedChanges() {
	for _, f := range c.fields {
		if f.change != nil && f.kind != opaque && !c.providerLacks(f.setting) {
			c.findings.Add(changeNotPlanned, c.blame(f),
				c.providerName()+" will plan nothing, so "+f.nameInHCL()+" will not become "+quote.Value(f.change.GetAfter())+": it cannot tell false or 0 from unset.",
				sendItYourself+".")
		}
	}
}

func (c *comparison) checkPhantomUpdate(plan providerPlan) {
	if c.action != noOp || !plan.writes {
		return
	}
	var names []string
	for _, f := range plan.differing {
		if f.setting != quota {
			names = append(names, f.nameInHCL())
		}
	}
	why, remedy := "the block only spells out what is in force", "Remove the block."
	switch {
	case plan.addsBlock:
	case len(names) > 0:
		why, remedy = "GKE has "+quote.List(names)+" in another spelling, or by default", "Write the "+c.blockName()+" block that this decision gives."
	default:
		return
	}
	c.findings.Add(phantomUpdate, c.desired.name,
		c.providerName()+" will send an update that changes nothing, and the nodes may be re-created for it: "+why+".", remedy)
}

func (c *comparison) checkErasedFields() {
	for _, f := range c.fields {
		unseen := f.kind == opaque || c.providerLacks(f.setting)
		harmless := f.setting == port || f.setting == parallelPulls && f.current.number <= mostPullsByDefault
		if !unseen || harmless || f.desired.stated || !f.current.stated || f.current.equal(&f.byDefault) {
			continue
		}
		remedy := sendItYourself + "."
		if f.kind != opaque {
			remedy = "Upgrade hashicorp/google to " + f.provider.String() + " or later and write the setting. Or: " + remedy
		}
		c.findings.Add(fieldErased, f.current.path(),
			c.providerName()+" will erase "+quote.Value(f.name)+": it does not know the setting, and its update replaces the pool's whole configuration.", remedy)
	}
}

func (c *comparison) checkDefaultPool(plan providerPlan) {
	if c.scope != defaultPool || c.provider >= updatesDefaultPool || !plan.differs() {
		return
	}
	// These releases send the port alone, which is enough if there is nothing else to lose.
	onlyPortDiffers := len(plan.differing) == 1 && plan.differing[0].setting == port
	somethingToLose := slices.ContainsFunc(c.fields, func(f *field) bool {
		return f.canonical != nil && f.setting != port && f.setting != parallelPulls && (f.setting != quota || !f.canonicalIs("true"))
	})
	if !onlyPortDiffers || somethingToLose {
		c.findings.Add(defaultPoolNotUpdated, c.desired.name,
			c.providerName()+" will not apply this kubelet_config to an existing cluster's default pool. At most it sends the read-only port alone, which resets the other settings.",
			"Upgrade hashicorp/google to 6.5.0 or later, or manage the pool as a google_container_node_pool.")
	}
}

func (c *comparison) checkDefaultsAtCreation() {
	switch p := &c.lookUp(port).desired; {
	case dropsClosedPortFromDefaults(c.provider):
		if p.isFalse() {
			c.findings.Add(portDefaultDropped, p.path(),
				c.providerName()+` will create the cluster without "FALSE" for the read-only port, so new pools may have it open, yet the next plan will be empty.`,
				"Upgrade hashicorp/google to 6.18.0 or later, or set the port on each pool.")
		}
	case c.autopilot && hasSetting(c.provider, port):
		c.findings.Add(autopilotDefaultsSent, c.desired.name,
			c.providerName()+` sends the read-only port with any node_config_defaults block, and GKE will refuse to create the cluster: that "is not allowed on GKE Autopilot clusters".`,
			"Create the cluster without node_config_defaults, or with hashicorp/google 6.4.0 to 6.17.x.")
	}
}
