package eks

// What EKS itself refuses or does, whichever tool asks.

import (
	"regexp"
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

var roleARN = regexp.MustCompile(`^arn:aws[a-z-]*:iam::[0-9]{12}:role/.+$`)

func (c *change) cluster() string { return c.facts.title(c.name) }

// checkFlags returns a finding unless the three flags say one thing.
func (c *change) checkFlags() (found rule.Findings) {
	if len(c.desired.pools) > 0 && c.desired.compute == unwritten {
		found.Add(enabledMissing, computeField,
			"Node pools are listed for "+c.cluster()+", but compute_config.enabled is not written. "+
				"Taking that for off would terminate Auto Mode's nodes, so nothing is planned.",
			rule.Say("Write enabled = true in compute_config. "+c.howToBeOff()))
		return found
	}
	// While Auto Mode stays on, leaving a flag out asks for no change.
	differs := func(f flag) bool { return (f == on || f == unwritten && c.wasOn && c.on) != c.on }
	field := loadBalancingField
	switch {
	case differs(c.desired.loadBalancing):
	case differs(c.desired.storage):
		field = storageField
	default:
		return nil
	}
	found.Add(flagsDisagree, field,
		"EKS will refuse the settings of "+c.cluster()+", whose three Auto Mode flags must agree: "+c.desired.describeFlags()+".",
		rule.Say("To have Auto Mode on, write all three flags true. "+c.howToBeOff()))
	return found
}

// checkSettings returns what EKS would refuse in the desired settings.
func (c *change) checkSettings() (found rule.Findings) {
	if c.changing() {
		found = c.checkPoolsAndRole()
	}
	found = append(found, c.checkAuthentication()...)
	if side := c.versioned(); c.turningOn() && supportsAutoMode.MissingFrom(side.version) {
		found.Add(kubernetesTooOld, side.side+".version",
			"EKS will refuse Auto Mode on "+c.cluster()+": it needs Kubernetes "+supportsAutoMode.First().Minor()+
				" or later, and the version is "+c.facts.show(side.versionText)+".",
			rule.Say("Upgrade the cluster to "+supportsAutoMode.First().Minor()+" or later first."))
	}
	if c.creating && c.on && c.desired.bootstrap == on {
		found.Add(bootstrapAddons, bootstrapField,
			"EKS will refuse to create "+c.cluster()+` with Auto Mode: "bootstrapSelfManagedAddons must be set to false".`,
			rule.Say("Write bootstrap_self_managed_addons = false."))
	}
	return found
}

func (c *change) checkPoolsAndRole() (found rule.Findings) {
	pools := c.desired.pools
	if slices.ContainsFunc(pools, notBuiltIn) {
		unknown := slices.DeleteFunc(slices.Clone(pools), func(pool string) bool { return !notBuiltIn(pool) })
		found.Add(nodePoolUnknown, poolsField,
			"EKS will refuse the node pools of "+c.cluster()+": it has no built-in pool "+quote.List(c.facts.maskAll(unknown))+".",
			rule.Say(`List only "general-purpose" and "system". Your own pools are NodePool objects in the cluster.`))
	}
	switch {
	case len(pools) > 0 && !c.desired.hasRole():
		message := "EKS will refuse the node pools of " + c.cluster() + `, which have no node role: "nodePool list cannot be populated".`
		remedy := "Drop node_pools, or set node_role_arn." + c.upgradeBefore("add a role", replacesToAddRole)
		if c.current.hasRole() {
			message += " Every release of the Terraform provider plans to destroy the cluster first."
			remedy = "Keep node_role_arn = " + quote.HCL(quote.Cut(c.facts.mask(c.current.role))) + ", or drop node_pools." +
				c.upgradeBefore("drop the role", replacesToDropRole)
		}
		found.Add(nodePoolsNeedRole, roleField, message, rule.Say(remedy))
	case len(pools) == 0 && c.desired.hasRole():
		remedy := `Add node_pools = ["general-purpose"], or drop node_role_arn and name the role in your NodeClass.`
		if c.current.hasRole() {
			remedy += c.upgradeBefore("drop the role", replacesToDropRole)
		} else {
			remedy += c.upgradeBefore("add a role", replacesToAddRole)
		}
		found.Add(nodeRoleNeedsPools, roleField,
			"EKS will refuse the node role of "+c.cluster()+`, which has no built-in node pool: "nodePool value(s) must be provided".`,
			rule.Say(remedy))
	}
	if role := c.desired.role; role != "" && !roleARN.MatchString(role) {
		found.Add(nodeRoleNotARN, roleField,
			"EKS will refuse the node role of "+c.cluster()+": "+c.facts.show(role)+" is not the ARN of an IAM role.",
			rule.Say("Give the role's ARN (arn:aws:iam::ACCOUNT:role/NAME), not its name or its instance profile."))
	}
	return found
}

func notBuiltIn(pool string) bool { return pool != "general-purpose" && pool != "system" }

func (c *change) checkAuthentication() (found rule.Findings) {
	if c.turningOn() && c.authenticationMode() == configMap {
		found.Add(authenticationModeRequired, authenticationField,
			"EKS will refuse Auto Mode on "+c.cluster()+", whose authentication mode is CONFIG_MAP. "+
				"Leaving that mode cannot be undone, so it is never planned unasked.",
			rule.Say(`Write authentication_mode = "API_AND_CONFIG_MAP" in access_config; it becomes the first step.`+c.whatToKeepInAccessConfig()))
	}
	from, to := c.authenticationStages()
	switch {
	case c.desired.authentication == "":
	case to < 0:
		found.Add(authenticationModeUnknown, authenticationField,
			"EKS will refuse the authentication mode "+c.facts.show(c.desired.authentication)+" of "+c.cluster()+".",
			rule.Say("Use CONFIG_MAP, API_AND_CONFIG_MAP or API."))
	case to < from:
		found.Add(authenticationModeBackwards, authenticationField,
			"EKS will refuse to take "+c.cluster()+" from authentication mode "+c.facts.mask(c.current.authentication)+" back to "+
				c.facts.mask(c.desired.authentication)+".",
			rule.Say(`Keep authentication_mode = "`+c.facts.mask(c.current.authentication)+`".`))
	}
	return found
}

// whatToKeepInAccessConfig keeps whoever adds that block from destroying the cluster.
func (c *change) whatToKeepInAccessConfig() string {
	const keep = " In Terraform the block must keep bootstrap_cluster_creator_admin_permissions"
	switch {
	case c.creating:
		return ""
	case c.current.creatorAdmin != unwritten:
		return keep + " = " + c.current.creatorAdmin.String() + ", or the cluster is destroyed."
	default:
		return keep + " as `terraform state show` prints it, or the cluster is destroyed."
	}
}

func (c *change) reportUnknownRole() {
	c.findings.Add(nodeRoleUnknown, roleField,
		"Terraform will plan to destroy and re-create "+c.cluster()+
			": its node role is not known until apply, and that counts as a change even if it turns out to be "+
			c.facts.show(c.current.role)+" again.",
		rule.Say("Apply the role alone first (`terraform apply -target=ADDRESS_OF_THE_ROLE`), then plan again."))
}

func (c *change) reportChangedRole() {
	c.findings.Add(nodeRoleImmutable, roleField,
		"Changing the node role of "+c.cluster()+" from "+c.facts.show(c.current.role)+" to "+c.facts.show(c.desired.role)+
			" takes a new cluster: EKS cannot do it in place.",
		rule.Say("Keep the role and edit its policies; or use the new role in your own NodeClass, with an access entry of type EC2; "+
			"or remove the pools and the role, then add them back with the new role, which drains those nodes."+
			c.upgradeBefore("remove the role", replacesToDropRole)))
}

func (c *change) noteConsequences() {
	switch c.autoModeStep() {
	case disableAutoMode:
		remedy := "First move workloads and traffic to other nodes, add-ons and load balancers."
		if c.desired.compute == unwritten && !c.facts.IsPlanned && !c.facts.IsAsWritten {
			remedy += " If you meant to leave Auto Mode on, copy its blocks from current: desired is the whole configuration, not a patch."
		}
		c.findings.Add(disableDestroys, computeField,
			"Turning Auto Mode off will terminate every instance and delete every load balancer that it manages for "+c.cluster()+
				". EBS volumes stay.",
			rule.Say(remedy))
	case setNodePools:
		if removed := c.removedPools(); len(removed) > 0 {
			c.findings.Add(nodePoolRemoved, poolsField,
				"EKS will delete the NodePool "+quote.List(c.facts.maskAll(removed))+" of "+c.cluster()+", and its nodes will go.",
				rule.Say("First create a NodePool for those pods, and a NodeClass if no built-in pool stays."))
		}
	default:
	}
	if !c.on && (len(c.desired.pools) > 0 || c.desired.hasRole()) {
		remedy := "Leave them: changing them makes Terraform send a request that EKS may refuse."
		switch {
		case c.creating:
			remedy = "None needed. To be rid of them, remove them before the cluster is created."
		case c.current.hasRole() && replacesToDropRole.MayBeIn(c.provider):
			remedy += " Before hashicorp/aws " + replacesToDropRole.End().String() + " it destroys the cluster when the role goes."
		}
		c.findings.Add(leftoversIgnored, computeBlockField,
			"Auto Mode is off for "+c.cluster()+", so its node pools and node role have no effect and go into no request.",
			rule.Say(remedy))
	}
	if c.turningOn() {
		c.findings.Add(enablePrerequisites, computeField,
			"Auto Mode will be turned on for "+c.cluster()+". It has prerequisites that this request does not show.",
			rule.Say("Give the cluster role sts:TagSession and the Auto Mode policies, and bring installed add-ons to their minimum versions."))
	}
	if c.changing() && len(c.desired.pools) == 0 {
		c.findings.Add(noBuiltInPools, poolsField,
			"Auto Mode will start no node for "+c.cluster()+" by itself: no built-in node pool is listed.",
			rule.Say("Add a NodeClass, a NodePool and an access entry for the node role."))
	}
	if c.turningOn() && supportsAutoMode.MissingFrom(c.current.version) {
		c.findings.Add(upgradeFirst, "desired.version",
			"Auto Mode needs Kubernetes "+supportsAutoMode.First().Minor()+" or later, and "+c.cluster()+
				" still runs "+c.facts.show(c.current.versionText)+".",
			rule.Say("Finish the upgrade of the control plane before the steps. The Terraform provider does so by itself."))
	}
}

// noteUnknown reports a value that is not known yet. Only the role can be unknown without leaving the action open.
func (c *change) noteUnknown(field, consequence string) {
	i := slices.IndexFunc(unknowable, func(value unknowableValue) bool { return value.field == field })
	c.findings = append(c.findings, &rule.Finding{
		Rule:       unknownUntilApply,
		Field:      field,
		Message:    unknowable[i].path + " of " + c.cluster() + " is not known until apply, so " + consequence + " yet.",
		Remedy:     rule.Remedy{rule.Say("Ask again once the value is known.")},
		Incomplete: field != roleField,
	})
}
