package eks

// The steps that only users of terraform-aws-modules/eks take.

import (
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// computeInput is the name of the input that configures Auto Mode.
func (c *change) computeInput() string {
	if moduleHasShortNames.In(c.facts.Module) {
		return "compute_config"
	}
	return "cluster_compute_config"
}

// soundModule names the first releases of the module that can both turn Auto Mode off and leave it alone.
func soundModule() string { return "release " + moduleWritesOffBlocks.FixedIn() + " of the module" }

// moduleFor goes with advice to use a release of the provider. It is empty unless the module in use is of the major
// version that was not made for the newest providers.
func (c *change) moduleFor(provider release.Version) rule.Step {
	switch {
	case !moduleHoldsProvider.In(c.facts.Module):
		return rule.Step{}
	case moduleHoldsProvider.Forbids(provider):
		return rule.Say("That takes " + soundModule() + ": see its upgrade guide.")
	default:
		return rule.Say("With this major version of the module, keep it " + moduleHoldsProvider.Requires + ".")
	}
}

func (c *change) turnOffInModule() rule.Step {
	const input = "`compute_config = { enabled = false }`"
	switch {
	case !moduleWritesAllFlags.In(c.facts.Module):
		return rule.Say("To turn Auto Mode off, first upgrade to " + soundModule() + " with Auto Mode on. " +
			"Then set " + input + ". This release cannot write the three flags false.")
	case replacesToDropRole.MayBeIn(c.provider):
		upgrade := c.upgradeProvider(replacesToDropRole.End())
		return upgrade.After("To turn Auto Mode off, first").And(rule.Say("Then set " + input + "."))
	default:
		return rule.Say("To turn Auto Mode off, set " + input + ".")
	}
}

// keepOnInModule sets the inputs that describe the cluster as it runs.
func (c *change) keepOnInModule() rule.Step {
	const mostPools = 4 // EKS has two, so more are not worth repeating
	members := "enabled = true"
	if len(c.current.pools) > 0 {
		var pools []string
		for _, pool := range c.current.pools[:min(len(c.current.pools), mostPools)] {
			pools = append(pools, c.inHCL(pool))
		}
		members += ", node_pools = [" + strings.Join(pools, ", ") + "]"
	}
	otherInput := ""
	switch {
	case c.facts.ModuleMadeRole:
		otherInput = ", and leave create_node_iam_role out"
	case c.current.role != "":
		members += ", node_role_arn = " + c.inHCL(c.current.role)
		otherInput = ", and create_node_iam_role = false"
	}
	input := c.computeInput() + " = { " + members + " }"
	step := rule.Say("To keep Auto Mode as it is, set " + input + otherInput + ".")
	if moduleLacksAutoMode.In(c.facts.Module) {
		step = step.And(rule.Say("That takes release " + firstModuleForAutoMode.String() + " or later of the module."))
	}
	return step
}

// keepOffInModule leaves the input out, after only those upgrades without which that would still send a request.
func (c *change) keepOffInModule() rule.Step {
	step := rule.Say("Leave " + c.computeInput() + " out.")
	hasBlocks := c.current.hasComputeBlock || c.current.storage != unwritten
	if hasBlocks && omitsRemovedBlocks.MayBeIn(c.provider) {
		step = step.And(c.upgradeProvider(omitsRemovedBlocks.End()).After("Also"))
	}
	if moduleWritesOffBlocks.In(c.facts.Module) {
		step = step.And(rule.Say("That takes " + soundModule() + "."))
	}
	return step
}
