package eks

// What a release of hashicorp/aws does with a change that EKS would accept.

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/release"
)

// providerFault is the first thing that goes wrong with the Auto Mode settings. What would follow it depends on how
// it is mended.
type providerFault uint8

const (
	noFault providerFault = iota
	lacksAutoMode
	sendsBootstrapDefault
	failsToPlan
	replacesCluster
	keepsAutoMode
	sendsIncompleteRequest
	sendsRedundantRequest
	sendsRequestWhileOff
)

// replacement is why the provider destroys a cluster that EKS could keep. Its zero is no replacement.
type replacement struct{ forBootstrap, forCreatorAdmin, forRole bool }

// providerOutcome is a fault, with the settings as the provider sees them.
type providerOutcome struct {
	fault providerFault
	view  *settings
	replacement
}

func (c *change) predictProvider() providerOutcome {
	desired := &c.desired
	switch {
	case c.facts.IsReplanned && !c.creating && !c.facts.PlansNothing:
		// All releases replace a cluster for the same creation settings, so the plan's causes hold for a later one.
		return c.predictUpdate(c.facts.plannedCauses())
	case c.facts.IsPlanned && !c.creating && !c.facts.PlansNothing:
		// A plan is the provider's own answer: it knew Auto Mode, and its view is what it planned.
		return c.outcomeOfUpdate(desired, c.facts.plannedCauses())
	case c.facts.IsPlanned, !c.provider.Named():
	case !knowsAutoMode.In(c.provider):
		writesAutoMode := desired.hasComputeBlock || desired.hasFlag(on) || desired.hasFlag(off)
		if c.autoModeCall() != noCall || writesAutoMode {
			return providerOutcome{fault: lacksAutoMode}
		}
		if causes := c.causesFromCreationSettings(); causes != (replacement{}) {
			return providerOutcome{replacesCluster, desired, causes}
		}
	case !c.creating:
		return c.predictUpdate(c.causesFromCreationSettings())
	case c.on && desired.bootstrap == unwritten:
		return providerOutcome{fault: sendsBootstrapDefault}
	}
	return providerOutcome{}
}

func (c *change) predictUpdate(causes replacement) providerOutcome {
	view := c.providerView()
	causes.forRole = c.roleForcesReplacement(view, c.provider)
	switch {
	case !view.flagsAgree():
		return providerOutcome{fault: failsToPlan, view: view}
	case causes != (replacement{}) && !c.desired.flagsAgree(): // a replacement is planned without the state
		return providerOutcome{fault: failsToPlan, view: &c.desired}
	default:
		return c.outcomeOfUpdate(view, causes)
	}
}

func (c *change) outcomeOfUpdate(view *settings, causes replacement) providerOutcome {
	outcome := providerOutcome{view: view, replacement: causes}
	differingField, _ := c.firstDifference(view)
	switch {
	case causes != (replacement{}):
		outcome.fault = replacesCluster
	case !c.on && view.compute == on:
		outcome.fault = keepsAutoMode
	case c.dropsComputeBlock(view), c.current.storage != unwritten && view.storage == unwritten:
		outcome.fault = sendsIncompleteRequest
	case c.autoModeCall() != noCall, differingField == "":
	case !c.on && (differingField == poolsField || differingField == roleField):
		outcome.fault = sendsRequestWhileOff
	default:
		outcome.fault = sendsRedundantRequest
	}
	return outcome
}

// skipsAuthenticationStage reports whether the provider asks for two stages of the authentication mode in one call.
func (c *change) skipsAuthenticationStage() bool {
	return c.isUpdatedByProvider() && len(c.authenticationModesToPass()) > 1
}

// isUpdatedByProvider reports whether a provider that has the Auto Mode settings is known to update the cluster.
func (c *change) isUpdatedByProvider() bool {
	if c.facts.IsPlanned {
		return !c.creating && !c.facts.PlansNothing
	}
	return !c.creating && knowsAutoMode.In(c.provider)
}

// creationCauses are the settings that matter only at creation, and for which the provider replaces the cluster.
func (c *change) creationCauses() replacement {
	switch {
	case !c.isUpdatedByProvider():
		return replacement{}
	case c.facts.IsPlanned:
		causes := c.facts.plannedCauses()
		causes.forRole = false
		return causes
	default:
		return c.causesFromCreationSettings()
	}
}

func (c *change) dropsComputeBlock(view *settings) bool {
	return c.current.hasComputeBlock && !view.hasComputeBlock
}

// causesFromCreationSettings compares the two settings that matter only at creation. Unwritten, the provider takes
// bootstrap_self_managed_addons for true, and the creator's permissions for false once access_config is there.
func (c *change) causesFromCreationSettings() replacement {
	current := &c.current
	desired := &c.desired
	return replacement{
		forBootstrap: current.bootstrap != unwritten && (current.bootstrap == on) != (desired.bootstrap != off),
		forCreatorAdmin: current.creatorAdmin != unwritten && desired.hasAccessBlock &&
			(current.creatorAdmin == on) != (desired.creatorAdmin == on),
	}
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
		isAhead := defect.MayBeIn(c.provider)
		if isAhead && view.roleDiffers(&c.current) && !c.roleForcesReplacement(view, defect.End()) {
			return defect.End()
		}
	}
	return release.Version{}
}

// lowestSoundRelease returns the first later release that handles the change as well as the newest does.
func (c *change) lowestSoundRelease() release.Version {
	outcomeAt := func(provider release.Version) providerOutcome {
		later := *c
		later.provider = provider
		outcome := later.predictProvider()
		outcome.view = nil
		return outcome
	}
	newest := release.AWSProvider.Newest
	for _, provider := range release.AWSProvider.TurningPointsOnTheWay(c.provider, newest) {
		outcome := outcomeAt(provider)
		if outcome.fault == noFault || outcome == outcomeAt(newest) {
			return provider
		}
	}
	return newest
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
			view.hasComputeBlock = c.current.hasComputeBlock
			view.pools = c.current.pools
			view.role = c.current.role
		}
	}
	return &view
}

// firstDifference is the first setting in which the view differs from state. It is the pools or the role only if
// nothing else differs.
func (c *change) firstDifference(view *settings) (field, what string) {
	current := &c.current
	switch {
	case view.hasComputeBlock != current.hasComputeBlock:
		return computeBlockField, "compute_config"
	case (view.compute == on) != (current.compute == on):
		return computeField, "compute_config.enabled"
	case view.loadBalancing != current.loadBalancing:
		return loadBalancingField, "elastic_load_balancing"
	case view.storage != current.storage:
		return storageField, "block_storage"
	case !slices.Equal(view.pools, current.pools):
		return poolsField, "node_pools"
	case view.roleDiffers(current):
		return roleField, "node_role_arn"
	default:
		return "", ""
	}
}
