package eks

// The words for what the provider was predicted to do.

import "github.com/plumbline-k8s/plumbline/internal/rule"

func (c *change) providerName() string {
	if c.provider.Named() {
		return "hashicorp/aws " + c.provider.String()
	}
	return "The AWS provider"
}

func (c *change) reportProviderOutcome(outcome providerOutcome) {
	switch outcome.fault {
	case noFault:
	case lacksAutoMode:
		c.report(providerTooOld, computeBlockField,
			c.providerName()+" cannot manage Auto Mode for "+c.cluster()+
				": the settings came with "+knowsAutoMode.First().String()+".",
			c.upgradeProvider(c.lowestSoundRelease()))
	case sendsBootstrapDefault:
		c.report(providerBootstrapDefault, bootstrapField,
			c.providerName()+" will send bootstrapSelfManagedAddons true, its default, and EKS will refuse to create "+
				c.cluster()+" with Auto Mode.",
			c.write(bootstrapAttribute, "false").Sets(bootstrapField, false), noReleaseFixes)
	case failsToPlan:
		c.report(providerPlanFails, c.firstUnwrittenFlag(),
			c.providerName()+" will fail to plan "+c.cluster()+
				`: the flags "must all be set to either true or false", and as it sees them `+
				outcome.view.describeFlags()+".",
			c.unlessInModule(rule.Say("Write all three flags; no release fixes this."), c.turnOrKeepOff())...)
	case replacesCluster:
		c.reportReplacement(outcome)
	case keepsAutoMode:
		c.report(providerKeepsAutoMode, computeField,
			c.providerName()+" will leave Auto Mode on for "+c.cluster()+
				" without a word: it takes what is not written from its state.",
			c.unlessInModule(c.turnOff(), rule.Say("Apply that, and remove the blocks afterwards."), noReleaseFixes)...)
	case sendsIncompleteRequest:
		c.reportIncompleteRequest(outcome.view)
	case sendsRedundantRequest:
		c.reportRedundantRequest(outcome.view)
	case sendsRequestWhileOff:
		c.reportRequestWhileOff(outcome.view)
	}
}

// reportProviderBesideRefusal reports the provider's faults that remain however the refused settings are mended.
func (c *change) reportProviderBesideRefusal() {
	outcome := c.predictProvider()
	if outcome.fault == lacksAutoMode || outcome.fault == sendsBootstrapDefault {
		c.reportProviderOutcome(outcome)
	}
	causes := c.creationCauses()
	c.reportReplacement(providerOutcome{replacement: causes})
	c.checkAuthenticationStages(causes)
}

// checkAuthenticationStages takes the causes of a replacement, if any. A new cluster can start in any mode.
func (c *change) checkAuthenticationStages(causes replacement) {
	if causes != (replacement{}) || !c.skipsAuthenticationStage() {
		return
	}
	c.report(providerSkipsAuthenticationMode, authenticationField,
		c.providerName()+" will ask EKS to take "+c.cluster()+
			" from CONFIG_MAP to API in one call, "+
			`and the apply will fail: "Unsupported authentication mode update".`,
		rule.Say(`Apply authentication_mode = "`+bothModes+`" first, then "API".`).Sets(rule.AtFault, bothModes),
		noReleaseFixes)
}

// unlessInModule takes a remedy that writes the blocks one by one. The module's users can only choose between on and
// off, so they get that choice instead.
func (c *change) unlessInModule(remedy ...rule.Step) rule.Remedy {
	switch {
	case !c.inModule():
		return remedy
	case c.wasOn:
		return rule.Remedy{dontApply, c.matchCluster(), rule.Otherwise(c.turnOff())}
	default:
		return rule.Remedy{c.matchCluster()}
	}
}

func (c *change) reportRedundantRequest(view *settings) {
	field, what := c.firstDifference(view)
	c.report(providerRedundantRequest, field,
		c.providerName()+" will send an Auto Mode update for "+c.cluster()+" because "+what+
			" is written differently from its state. "+
			"Nothing really changes, so EKS will refuse it and the apply will fail.",
		c.unlessInModule(c.matchCluster(),
			rule.Say("No release of the provider fixes this; the EKS module's "+moduleFixes+" did for its users."))...)
}

