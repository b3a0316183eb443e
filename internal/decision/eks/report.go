package eks

// How a finding is made, given what is known of the cluster.

import (
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/rule"
)

// cluster names the cluster in a message.
func (c *change) cluster() string { return c.facts.title(c.name) }

func (c *change) report(r *rule.Rule, field, message string, remedy ...rule.Step) {
	c.add(r.Finding(field, message, remedy...))
}

// refuse reports something for which EKS would refuse the desired settings.
func (c *change) refuse(r *rule.Rule, field, message string, remedy ...rule.Step) {
	c.isRefused = true
	c.report(r, field, message, remedy...)
}

// add takes a finding, or nil for none.
func (c *change) add(f *rule.Finding) {
	if f == nil || c.facts.IsLeftToPlan && f.Rule != providerKeepsAutoMode {
		return
	}
	if c.facts.MayExist && !c.holdsIfExisting(f) {
		f = f.IfCreated()
	}
	if f != nil {
		c.findings = append(c.findings, f)
	}
}

// holdsIfExisting reports whether a finding about creating a cluster is also true of one that exists.
func (c *change) holdsIfExisting(f *rule.Finding) bool {
	if c.facts.IgnoresSettings && f.Rule.Severity != rule.Info {
		return false
	}
	switch f.Rule {
	case nodePoolUnknown, nodePoolsNeedRole, nodeRoleNotARN, authenticationModeUnknown, kubernetesTooOld:
		return true
	case providerTooOld:
		return true
	case flagsDisagree: // a cluster that exists keeps a flag that is not written
		return c.desired.hasFlag(on) && c.desired.hasFlag(off)
	case authenticationModeRequired: // and its mode
		return c.desired.authentication != ""
	default:
		return release.SaysUnverified(f)
	}
}
