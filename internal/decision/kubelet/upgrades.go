package kubelet

// The steps that upgrade the provider or the module. Each names the lowest releases that will do.

import (
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// upgradePast is the step to a release of the provider without a defect.
func (r *request) upgradePast(defect *release.Behaviour) rule.Step {
	lowest := defect.NextEnd(r.provider)
	step := defect.UpgradePast(providerField, r.provider)
	if r.moduleFor(defect.End()).Named() {
		step = provider.UpgradeTo(providerField, lowest) // the module rules out the later choices
	}
	return step.And(r.upgradeModule(r.moduleFor(lowest)).After("For that,"))
}

// upgradeFor is the step to the releases that have a setting. inModule is the module's support for it, and may be nil.
// The step is empty if the releases in use have the setting.
func (r *request) upgradeFor(s *setting, inModule *release.Behaviour) rule.Step {
	step, moduleNeeded := r.upgradeProviderFor(s)
	if inModule != nil && inModule.MissingFrom(r.module) && !inModule.In(moduleNeeded) {
		moduleNeeded = inModule.First()
	}
	return step.And(r.upgradeModule(moduleNeeded))
}

// upgradeProviderFor also returns the release of the module that the upgrade takes, if it takes one.
func (r *request) upgradeProviderFor(s *setting) (rule.Step, release.Version) {
	if s == nil || !r.providerLacks(s) {
		return rule.Step{}, release.Version{}
	}
	lowest := s.provider.NextStart(r.provider)
	return s.provider.UpgradeFor(providerField, r.provider), r.moduleFor(lowest)
}

// moduleFor returns the first release of the module that allows one of the provider.
// It is not named if the module in use allows it, or none is in use.
func (r *request) moduleFor(wanted release.Version) release.Version {
	var needed release.Version
	for _, hold := range []*release.Behaviour{moduleHoldsBelow6, moduleHoldsBelow7} {
		if hold.In(r.module) && hold.Forbids(wanted) {
			needed = hold.End()
		}
	}
	return needed
}

// upgradeModule is empty for a release that is not named.
func (r *request) upgradeModule(to release.Version) rule.Step {
	if !to.Named() {
		return rule.Step{}
	}
	step := rule.Say("Upgrade the module to "+to.String()+" or later.").Sets(moduleField, to.String())
	return step.And(r.warnOfNewPools())
}

// warnOfNewPools goes with an upgrade of the module. An update variant names each pool after some of its settings, and
// every release that a remedy names has another set of them than those before it.
func (r *request) warnOfNewPools() rule.Step {
	replaces := rule.Say("That upgrade replaces every node pool, the new one first.")
	switch {
	case r.autopilot, !moduleHasOlderKeepers.In(r.module):
		return rule.Step{}
	case r.facts.IsUpdateVariant == nil:
		return replaces.After("If you use an update-variant submodule,")
	case *r.facts.IsUpdateVariant:
		return replaces
	default:
		return rule.Step{}
	}
}
