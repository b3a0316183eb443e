// Package eks plans the calls that take an EKS cluster to the Auto Mode settings wanted, and says
// what a release of Terraform's AWS provider would do instead.
package eks

import (
	"cmp"
	"slices"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// Decide says what has to happen to the cluster. The response has the verdict, but not the findings.
func Decide(
	req *pb.PlanEKSComputeConfigUpdateRequest, facts Facts,
) (*pb.PlanEKSComputeConfigUpdateResponse, rule.Findings, error) {
	c, err := readRequest(req, facts)
	if err != nil {
		return nil, nil, err
	}
	resp := c.decide()
	c.add(release.AWSProvider.Unverified(providerField, c.provider))
	c.checkRoleIsKept()
	resp.Verdict = c.findings.Verdict()
	return resp, c.findings, nil
}

// Validate returns the refusal that Decide would give, if any. It only reads the request.
func Validate(req *pb.PlanEKSComputeConfigUpdateRequest, facts Facts) error {
	_, err := readRequest(req, facts)
	return err
}

func (c *change) decide() *pb.PlanEKSComputeConfigUpdateResponse {
	resp := &pb.PlanEKSComputeConfigUpdateResponse{}
	c.checkDesired()
	switch {
	case !c.isKnown(computeField, loadBalancingField, storageField, poolsField):
		resp.Action = pb.EKSAction_EKS_ACTION_UNDETERMINED
		c.noteUnknown(c.unknown[0], "what has to happen to it cannot be decided")
	case c.isRefused:
		resp.Action = pb.EKSAction_EKS_ACTION_INVALID
		c.reportProviderBesideRefusal()
	case c.roleLacksPools():
		// EKS would refuse the role, but it is only assumed and may be none. So nothing can be said.
	case c.replacesRole() && c.desired.roleUnknown:
		resp.Action = pb.EKSAction_EKS_ACTION_UNDETERMINED
		c.reportUnknownRole()
	case c.replacesRole():
		resp.Action = pb.EKSAction_EKS_ACTION_REPLACE
		c.reportChangedRole()
	default:
		c.planInPlace(resp)
	}
	return resp
}

func (c *change) planInPlace(resp *pb.PlanEKSComputeConfigUpdateResponse) {
	calls := c.calls()
	switch {
	case c.creating:
		resp.Action = pb.EKSAction_EKS_ACTION_CREATE
	case len(calls) > 0:
		resp.Action = pb.EKSAction_EKS_ACTION_UPDATE
	default:
		resp.Action = pb.EKSAction_EKS_ACTION_NO_OP
	}
	outcome := c.predictProvider()
	c.staysOnUnasked = outcome.fault == keepsAutoMode
	c.noteConsequences()
	switch {
	case c.facts.RoleAssumed:
		// The calls would make up a role.
	case c.on && c.desired.roleUnknown:
		c.noteUnknown(roleField, "there is no exact request to send")
	case c.facts.ModeUnknown, c.facts.VersionUnknown:
		// The calls would leave out what is not known.
	default:
		resp.Steps = calls
		resp.Resulting = c.resulting()
	}
	c.reportProviderOutcome(outcome)
	c.checkAuthenticationStages(outcome.replacement)
}

func (c *change) turningOn() bool { return c.on && !c.wasOn }

// changing reports whether Auto Mode is being enabled, or its pools or role differ. Only then are they validated.
func (c *change) changing() bool {
	return c.on && (!c.wasOn || c.poolsDiffer() || c.desired.roleDiffers(&c.current))
}

func (c *change) poolsDiffer() bool { return !slices.Equal(c.current.pools, c.desired.pools) }

// roleLacksPools reports whether the change gives a node role without a built-in pool, which EKS refuses.
func (c *change) roleLacksPools() bool {
	return c.changing() && len(c.desired.pools) == 0 && c.desired.hasRole()
}

// replacesRole reports whether the built-in pools get another role. EKS keeps the first, even while Auto Mode is off.
func (c *change) replacesRole() bool {
	return c.on && len(c.desired.pools) > 0 && c.current.hasRole() && c.desired.roleDiffers(&c.current)
}

// roleInUse is the node role after the apply; empty if Auto Mode is then off.
func (c *change) roleInUse() string {
	switch {
	case c.isComputeFlagFilled, c.staysOnUnasked:
		return cmp.Or(c.desired.role, c.current.role)
	case c.on:
		return c.desired.role
	default:
		return ""
	}
}

// authenticationMode is the mode that the cluster ends up in; empty if it is not known.
func (c *change) authenticationMode() string {
	switch {
	case c.facts.ModeUnknown:
		return ""
	case c.desired.authentication != "":
		return c.desired.authentication
	case c.creating:
		return configMap
	default:
		return c.current.authentication
	}
}

// sideWithVersion is the side whose Kubernetes version the cluster ends up with.
func (c *change) sideWithVersion() *settings {
	if c.desired.version.Named() || c.facts.VersionUnknown {
		return &c.desired
	}
	return &c.current
}
