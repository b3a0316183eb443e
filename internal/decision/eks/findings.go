package eks

// What EKS itself refuses, whichever tool asks.

import (
	"regexp"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

var (
	roleARN      = regexp.MustCompile(`^arn:aws[a-z-]*:iam::[0-9]{12}:role/.+$`)
	builtInPools = []string{"general-purpose", "system"}
)

// checkDesired reports all that EKS would refuse in the desired settings, as far as they are known.
func (c *change) checkDesired() {
	if c.isKnown(computeField, loadBalancingField, storageField) {
		c.checkFlags()
	}
	// Pools without the flag are refused already. They are checked as well, since they show that Auto Mode is meant.
	setsPools := c.changing() || c.listsPoolsWithoutFlag() && c.poolsDiffer()
	if setsPools && c.isKnown(computeField, poolsField) {
		c.checkPoolNames()
		c.checkPoolsHaveRole()
		c.checkRoleHasPools()
	}
	if setsPools && c.isKnown(computeField) {
		c.checkRoleIsARN()
	}
	if c.isKnown(computeField) {
		c.checkModeAllowsAutoMode()
	}
	c.checkModeChange()
	if c.isKnown(computeField) {
		c.checkKubernetesVersion()
		c.checkBootstrapAddons()
	}
}

func (c *change) isKnown(fields ...string) bool {
	return !slices.ContainsFunc(fields, func(field string) bool { return slices.Contains(c.unknown, field) })
}

func (c *change) listsPoolsWithoutFlag() bool {
	return len(c.desired.pools) > 0 && c.desired.compute == unwritten && c.isKnown(poolsField)
}

func (c *change) checkFlags() {
	if c.listsPoolsWithoutFlag() {
		c.refuse(enabledMissing, computeField,
			"Node pools are listed for "+c.cluster()+", but compute_config.enabled is not written. "+
				"Taking that for off would terminate Auto Mode's nodes, so nothing is planned.",
			c.turnOn(), rule.Otherwise(c.turnOrKeepOff()))
		return
	}
	var field string
	switch {
	case c.disagreesWithCompute(c.desired.loadBalancing):
		field = loadBalancingField
	case c.disagreesWithCompute(c.desired.storage):
		field = storageField
	default:
		return
	}
	c.refuse(flagsDisagree, field,
		"EKS will refuse the settings of "+c.cluster()+", whose three Auto Mode flags must agree: "+
			c.desired.describeFlags()+".",
		c.turnOn(), rule.Otherwise(c.turnOrKeepOff()))
}

func (c *change) disagreesWithCompute(f flag) bool {
	if f == unwritten && c.wasOn && c.on {
		return false // while Auto Mode stays on, leaving a flag out asks for no change
	}
	return (f == on) != c.on
}

func (c *change) checkPoolNames() {
	var unknown []string
	for _, pool := range c.desired.pools {
		if !slices.Contains(builtInPools, pool) {
			unknown = append(unknown, c.facts.Sensitive.Mask(pool))
		}
	}
	if len(unknown) > 0 {
		c.refuse(nodePoolUnknown, poolsField,
			"EKS will refuse the node pools of "+c.cluster()+": it has no built-in pool "+quote.List(unknown)+".",
			rule.Say(`List only "general-purpose" and "system".`).Sets(poolsField, builtInPools),
			rule.Say("Your own pools are NodePool objects in the cluster."))
	}
}

func (c *change) checkPoolsHaveRole() {
	if len(c.desired.pools) == 0 || c.desired.hasRole() {
		return
	}
	message := "EKS will refuse the node pools of " + c.cluster() +
		`, which have no node role: "nodePool list cannot be populated".`
	if c.current.hasRole() {
		c.refuse(nodePoolsNeedRole, roleField,
			message+" Every release of the Terraform provider plans to destroy the cluster first.",
			c.keepRole(), rule.Otherwise(c.dropPools().After("Or")), c.releaseToDropRole())
		return
	}
	c.refuse(nodePoolsNeedRole, roleField, message, c.dropPools(), rule.Or(c.addRole()), c.releaseToAddRole())
}

func (c *change) checkRoleHasPools() {
	if !c.roleLacksPools() || c.facts.RoleAssumed {
		return
	}
	needed := c.releaseToAddRole()
	if c.current.hasRole() {
		needed = c.releaseToDropRole()
	}
	c.refuse(nodeRoleNeedsPools, roleField,
		"EKS will refuse the node role of "+c.cluster()+
			`, which has no built-in node pool: "nodePool value(s) must be provided".`,
		c.addPool(), rule.Or(c.dropRole()), rule.Also(needed))
}

func (c *change) checkRoleIsARN() {
	role := c.desired.role
	if role != "" && !c.facts.RoleAssumed && !roleARN.MatchString(role) {
		c.refuse(nodeRoleNotARN, roleField,
			"EKS will refuse the node role of "+c.cluster()+": "+c.facts.Sensitive.Value(role)+" is not the ARN of an IAM role.",
			rule.Say("Give the role's ARN (arn:aws:iam::ACCOUNT:role/NAME), not its name or its instance profile.").
				Sets(roleField, exampleRole))
	}
}

func (c *change) checkModeAllowsAutoMode() {
	if c.turningOn() && c.authenticationMode() == configMap {
		c.refuse(authenticationModeRequired, authenticationField,
			"EKS will refuse Auto Mode on "+c.cluster()+", whose authentication mode is CONFIG_MAP. "+
				"Leaving that mode cannot be undone, so it is never planned unasked.",
			c.allowAccessEntries())
	}
}

func (c *change) checkModeChange() {
	if c.desired.authentication == "" {
		return
	}
	from, to := c.authenticationStages()
	current := c.facts.Sensitive.Mask(c.current.authentication)
	switch {
	case to < 0:
		c.refuse(authenticationModeUnknown, authenticationField,
			"EKS will refuse the authentication mode "+c.facts.Sensitive.Value(c.desired.authentication)+" of "+c.cluster()+".",
			rule.Say("Use CONFIG_MAP, API_AND_CONFIG_MAP or API.").Sets(authenticationField, bothModes))
	case to < from:
		c.refuse(authenticationModeBackwards, authenticationField,
			"EKS will refuse to take "+c.cluster()+" from authentication mode "+current+
				" back to "+c.facts.Sensitive.Mask(c.desired.authentication)+".",
			asCurrent(rule.Say(`Keep authentication_mode = "`+current+`".`), authenticationField))
	}
}

func (c *change) checkKubernetesVersion() {
	side := c.sideWithVersion()
	if c.turningOn() && supportsAutoMode.MissingFrom(side.version) {
		oldest := supportsAutoMode.First().Minor()
		c.refuse(kubernetesTooOld, side.side+".version",
			"EKS will refuse Auto Mode on "+c.cluster()+": it needs Kubernetes "+oldest+
				" or later, and the version is "+c.facts.Sensitive.Value(side.versionText)+".",
			rule.Say("Upgrade the cluster to "+oldest+" or later first.").Sets(rule.AtFault, oldest))
	}
}

func (c *change) checkBootstrapAddons() {
	if c.creating && c.on && c.desired.bootstrap == on {
		c.refuse(bootstrapAddons, bootstrapField,
			"EKS will refuse to create "+c.cluster()+
				` with Auto Mode: "bootstrapSelfManagedAddons must be set to false".`,
			c.write(bootstrapAttribute, "false").Sets(bootstrapField, false))
	}
}

func (c *change) reportUnknownRole() {
	c.report(nodeRoleUnknown, roleField,
		"Terraform will plan to destroy and re-create "+c.cluster()+
			": its node role is not known until apply, and that counts as a change even if it turns out to be "+
			c.facts.Sensitive.Value(c.current.role)+" again.",
		c.makeRoleKnown())
}

func (c *change) reportChangedRole() {
	c.report(nodeRoleImmutable, roleField,
		"Changing the node role of "+c.cluster()+" from "+c.facts.Sensitive.Value(c.current.role)+
			" to "+c.facts.Sensitive.Value(c.desired.role)+" takes a new cluster: EKS cannot do it in place.",
		asCurrent(rule.Say("Keep the role and edit its policies."), roleField),
		rule.Otherwise(rule.Say("Or use the new role in your own NodeClass, with an access entry of type EC2.")),
		rule.Otherwise(rule.Say(
			"Or remove the pools and the role, then add them back with the new role, which drains those nodes.")),
		rule.Say(c.releaseToDropRole().Text))
}
