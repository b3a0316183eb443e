package eks

// Remedies in the inputs of terraform-aws-modules/eks, whose users cannot write the resource's blocks.

import (
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

// InputNames are those that differ between the module's major versions.
type InputNames struct{ Name, Version, Compute string }

// The names in each major version.
var (
	LongInputNames  = InputNames{"cluster_name", "cluster_version", "cluster_compute_config"}
	ShortInputNames = InputNames{"name", "kubernetes_version", "compute_config"}
)

// ModuleInputs returns the names in a release.
func ModuleInputs(module release.Version) InputNames {
	if ModuleHasShortNames.In(module) {
		return ShortInputNames
	}
	return LongInputNames
}

func soundModule() string { return "release " + ModuleWritesOffBlocks.FixedIn() + " of the module" }

func howToTurnOffInModule(module release.Version) string {
	const input = "`compute_config = { enabled = false }`"
	if ModuleWritesAllFlags.In(module) {
		return "To turn Auto Mode off, set " + input + ", with hashicorp/aws " + replacesToDropRole.FixedIn() + "."
	}
	return "To turn Auto Mode off, first upgrade to " + soundModule() + " with Auto Mode on, and then set " + input +
		": this release cannot write the three flags false."
}

// upgradeInModule names a release of the provider, and that of the module which allows it.
func (c *change) upgradeInModule(defect *release.Behaviour) string {
	advice := "Upgrade to hashicorp/aws " + defect.FixedIn()
	if !ModuleHasShortNames.In(c.facts.Module) {
		advice += ", with " + soundModule() + " (see its upgrade guide)"
	}
	return advice + "."
}

// keepInModule is the input that describes the cluster as it runs.
func (c *change) keepInModule() string {
	members := "enabled = true"
	if len(c.current.pools) > 0 {
		var pools []string
		for _, pool := range c.current.pools[:min(len(c.current.pools), 4)] {
			pools = append(pools, quote.HCL(quote.Cut(c.facts.mask(pool))))
		}
		members += ", node_pools = [" + strings.Join(pools, ", ") + "]"
	}
	otherInput := ""
	switch {
	case c.facts.ModuleMadeRole:
		otherInput = ", and leave create_node_iam_role out"
	case c.current.role != "":
		members += ", node_role_arn = " + quote.HCL(quote.Cut(c.facts.mask(c.current.role)))
		otherInput = ", and create_node_iam_role = false"
	}
	advice := "To keep Auto Mode as it is, set " + ModuleInputs(c.facts.Module).Compute + " = { " + members + " }" + otherInput
	if ModuleLacksAutoMode.In(c.facts.Module) {
		advice += ", with release " + ModuleHasLongNames.AddedIn() + " of the module"
	}
	return advice + "."
}

func (c *change) remedyInModule(f *rule.Finding) string {
	module := c.facts.Module
	compute := ModuleInputs(module).Compute
	switch id := f.Rule; {
	case id == nodePoolsNeedRole && c.current.hasRole():
		return c.keepInModule()
	case id == nodePoolsNeedRole:
		return "Add node_role_arn to " + compute + ", or leave that key and create_node_iam_role out, so that the module makes a role." +
			c.upgradeBefore("add a role", replacesToAddRole)
	case id == nodeRoleNeedsPools:
		return "List a pool in " + compute + ".node_pools, or leave that key out: even an empty list makes the module write a role." +
			c.upgradeBefore("drop the role", replacesToDropRole)
	case id == authenticationModeRequired:
		return `Set the input authentication_mode = "API_AND_CONFIG_MAP".`
	case id == nodeRoleUnknown:
		return "Don't apply. " + c.keepInModule()
	case id == providerNeedlessReplacement && f.Field == bootstrapField:
		return "Don't apply. Set the input " + bootstrapAttribute + " = " + c.current.bootstrap.String() + ", as state has it."
	case id == providerNeedlessReplacement && c.on:
		return "Don't apply. " + c.upgradeInModule(omitsRemovedBlocks) + " Then check again."
	case id != providerNeedlessReplacement && id != providerPlanFails && id != providerKeepsAutoMode &&
		id != providerIncompleteRequest && id != providerRedundantRequest && id != providerRequestWhileOff:
		return f.Remedy.String()
	case c.wasOn:
		return "Don't apply. " + c.keepInModule() + " " + howToTurnOffInModule(module)
	case id == providerIncompleteRequest:
		return c.upgradeInModule(omitsRemovedBlocks)
	default:
		return "Leave " + compute + " out, with " + soundModule() + " and hashicorp/aws " + omitsRemovedBlocks.FixedIn() + "."
	}
}
