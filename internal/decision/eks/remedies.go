package eks

// The steps of remedies. Each is worded for the resource, or for the inputs of terraform-aws-modules/eks, whose users
// cannot write the resource's blocks. Only the resource's have edits, since no request can hold the module's inputs.

import (
	"fmt"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const exampleRole = "arn:aws:iam::111122223333:role/node"

var (
	dontApply      = rule.Say("Don't apply.")
	noReleaseFixes = rule.Say("No release fixes this.")
)

func (c *change) inModule() bool { return c.facts.Module.Named() }

// asCurrent returns the step with edits that give desired fields the values that the cluster has.
func asCurrent(step rule.Step, fields ...string) rule.Step {
	for _, field := range fields {
		step = step.Copies(field, "current"+strings.TrimPrefix(field, "desired"))
	}
	return step
}

func blocksAsCurrent(step rule.Step) rule.Step {
	return asCurrent(step, computeBlockField, networkBlockField, storageBlockField).Deletes(unknownField)
}

func poolsAndRoleAsCurrent(step rule.Step) rule.Step {
	return asCurrent(step, poolsField, roleField).Deletes(unknownField)
}

func withFlags(step rule.Step, enabled bool) rule.Step {
	return step.Sets(computeField, enabled).Sets(loadBalancingField, enabled).Sets(storageField, enabled)
}

// write is for an attribute that the module has as an input of the same name.
func (c *change) write(attribute, literal string) rule.Step {
	if c.inModule() {
		return rule.Say("Set the input " + attribute + " = " + literal + ".")
	}
	return rule.Say("Write " + attribute + " = " + literal + ".")
}

func (c *change) turnOn() rule.Step {
	if c.inModule() {
		return rule.Say("To have Auto Mode on, set enabled = true in " + c.computeInput() + ".")
	}
	return withFlags(rule.Say("To have Auto Mode on, write all three flags true."), true)
}

func (c *change) turnOff() rule.Step {
	if c.inModule() {
		return c.turnOffInModule()
	}
	return turnOffInResource(c.provider)
}

func turnOffInResource(provider release.Version) rule.Step {
	const flags = "To turn Auto Mode off, write all three flags false"
	if replacesToDropRole.MayBeIn(provider) {
		step := rule.Say(flags + ", and keep node_pools and node_role_arn as the cluster has them.")
		return poolsAndRoleAsCurrent(withFlags(step, false))
	}
	return withFlags(rule.Say(flags+"."), false)
}

// turnOrKeepOff spares a cluster whose Auto Mode is off already a request that changes nothing.
func (c *change) turnOrKeepOff() rule.Step {
	if c.creating || c.wasOn {
		return c.turnOff()
	}
	return c.matchCluster().After("To keep Auto Mode off,")
}

// matchCluster is the step after which the provider finds nothing to change.
func (c *change) matchCluster() rule.Step {
	switch {
	case !c.inModule():
		return blocksAsCurrent(rule.Say(
			"Write the blocks exactly as " + c.describeCommand() + " reports them, leaving out those it lacks."))
	case c.wasOn:
		return c.keepOnInModule()
	default:
		return c.keepOffInModule()
	}
}

// writeAllFlags goes with an upgrade: later releases fill unwritten flags from their state, and then fail on them.
// It is empty if no flag is missing.
func (c *change) writeAllFlags() rule.Step {
	if !c.lacksFlags() || c.inModule() {
		return rule.Step{}
	}
	return withFlags(rule.Say(fmt.Sprintf("Write all three flags %t.", c.on)), c.on)
}

func (c *change) lacksFlags() bool { return c.wasOn && c.desired.hasFlag(unwritten) }

func (c *change) addPool() rule.Step {
	if c.inModule() {
		return rule.Say("List a pool in " + c.computeInput() + ".node_pools.")
	}
	return rule.Say(`Add node_pools = ["general-purpose"].`).Sets(poolsField, builtInPools[:1])
}

func (c *change) dropPools() rule.Step {
	if c.inModule() {
		return rule.Say("Leave node_pools out of " + c.computeInput() + ".")
	}
	return rule.Say("Drop node_pools.").Deletes(poolsField)
}

func (c *change) addRole() rule.Step {
	if c.inModule() {
		return rule.Say("Add node_role_arn to it. " +
			"If you leave out both that key and create_node_iam_role, the module makes a role.")
	}
	return rule.Say("Set node_role_arn.").Sets(roleField, exampleRole)
}

func (c *change) dropRole() rule.Step {
	if c.inModule() {
		return rule.Say("Leave that key out: even an empty list makes the module write a role.")
	}
	return rule.Say("Drop node_role_arn and name the role in your NodeClass.").Deletes(roleField).Deletes(unknownField)
}

func (c *change) keepRole() rule.Step {
	if c.inModule() {
		return c.keepOnInModule()
	}
	return asCurrent(rule.Say("Keep node_role_arn = "+c.inHCL(c.current.role)+"."), roleField)
}

// keepRoleResource is about the IAM role itself, and not the cluster's mention of it.
func (c *change) keepRoleResource() rule.Step {
	if c.inModule() {
		return rule.Say("Keep the role: if it is the module's, keep " + c.computeInput() +
			" enabled and create_node_iam_role true.")
	}
	return rule.Say("Keep the role.")
}

func (c *change) makeRoleKnown() rule.Step {
	if c.inModule() {
		return dontApply.And(c.keepOnInModule())
	}
	return rule.Say("Apply the role alone first (`terraform apply -target=ADDRESS_OF_THE_ROLE`), then plan again.")
}

func (c *change) inHCL(text string) string { return quote.HCL(quote.Cut(c.facts.Sensitive.Mask(text))) }

// allowAccessEntries also keeps whoever adds access_config for it from destroying the cluster.
func (c *change) allowAccessEntries() rule.Step {
	if c.inModule() {
		return c.write("authentication_mode", quote.HCL(bothModes))
	}
	step := rule.Say(`Write authentication_mode = "`+bothModes+`" in access_config; it becomes the first step.`).
		Sets(authenticationField, bothModes)
	if c.creating {
		return step
	}
	value := "as `terraform state show` prints it"
	if c.current.creatorAdmin != unwritten {
		value = "= " + c.current.creatorAdmin.String()
	}
	keep := rule.Say("In Terraform the block must keep bootstrap_cluster_creator_admin_permissions " + value +
		", or the cluster is destroyed.")
	return step.And(asCurrent(keep, creatorAdminField))
}

// keepCreationSetting is for a setting that matters only at creation, but replaces the cluster if it changes.
func (c *change) keepCreationSetting(field, attribute string, inState flag) rule.Remedy {
	keep := c.write(attribute, inState.String()+", as it is now")
	if inState == unwritten {
		keep = rule.Say("It has no value now: leave " + attribute + " out.")
	}
	if c.inModule() {
		return rule.Remedy{dontApply, keep}
	}
	ignore := rule.Say("Add it to lifecycle.ignore_changes.")
	return rule.Remedy{dontApply, asCurrent(keep, field), rule.Or(ignore), noReleaseFixes}
}

// upgradeProvider is the step to a release of hashicorp/aws, and to one of the module that works with it.
func (c *change) upgradeProvider(to release.Version) rule.Step {
	return release.AWSProvider.UpgradeTo(providerField, to).And(c.moduleFor(to))
}

func (c *change) releaseToAddRole() rule.Step { return c.releaseTo("add a role", replacesToAddRole) }
func (c *change) releaseToDropRole() rule.Step {
	return c.releaseTo("drop the role", replacesToDropRole)
}

// releaseTo goes with a step that changes the node role. It is empty unless the release in use may destroy the cluster
// for that.
func (c *change) releaseTo(action string, defect *release.Behaviour) rule.Step {
	if c.creating || defect.MissingFrom(c.provider) {
		return rule.Step{}
	}
	step := rule.Say("In Terraform, " + action + " only with hashicorp/aws " + defect.FixedIn() +
		": earlier releases destroy the cluster for it.")
	if c.provider.Named() {
		step = step.Sets(providerField, defect.End().String())
	}
	return step.And(c.moduleFor(defect.End()))
}