func (c *change) reportRequestWhileOff(view *settings) {
	field, what := c.firstDifference(view)
	leave := rule.Say(
		"Leave node_pools and node_role_arn as " + c.describeCommand() + " reports them, until you turn Auto Mode on.")
	c.report(providerRequestWhileOff, field,
		c.providerName()+" will send an Auto Mode update for "+c.cluster()+" because "+what+
			" changes, although Auto Mode stays off. EKS may refuse it.",
		c.unlessInModule(poolsAndRoleAsCurrent(leave))...)
}

// planAgain is the remedy for a plan that shows what the named release does not do.
func (c *change) planAgain() rule.Step {
	return dontApply.And(rule.Say(c.providerName() + " would not plan that, so another release made this plan: " +
		"plan again with " + c.provider.String() + "."))
}

func (c *change) reportIncompleteRequest(view *settings) {
	field := storageBlockField
	block := "storage_config"
	if c.dropsComputeBlock(view) {
		field = computeBlockField
		block = "compute_config"
	}
	harm := " will send an update without " + block + " for " + c.cluster() +
		`, and the apply will fail: "The type for cluster update was not provided".`
	if omitsRemovedBlocks.MissingFrom(c.provider) {
		c.report(providerIncompleteRequest, field, "This plan"+harm, c.planAgain())
		return
	}
	c.report(providerIncompleteRequest, field, c.providerName()+harm, c.unlessInModule(
		c.upgradeProvider(omitsRemovedBlocks.End()),
		c.writeAllFlags().After("Then"),
		rule.Otherwise(rule.Say("Or keep the blocks.")),
		c.turnOrKeepOff())...)
}

func (c *change) reportReplacement(outcome providerOutcome) {
	report := func(field, attribute string, inState flag) {
		c.report(providerNeedlessReplacement, field,
			c.providerName()+" will destroy and re-create "+c.cluster()+" because "+attribute+
				" changes, although that matters only at creation.",
			c.keepCreationSetting(field, attribute, inState)...)
	}
	if outcome.forBootstrap {
		report(bootstrapField, bootstrapAttribute, c.current.bootstrap)
	}
	if outcome.forCreatorAdmin {
		report(creatorAdminField, creatorAdminAttribute, c.current.creatorAdmin)
	}
	if outcome.forRole {
		c.reportReplacementForRole(outcome.view)
	}
}

func (c *change) reportReplacementForRole(view *settings) {
	what := "changes"
	switch {
	case !view.hasRole():
		what = "is dropped"
	case !c.current.hasRole():
		what = "is added"
	}
	harm := " will destroy and re-create " + c.cluster() + " because node_role_arn " + what +
		", although EKS needs no new cluster for this."
	if view.roleUnknown {
		harm += " The role is not known yet, " +
			`so the plan may show an update and the apply stop with "inconsistent final plan".`
	}
	if c.provider.Named() && !c.roleForcesReplacement(view, c.provider) {
		c.report(providerNeedlessReplacement, roleField, "This plan"+harm, c.planAgain())
		return
	}
	c.report(providerNeedlessReplacement, roleField, c.providerName()+harm, c.keepClusterWhileRoleChanges(view)...)
}

func (c *change) keepClusterWhileRoleChanges(view *settings) rule.Remedy {
	fixed := c.releaseThatKeepsCluster(view)
	if fixed.Named() && c.lacksFlags() {
		// The releases between would replace the cluster for what the flags then change.
		fixed = omitsRemovedBlocks.End()
	}
	if c.inModule() && c.on && fixed.Named() {
		return rule.Remedy{dontApply, c.upgradeProvider(fixed), rule.Say("Then check again.")}
	}
	keep := poolsAndRoleAsCurrent(rule.Say("Keep node_pools and node_role_arn as the cluster has them."))
	inPlace := rule.Otherwise(rule.Say("Or make the change in place with the calls that Plumbline gives, " +
		"and then match the configuration to the cluster."))
	if !fixed.Named() {
		return c.unlessInModule(dontApply, keep, c.writeAllFlags(), inPlace, noReleaseFixes)
	}
	flags := rule.Also(c.writeAllFlags().After("Either way,"))
	return c.unlessInModule(dontApply, c.upgradeProvider(fixed), rule.Or(keep), flags, inPlace)
}

func (c *change) firstUnwrittenFlag() string {
	switch {
	case c.desired.compute == unwritten:
		return computeField
	case c.desired.loadBalancing == unwritten:
		return loadBalancingField
	default:
		return storageField
	}
}
