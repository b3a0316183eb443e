package eks

// What EKS itself refuses, whichever tool asks.

import (
	"regexp"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

var (
	oldestKubernetes = release.Of(1, 29, 0)
	roleARN          = regexp.MustCompile(`^arn:aws[a-z-]*:iam::[0-9]{12}:role/.+$`)
)

func (c *change) cluster() string { return "cluster " + quote.Value(c.name) }

// checkFlags reports whether the three flags say one thing.
func (c *change) checkFlags() bool {
	if len(c.desired.pools) > 0 && c.desired.compute == unwritten {
		c.findings.Add(enabledMissing, computeField,
			"Node pools are listed for "+c.cluster()+", but compute_config.enabled is not written. Taking that for off would terminate Auto Mode's nodes, so nothing is planned.",
			"Write enabled = true in compute_config. "+c.howToTurnOff())
		return false
	}
	// While Auto Mode stays on, leaving a flag out asks for no change.
	differs := func(f flag) bool { return (f == on || f == unwritten && c.wasOn && c.on) != c.on }
	field := loadBalancingField
	switch {
	case differs(c.desired.loadBalancing):
	case differs(c.desired.storage):
		field = storageField
	default:
		return true
	}
	c.findings.Add(flagsDisagree, field,
		"EKS will refuse the settings of "+c.cluster()+", whose three Auto Mode flags must agree: "+c.desired.describeFlags()+".",
		"To have Auto Mode on, write all three flags true. "+c.howToTurnOff())
	return false
}

// checkSettings reports whether EKS would accept the desired settings.
func (c *change) checkSettings() bool {
	before := len(c.findings)
	if c.changing() {
		c.checkPoolsAndRole()
	}
	c.checkAuthentication()
	if side := c.versioned(); c.turningOn() && side.version.Before(oldestKubernetes) {
		c.findings.Add(kubernetesTooOld, side.side+".version",
			"EKS will refuse Auto Mode on "+c.cluster()+": it needs Kubernetes 1.29 or later, and the version is "+quote.Value(side.versionText)+".",
			"Upgrade the cluster to 1.29 or later first.")
	}
	if c.creating && c.on && c.desired.bootstrap == on {
		c.findings.Add(bootstrapAddons, bootstrapField,
			"EKS will refuse to create "+c.cluster()+` with Auto Mode: "bootstrapSelfManagedAddons must be set to false".`,
			"Write bootstrap_self_managed_addons = false.")
	}
	return len(c.findings) == before
}

func (c *change) checkPoolsAndRole() {
	pools := c.desired.pools
	if slices.ContainsFunc(pools, notBuiltIn) {
		unknown := slices.DeleteFunc(slices.Clone(pools), func(pool string) bool { return !notBuiltIn(pool) })
		c.findings.Add(nodePoolUnknown, poolsField,
			"EKS will refuse the node pools of "+c.cluster()+": it has no built-in pool "+quote.List(unknown)+".",
			`List only "general-purpose" and "system". Your own pools are NodePool objects in the cluster.`)
	}
	switch {
	case len(pools) > 0 && !c.desired.hasRole():
		message := "EKS will refuse the node pools of " + c.cluster() + `, which have no node role: "nodePool list cannot be populated".`
		remedy := "Set node_role_arn, or drop node_pools."
		if c.current.hasRole() {
			message += " Every release of the Terraform provider plans to destroy the cluster first."
			remedy = "Keep node_role_arn = " + quote.HCL(quote.Cut(c.current.role)) + ", or drop node_pools."
		}
		c.findings.Add(nodePoolsNeedRole, roleField, message, remedy)
	case len(pools) == 0 && c.desired.hasRole():
		c.findings.Add(nodeRoleNeedsPools, roleField,
			"EKS will refuse the node role of "+c.cluster()+`, which has no built-in node pool: "nodePool value(s) must be provided".`,
			`Drop node_role_arn and name the role in your NodeClass, or add node_pools = ["general-purpose"].`)
	}
	if role := c.desired.role; role != "" && !roleARN.MatchString(role) {
		c.findings.Add(nodeRoleNotARN, roleField,
			"EKS will refuse the node role of "+c.cluster()+": "+quote.Value(role)+" is not the ARN of an IAM role.",
			"Give the role's ARN (arn:aws:iam::ACCOUNT:role/NAME), not its name or its instance profile.")
	}
}

func notBuiltIn(pool string) bool { return pool != "general-purpose" && pool != "system" }

func (c *change) checkAuthentication() {
	if c.turningOn() && c.authenticationMode() == configMap {
		c.findings.Add(authenticationModeRequired, authenticationField,
			"EKS will refuse Auto Mode on "+c.cluster()+", whose authentication mode is CONFIG_MAP. Leaving that mode cannot be undone, so it is never planned unasked.",
			`Write authentication_mode = "API_AND_CONFIG_MAP" in access_config; it becomes the first step.`)
	}
	switch from, to := c.authenticationStages(); {
	case c.desired.authentication == "":
	case to < 0:
		c.findings.Add(authenticationModeUnknown, authenticationField,
			"EKS will refuse the authentication mode "+quote.Value(c.desired.authentication)+" of "+c.cluster()+".",
			"Use CONFIG_MAP, API_AND_CONFIG_MAP or API.")
	case to < from:
		c.findings.Add(authenticationModeBackwards, authenticationField,
			"EKS will refuse to take "+c.cluster()+" from authentication mode "+c.current.authentication+" back to "+c.desired.authentication+".",
			`Keep authentication_mode = "`+c.current.authentication+`".`)
	}
}

func (c *change) reportRoleChange() pb.EKSAction {
	if c.desired.roleUnknown {
		c.findings.Add(nodeRoleUnknown, roleField,
			"Terraform will plan to destroy and re-create "+c.cluster()+": its node role is not known until apply, and that counts as a change even if it turns out to be "+
				quote.Value(c.current.role)+" again.",
			"Apply the role alone first (`terraform apply -target=ADDRESS_OF_THE_ROLE`), then plan again.")
		return pb.EKSAction_EKS_ACTION_UNDETERMINED
	}
	c.findings.Add(nodeRoleImmutable, roleField,
		"Changing the node role of "+c.cluster()+" from "+quote.Value(c.current.role)+" to "+quote.Value(c.desired.role)+" takes a new cluster: EKS cannot do it in place.",
		"Keep the role and edit its policies; or use the new role in your own NodeClass, with an access entry of type EC2; "+
			"or remove the pools and the role, then add them back with the new role, which drains those nodes.")
	return pb.EKSAction_EKS_ACTION_REPLACE
}
