package eks

// What each release of hashicorp/aws does with a change that EKS would accept.

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

var (
	knowsAutoMode    = release.Of(5, 79, 0)
	addsBlockInPlace = release.Of(5, 81, 0)
	addsRoleInPlace  = release.Of(5, 92, 0) // inferred from the date of the fix: 5.91.0 is bad, 5.100.0 good
	dropsRoleInPlace = release.Of(6, 13, 0)
	fillsEveryGap    = release.Of(6, 15, 0) // before, only the load balancing flag was taken from state
)

func (c *change) providerName() string {
	if c.provider.Named() {
		return "hashicorp/aws " + c.provider.String()
	}
	return "The AWS provider"
}

func (c *change) howToTurnOff() string { return howToTurnOff(c.provider) }

func howToTurnOff(provider release.Version) string {
	if provider < dropsRoleInPlace {
		return "To turn Auto Mode off, write all three flags false and leave node_role_arn as it is."
	}
	return "To turn Auto Mode off, write all three flags false."
}

// providerView is the desired settings as the provider sees them, with gaps filled from its state.
func (c *change) providerView() *settings {
	view := c.desired
	fill := func(f *flag, current flag) {
		if *f == unwritten {
			*f = current
		}
	}
	fill(&view.loadBalancing, c.current.loadBalancing)
	if c.provider >= fillsEveryGap {
		fill(&view.storage, c.current.storage)
		fill(&view.compute, c.current.compute)
		if !view.hasComputeBlock {
			view.hasComputeBlock, view.pools, view.role = c.current.hasComputeBlock, c.current.pools, c.current.role
		}
	}
	return &view
}

func (c *change) bootstrapForcesReplacement() bool {
	return c.current.bootstrap != unwritten && (c.current.bootstrap == on) != (c.desired.bootstrap != off)
}

func (c *change) roleForcesReplacement(view *settings, provider release.Version) bool {
	bothHaveBlock := c.current.hasComputeBlock && view.hasComputeBlock
	switch {
	case !view.roleDiffers(&c.current):
		return false
	case provider < addsBlockInPlace:
		return true
	case provider < addsRoleInPlace:
		return bothHaveBlock
	case provider < dropsRoleInPlace:
		return bothHaveBlock && c.current.hasRole()
	default:
		return c.current.hasRole() && view.hasRole()
	}
}

// checkProvider reports the first thing that would go wrong, for that is all the user would see.
func (c *change) checkProvider() {
	switch {
	case c.plan != nil:
		// A plan is the provider's own answer: it knew Auto Mode, and its view is what it planned.
		if !c.creating && !c.plan.NoOp {
			c.checkProviderUpdate(&c.desired, c.plan.Replaces, c.plan.ReplacesForBootstrap)
		}
	case !c.provider.Named():
	case c.provider < knowsAutoMode:
		c.checkProviderKnowsAutoMode()
	case c.creating:
		if c.on && c.desired.bootstrap == unwritten {
			c.findings.Add(providerBootstrapDefault, bootstrapField,
				c.providerName()+" will send bootstrapSelfManagedAddons true, its default, and EKS will refuse to create "+c.cluster()+" with Auto Mode.",
				"Write bootstrap_self_managed_addons = false. No release fixes this.")
		}
	default:
		view, forBootstrap := c.providerView(), c.bootstrapForcesReplacement()
		replaces := forBootstrap || c.roleForcesReplacement(view, c.provider)
		switch {
		case !view.flagsAgree():
			c.reportFailingPlan(view)
		case replaces && !c.desired.flagsAgree(): // a replacement is planned without the state
			c.reportFailingPlan(&c.desired)
		default:
			c.checkProviderUpdate(view, replaces, forBootstrap)
		}
	}
}

func (c *change) checkProviderKnowsAutoMode() {
	if c.autoModeStep() != noStep || c.desired.hasComputeBlock || c.desired.loadBalancing != unwritten || c.desired.storage != unwritten {
		c.findings.Add(providerTooOld, computeBlockField,
			c.providerName()+" cannot manage Auto Mode for "+c.cluster()+": the settings came with 5.79.0.",
			"Use hashicorp/aws 6.15.0 or later.")
	}
}

func (c *change) reportFailingPlan(seen *settings) {
	field := storageField
	if c.desired.compute == unwritten {
		field = computeField
	} else if c.desired.loadBalancing == unwritten {
		field = loadBalancingField
	}
	c.findings.Add(providerPlanFails, field,
		c.providerName()+" will fail to plan "+c.cluster()+`: the flags "must all be set to either true or false", and as it sees them `+seen.describeFlags()+".",
		"Write all three flags; no release fixes this. "+c.howToTurnOff())
}

