package eks

// Where a request that was read from Terraform source is answered differently.

import (
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// fillAsProviderDoes takes an unwritten compute flag from state, where the rest of the source shows that Auto Mode is to stay on.
func (c *change) fillAsProviderDoes() {
	desired := &c.desired
	meansOn := len(desired.pools) > 0 || desired.loadBalancing == on || desired.storage == on
	if !c.facts.IsAsWritten || !omitsRemovedBlocks.MissingFrom(c.provider) || !c.wasOn || desired.compute != unwritten || !meansOn {
		return
	}
	desired.compute, c.on = on, true
	if !desired.hasComputeBlock {
		desired.hasComputeBlock, desired.pools, desired.role = true, c.current.pools, c.current.role
	}
}

func (c *change) adaptToSource(resp *pb.PlanEKSComputeConfigUpdateResponse) {
	if !c.facts.IsAsWritten {
		return
	}
	staysOn := c.findings.Has(providerKeepsAutoMode)
	c.findings = slices.DeleteFunc(c.findings, func(f *rule.Finding) bool {
		switch f.Rule {
		case disableDestroys:
			return staysOn
		case nodeRoleNeedsPools, unknownUntilApply, leftoversIgnored:
			return c.facts.RoleAssumed
		default:
			return c.facts.VersionUnknown && f.Rule == upgradeFirst
		}
	})
	if c.facts.ModeUnknown || c.facts.VersionUnknown || c.facts.RoleAssumed {
		resp.Steps, resp.Resulting = nil, nil // they would leave out, or make up, what is not known
	}
	if resp.GetAction() == pb.EKSAction_EKS_ACTION_INVALID && len(c.findings) == 0 {
		resp.Action = pb.EKSAction_EKS_ACTION_UNSPECIFIED
	}
	if c.facts.Module.Named() {
		for _, f := range c.findings {
			f.Remedy = rule.Remedy{rule.Say(c.remedyInModule(f))}
		}
	}
}

// holdsIfExisting reports whether a finding about creating a cluster is also true of one that exists.
func (c *change) holdsIfExisting(f *rule.Finding) bool {
	if c.facts.IgnoresSettings && f.Rule.Severity != rule.Info {
		return false
	}
	written := &c.desired
	flags := []flag{written.compute, written.loadBalancing, written.storage}
	switch f.Rule {
	case nodePoolUnknown, nodePoolsNeedRole, nodeRoleNotARN, authenticationModeUnknown, kubernetesTooOld, providerTooOld:
		return true
	case flagsDisagree:
		return slices.Contains(flags, on) && slices.Contains(flags, off)
	case authenticationModeRequired:
		return written.authentication != ""
	default:
		return release.SaysUnverified(f)
	}
}
