package eks

// The words for what the provider was predicted to do.

import (
	"fmt"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

func (c *change) providerName() string {
	if c.provider.Named() {
		return "hashicorp/aws " + c.provider.String()
	}
	return "The AWS provider"
}

func howToTurnOff(provider release.Version) string {
	if replacesToDropRole.MayBeIn(provider) {
		return "To turn Auto Mode off, write all three flags false, and keep node_pools and node_role_arn as the cluster has them."
	}
	return "To turn Auto Mode off, write all three flags false."
}

// howToBeOff spares a cluster whose Auto Mode is off already a request that changes nothing.
func (c *change) howToBeOff() string {
	if !c.creating && !c.wasOn {
		return "To keep Auto Mode off, write the blocks exactly as " + c.describeCommand() + " reports them, leaving out those it lacks."
	}
	return howToTurnOff(c.provider)
}

// withAllFlags goes with advice to upgrade: later releases fill unwritten flags from their state, and then fail on them.
func (c *change) withAllFlags() string {
	if c.wasOn && slices.Contains([]flag{c.desired.compute, c.desired.loadBalancing, c.desired.storage}, unwritten) {
		return fmt.Sprintf(", and write all three flags %t", c.on)
	}
	return ""
}

func (c *change) reportProviderOutcome(outcome providerOutcome) {
	report := func(r *rule.Rule, field, does, remedy string) {
		c.findings.Add(r, field, c.providerName()+" "+does, rule.Say(remedy))
	}
	switch outcome.fault {
	case noFault:
	case lacksAutoMode:
		report(providerTooOld, computeBlockField,
			"cannot manage Auto Mode for "+c.cluster()+": the settings came with "+knowsAutoMode.First().String()+".",
			"Use hashicorp/aws "+omitsRemovedBlocks.FixedIn()+".")
	case sendsBootstrapDefault:
		report(providerBootstrapDefault, bootstrapField,
			"will send bootstrapSelfManagedAddons true, its default, and EKS will refuse to create "+c.cluster()+" with Auto Mode.",
			"Write bootstrap_self_managed_addons = false. No release fixes this.")
	case failsToPlan:
		report(providerPlanFails, c.firstUnwrittenFlag(),
			"will fail to plan "+c.cluster()+`: the flags "must all be set to either true or false", and as it sees them `+
				outcome.view.describeFlags()+".",
			"Write all three flags; no release fixes this. "+c.howToBeOff())
	case replacesCluster:
		c.reportReplacement(outcome)
	case skipsAuthenticationStage:
		report(providerSkipsAuthenticationMode, authenticationField,
			"will ask EKS to take "+c.cluster()+
				` from CONFIG_MAP to API in one call, and the apply will fail: "Unsupported authentication mode update".`,
			`Apply authentication_mode = "API_AND_CONFIG_MAP" first, then "API". No release fixes this.`)
	case keepsAutoMode:
		report(providerKeepsAutoMode, computeField,
			"will leave Auto Mode on for "+c.cluster()+" without a word: it takes what is not written from its state.",
			c.howToBeOff()+" Apply that, and remove the blocks afterwards. No release fixes this.")
	case sendsIncompleteRequest:
		c.reportIncompleteRequest(outcome.view)
	case sendsRedundantRequest:
		field, what := c.firstDifference(outcome.view)
		report(providerRedundantRequest, field,
			"will send an Auto Mode update for "+c.cluster()+" because "+what+" is written differently from its state. "+
				"Nothing really changes, so EKS will refuse it and the apply will fail.",
			"Write the blocks exactly as "+c.describeCommand()+" reports them, leaving out those it lacks. "+
				"No release of the provider fixes this; the EKS module's "+moduleFixes+" did for its users.")
	case sendsRequestWhileOff:
		field, what := c.firstDifference(outcome.view)
		report(providerRequestWhileOff, field,
			"will send an Auto Mode update for "+c.cluster()+" because "+what+" changes, although Auto Mode stays off. EKS may refuse it.",
			"Leave node_pools and node_role_arn as "+c.describeCommand()+" reports them, until you turn Auto Mode on.")
	}
}

// planAgain is the remedy for a plan that shows what the named release does not do.
func (c *change) planAgain() string {
	return "Don't apply. " + c.providerName() + " would not plan that, so another release made this plan: plan again with " +
		c.provider.String() + "."
}

func (c *change) reportIncompleteRequest(view *settings) {
	field, block := storageBlockField, "storage_config"
	if c.dropsComputeBlock(view) {
		field, block = computeBlockField, "compute_config"
	}
	who, remedy := c.providerName(),
		"Upgrade to hashicorp/aws "+omitsRemovedBlocks.FixedIn()+c.withAllFlags()+"; or keep the blocks. "+c.howToBeOff()
	if omitsRemovedBlocks.MissingFrom(c.provider) {
		who, remedy = "This plan", c.planAgain()
	}
	c.findings.Add(providerIncompleteRequest, field,
		who+" will send an update without "+block+" for "+c.cluster()+
			`, and the apply will fail: "The type for cluster update was not provided".`,
		rule.Say(remedy))
}

func (c *change) reportReplacement(outcome providerOutcome) {
	report := func(field, attribute string, inState flag) {
		write := "Write " + attribute + " = " + inState.String() + ", as state has it, or add it to"
		if inState == unwritten {
			write = "State has no value: leave " + attribute + " out, or add it to"
		}
		c.findings.Add(providerNeedlessReplacement, field,
			c.providerName()+" will destroy and re-create "+c.cluster()+" because "+attribute+" changes, although that matters only at creation.",
			rule.Say("Don't apply. "+write+" lifecycle.ignore_changes. No release fixes this."))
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

func (c *change) firstUnwrittenFlag() string {
	switch unwritten {
	case c.desired.compute:
		return computeField
	case c.desired.loadBalancing:
		return loadBalancingField
	default:
		return storageField
	}
}

func (c *change) reportReplacementForRole(view *settings) {
	what := "changes"
	if !view.hasRole() {
		what = "is dropped"
	} else if !c.current.hasRole() {
		what = "is added"
	}
	otherWays := "keep node_pools and node_role_arn as the cluster has them" + c.withAllFlags() +
		"; or make the change in place with the calls that Plumbline gives, " +
		"and then match the configuration to the cluster."
	who, remedy := c.providerName(), "Don't apply. No release fixes this: "+otherWays
	switch fixed := c.releaseThatKeepsCluster(view); {
	case c.provider.Named() && !c.roleForcesReplacement(view, c.provider):
		who, remedy = "This plan", c.planAgain()
	case fixed.Named():
		if c.withAllFlags() != "" { // the releases between would replace the cluster for what the flags then change
			fixed = omitsRemovedBlocks.End()
		}
		remedy = "Don't apply. Upgrade to hashicorp/aws " + fixed.String() + " or later" + c.withAllFlags() + "; or " + otherWays
	}
	message := who + " will destroy and re-create " + c.cluster() + " because node_role_arn " + what +
		", although EKS needs no new cluster for this."
	if view.roleUnknown {
		message += ` The role is not known yet, so the plan may show an update and the apply stop with "inconsistent final plan".`
	}
	c.findings.Add(providerNeedlessReplacement, roleField, message, rule.Say(remedy))
}

// upgradeBefore warns of a remedy that changes the node role, where the release in use may destroy the cluster for it.
func (c *change) upgradeBefore(action string, defect *release.Behaviour) string {
	if c.creating || defect.MissingFrom(c.provider) {
		return ""
	}
	return " In Terraform, " + action + " only with hashicorp/aws " + defect.FixedIn() + ": earlier releases destroy the cluster for it."
}
