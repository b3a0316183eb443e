package eks

// Where a request that was read from Terraform source is answered differently.

import (
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
)

// Source is what Terraform source shows beside the request.
type Source struct {
	// Module is the release of terraform-aws-modules/eks that writes the cluster, if one does.
	Module release.Version
	// ModuleMadeRole is true if the node role that the cluster has is the module's own.
	ModuleMadeRole bool
	// ModeUnknown and VersionUnknown are true if the value is written, but the request lacks it.
	ModeUnknown, VersionUnknown bool
	// RoleAssumed is true if the request's role stands in for one that is not known, and may be none.
	RoleAssumed bool
}

func (o Origin) module() release.Version {
	if o.Source == nil {
		return release.Version{}
	}
	return o.Source.Module
}

// fillAsProviderDoes takes an unwritten compute flag from state, where the rest of the source shows that Auto Mode is to stay on.
func (c *change) fillAsProviderDoes() {
	desired := &c.desired
	meansOn := len(desired.pools) > 0 || desired.loadBalancing == on || desired.storage == on
	if c.origin.Source == nil || !omitsRemovedBlocks.MissingFrom(c.provider) || !c.wasOn || desired.compute != unwritten || !meansOn {
		return
	}
	desired.compute, c.on = on, true
	if !desired.hasComputeBlock {
		desired.hasComputeBlock, desired.pools, desired.role = true, c.current.pools, c.current.role
	}
}

func (c *change) adaptToSource(resp *pb.PlanEKSComputeConfigUpdateResponse) {
	source := c.origin.Source
	if source == nil {
		return
	}
	staysOn := slices.ContainsFunc(c.findings, SaysAutoModeStaysOn)
	c.findings = slices.DeleteFunc(c.findings, func(f *pb.Finding) bool {
		switch f.GetRule() {
		case disableDestroys.ID:
			return staysOn
		case nodeRoleNeedsPools.ID, unknownUntilApply.ID, leftoversIgnored.ID:
			return source.RoleAssumed
		default:
			return source.VersionUnknown && f.GetRule() == upgradeFirst.ID
		}
	})
	if source.ModeUnknown || source.VersionUnknown || source.RoleAssumed {
		resp.Steps, resp.Resulting = nil, nil // they would leave out, or make up, what is not known
	}
	if resp.GetAction() == pb.EKSAction_EKS_ACTION_INVALID && len(c.findings) == 0 {
		resp.Action = pb.EKSAction_EKS_ACTION_UNSPECIFIED
	}
	if source.Module.Named() {
		for _, f := range c.findings {
			f.Remedy = c.remedyInModule(f)
		}
	}
}

// SaysAutoModeStaysOn reports whether a finding is that of removed blocks which the provider takes from its state.
func SaysAutoModeStaysOn(f *pb.Finding) bool { return f.GetRule() == providerKeepsAutoMode.ID }

// HoldsIfExisting reports whether a finding about creating a cluster is also true of one that exists.
func HoldsIfExisting(f *pb.Finding, desired *pb.EKSClusterConfig) bool {
	written := readSettings("desired", desired)
	flags := []flag{written.compute, written.loadBalancing, written.storage}
	switch f.GetRule() {
	case nodePoolUnknown.ID, nodePoolsNeedRole.ID, nodeRoleNotARN.ID, authenticationModeUnknown.ID, kubernetesTooOld.ID, providerTooOld.ID:
		return true
	case flagsDisagree.ID:
		return slices.Contains(flags, on) && slices.Contains(flags, off)
	case authenticationModeRequired.ID:
		return written.authentication != ""
	default:
		return release.SaysUnverified(f)
	}
}
