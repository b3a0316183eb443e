package eks

// The words for what the provider was predicted to do.

import (
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

func (c *change) providerName() string {
	if c.provider.Named() {
		return "hashicorp/aws " + c.provider.String()
	}
	return "The AWS provider"
}

func howToTurnOff(provider release.Version) string {
	if replacesToDropRole.MayBeIn(provider) {
		return "To turn Auto Mode off, write all three flags false and leave node_role_arn as it is."
	}
	return "To turn Auto Mode off, write all three flags false."
}

func (c *change) reportProviderOutcome(outcome providerOutcome) {
	report := func(r *rule.Rule, field, does, remedy string) {
		c.findings.Add(r, field, c.providerName()+" "+does, remedy)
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
			"Write all three flags; no release fixes this. "+howToTurnOff(c.provider))
	case replacesForBootstrap:
		report(providerNeedlessReplacement, bootstrapField,
			"will destroy and re-create "+c.cluster()+" because bootstrap_self_managed_addons changes, although that matters only at creation.",
			"Don't apply. Write bootstrap_self_managed_addons = "+c.current.bootstrap.String()+", or add it to lifecycle.ignore_changes. "+
				"No release fixes this.")
	case replacesForRole:
		c.reportReplacementForRole(outcome.view)
	case skipsAuthenticationStage:
		report(providerSkipsAuthenticationMode, authenticationField,
			"will ask EKS to take "+c.cluster()+
				` from CONFIG_MAP to API in one call, and the apply will fail: "Unsupported authentication mode update".`,
			`Apply authentication_mode = "API_AND_CONFIG_MAP" first, then "API". No release fixes this.`)
	case keepsAutoMode:
		report(providerKeepsAutoMode, computeField,
			"will leave Auto Mode on for "+c.cluster()+" without a word: it takes what is not written from its state.",
			howToTurnOff(c.provider)+" Apply that, and remove the blocks afterwards. No release fixes this.")
	case sendsIncompleteRequest:
		field, block := storageBlockField, "storage_config"
		if c.dropsComputeBlock(outcome.view) {
			field, block = computeBlockField, "compute_config"
		}
		report(providerIncompleteRequest, field,
			"will send an update without "+block+" for "+c.cluster()+`, and the apply will fail: "The type for cluster update was not provided".`,
			"Upgrade to hashicorp/aws "+omitsRemovedBlocks.FixedIn()+", or keep the blocks. "+howToTurnOff(c.provider))
	case sendsRedundantRequest:
		field, what := c.firstDifference(outcome.view)
		report(providerRedundantRequest, field,
			"will send an Auto Mode update for "+c.cluster()+" because "+what+" is written differently from its state. "+
				"Nothing really changes, so EKS will refuse it and the apply will fail.",
			"Write the blocks exactly as `aws eks describe-cluster --name "+quote.Word(c.name, "CLUSTER")+
				"` reports them, leaving out those it lacks. No release fixes this.")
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
	message := c.providerName() + " will destroy and re-create " + c.cluster() + " because node_role_arn " + what +
		", although EKS needs no new cluster for this."
	if view.roleUnknown {
		message += ` The role is not known yet, so the plan may show an update and the apply stop with "inconsistent final plan".`
	}
	remedy := "Don't apply. No release fixes this: leave"
	if fixed := c.releaseThatKeepsCluster(view); fixed.Named() {
		remedy = "Don't apply. Upgrade to hashicorp/aws " + fixed.String() + " or later; or leave"
	}
	c.findings.Add(providerNeedlessReplacement, roleField, message,
		remedy+" node_role_arn as it is; "+
			"or make the change with `aws eks update-cluster-config` and then match the configuration to the cluster.")
}