func (c *change) checkProviderUpdate(view *settings, replaces, forBootstrap bool) {
	lacksCompute := c.current.hasComputeBlock && !view.hasComputeBlock
	lacksStorage := c.current.storage != unwritten && view.storage == unwritten
	switch {
	case replaces && forBootstrap:
		c.findings.Add(providerNeedlessReplacement, bootstrapField,
			c.providerName()+" will destroy and re-create "+c.cluster()+" because bootstrap_self_managed_addons changes, although that matters only at creation.",
			"Don't apply. Write bootstrap_self_managed_addons = "+c.current.bootstrap.String()+", or add it to lifecycle.ignore_changes. No release fixes this.")
	case replaces:
		c.reportReplacementForRole(view)
	case len(c.authenticationModesToPass()) > 1:
		c.findings.Add(providerSkipsAuthenticationMode, authenticationField,
			c.providerName()+" will ask EKS to take "+c.cluster()+` from CONFIG_MAP to API in one call, and the apply will fail: "Unsupported authentication mode update".`,
			`Apply authentication_mode = "API_AND_CONFIG_MAP" first, then "API". No release fixes this.`)
	case !c.on && view.compute == on:
		c.findings.Add(providerKeepsAutoMode, computeField,
			c.providerName()+" will leave Auto Mode on for "+c.cluster()+" without a word: it takes what is not written from its state.",
			c.howToTurnOff()+" Apply that, and remove the blocks afterwards. No release fixes this.")
	case lacksCompute || lacksStorage:
		field, block := storageBlockField, "storage_config"
		if lacksCompute {
			field, block = computeBlockField, "compute_config"
		}
		c.findings.Add(providerIncompleteRequest, field,
			c.providerName()+" will send an update without "+block+" for "+c.cluster()+`, and the apply will fail: "The type for cluster update was not provided".`,
			"Upgrade to hashicorp/aws 6.15.0 or later, or keep the blocks. "+c.howToTurnOff())
	case c.autoModeStep() == noStep:
		if field, what := c.firstDifference(view); field != "" {
			c.findings.Add(providerRedundantRequest, field,
				c.providerName()+" will send an Auto Mode update for "+c.cluster()+" because "+what+" is written differently from its state. Nothing really changes, so EKS will refuse it and the apply will fail.",
				"Write the blocks exactly as `aws eks describe-cluster --name "+quote.Word(c.name, "CLUSTER")+"` reports them, leaving out those it lacks. No release fixes this.")
		}
	}
}

func (c *change) reportReplacementForRole(view *settings) {
	what := "changes"
	if !view.hasRole() {
		what = "is dropped"
	} else if !c.current.hasRole() {
		what = "is added"
	}
	message := c.providerName() + " will destroy and re-create " + c.cluster() + " because node_role_arn " + what + ", although EKS needs no new cluster for this."
	if view.roleUnknown {
		message += ` The role is not known yet, so the plan may show an update and the apply stop with "inconsistent final plan".`
	}
	remedy := "Don't apply. No release fixes this: leave"
	for _, fixed := range []release.Version{addsBlockInPlace, addsRoleInPlace, dropsRoleInPlace} {
		if fixed > c.provider && view.roleDiffers(&c.current) && !c.roleForcesReplacement(view, fixed) {
			remedy = "Don't apply. Upgrade to hashicorp/aws " + fixed.String() + " or later; or leave"
			break
		}
	}
	c.findings.Add(providerNeedlessReplacement, roleField, message,
		remedy+" node_role_arn as it is; or make the change with `aws eks update-cluster-config` and then match the configuration to the cluster.")
}

func (c *change) firstDifference(view *settings) (field, what string) {
	switch current := &c.current; {
	case view.hasComputeBlock != current.hasComputeBlock:
		return computeBlockField, "compute_config"
	case (view.compute == on) != (current.compute == on):
		return computeField, "compute_config.enabled"
	case !slices.Equal(view.pools, current.pools):
		return poolsField, "node_pools"
	case view.roleDiffers(current):
		return roleField, "node_role_arn"
	case view.loadBalancing != current.loadBalancing:
		return loadBalancingField, "elastic_load_balancing"
	case view.storage != current.storage:
		return storageField, "block_storage"
	default:
		return "", ""
	}
}
