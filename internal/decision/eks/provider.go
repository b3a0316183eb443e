package eks

// What a release of hashicorp/aws does with a change that EKS would accept.

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/release"
)

// providerFault is the first thing that goes wrong, which is all that the user would see.
type providerFault uint8

const (
	noFault providerFault = iota
	lacksAutoMode
	sendsBootstrapDefault
	failsToPlan
	replacesForBootstrap
	replacesForRole
	skipsAuthenticationStage
	keepsAutoMode
	sendsIncompleteRequest
	sendsRedundantRequest
)

// providerOutcome is a fault, with the settings as the provider sees them.
type providerOutcome struct {
	fault providerFault
	view  *settings
}

func (c *change) predictProvider() providerOutcome {
	desired := &c.desired
	switch {
	case c.origin.FromPlan && !c.creating && !c.origin.NoOp:
		// A plan is the provider's own answer: it knew Auto Mode, and its view is what it planned.
		return providerOutcome{c.faultOfUpdate(desired, c.origin.Replaces, c.origin.ReplacesForBootstrap), desired}
	case c.origin.FromPlan, !c.provider.Named():
	case !knowsAutoMode.In(c.provider):
		if c.autoModeStep() != noStep || desired.hasComputeBlock || desired.loadBalancing != unwritten || desired.storage != unwritten {
			return providerOutcome{lacksAutoMode, desired}
		}
	case !c.creating:
		return c.predictUpdate()
	case c.on && desired.bootstrap == unwritten:
		return providerOutcome{sendsBootstrapDefault, desired}
	}
	return providerOutcome{}
}

func (c *change) predictUpdate() providerOutcome {
	view, forBootstrap := c.providerView(), c.bootstrapForcesReplacement()
	replaces := forBootstrap || c.roleForcesReplacement(view, c.provider)
	switch {
	case !view.flagsAgree():
		return providerOutcome{failsToPlan, view}
	case replaces && !c.desired.flagsAgree(): // a replacement is planned without the state
		return providerOutcome{failsToPlan, &c.desired}
	default:
		return providerOutcome{c.faultOfUpdate(view, replaces, forBootstrap), view}
	}
}

func (c *change) faultOfUpdate(view *settings, replaces, forBootstrap bool) providerFault {
	differingField, _ := c.firstDifference(view)
	switch {
	case replaces && forBootstrap:
		return replacesForBootstrap
	case replaces:
		return replacesForRole
	case len(c.authenticationModesToPass()) > 1:
		return skipsAuthenticationStage
	case !c.on && view.compute == on:
		return keepsAutoMode
	case c.dropsComputeBlock(view), c.current.storage != unwritten && view.storage == unwritten:
		return sendsIncompleteRequest
	case c.autoModeStep() == noStep && differingField != "":
		return sendsRedundantRequest
	default:
		return noFault
	}
}

func (c *change) dropsComputeBlock(view *settings) bool {
	return c.current.hasComputeBlock && !view.hasComputeBlock
}

func (c *change) bootstrapForcesReplacement() bool {
	return c.current.bootstrap != unwritten && (c.current.bootstrap == on) != (c.desired.bootstrap != off)
}

func (c *change) roleForcesReplacement(view *settings, provider release.Version) bool {
	bothHaveBlock := c.current.hasComputeBlock && view.hasComputeBlock
	return view.roleDiffers(&c.current) && (c.current.hasRole() && view.hasRole() ||
		replacesToAddBlock.In(provider) ||
		replacesToAddRole.In(provider) && bothHaveBlock ||
		replacesToDropRole.In(provider) && bothHaveBlock && c.current.hasRole())
}

// releaseThatKeepsCluster returns the first later release that changes the role in place; not named if none does.
func (c *change) releaseThatKeepsCluster(view *settings) release.Version {
	for _, defect := range []*release.Behaviour{replacesToAddBlock, replacesToAddRole, replacesToDropRole} {
		if defect.MayBeIn(c.provider) && view.roleDiffers(&c.current) && !c.roleForcesReplacement(view, defect.End()) {
			return defect.End()
		}
	}
	return release.Version{}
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
	if !omitsRemovedBlocks.In(c.provider) {
		fill(&view.storage, c.current.storage)
		fill(&view.compute, c.current.compute)
		if !view.hasComputeBlock {
			view.hasComputeBlock, view.pools, view.role = c.current.hasComputeBlock, c.current.pools, c.current.role
		}
	}
	return &view
}

func (c *change) firstDifference(view *settings) (field, what string) {
	current := &c.current
	switch {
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
