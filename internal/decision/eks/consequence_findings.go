package eks

// What follows from a change that EKS accepts.

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

func (c *change) noteConsequences() {
	c.warnOfDisabling()
	c.warnOfRemovedPools()
	c.noteLeftovers()
	if c.turningOn() {
		c.report(enablePrerequisites, computeField,
			"Auto Mode will be turned on for "+c.cluster()+". It has prerequisites that this request does not show.",
			rule.Say("Give the cluster role sts:TagSession and the Auto Mode policies, "+
				"and bring installed add-ons to their minimum versions."))
	}
	if c.changing() && len(c.desired.pools) == 0 {
		c.report(noBuiltInPools, poolsField,
			"Auto Mode will start no node for "+c.cluster()+" by itself: no built-in node pool is listed.",
			rule.Say("Add a NodeClass, a NodePool and an access entry for the node role."))
	}
	if c.turningOn() && supportsAutoMode.MissingFrom(c.current.version) && !c.facts.VersionUnknown {
		c.report(upgradeFirst, "desired.version",
			"Auto Mode needs Kubernetes "+supportsAutoMode.First().Minor()+" or later, and "+c.cluster()+
				" still runs "+c.facts.Sensitive.Value(c.current.versionText)+".",
			rule.Say("Finish the upgrade of the control plane before the steps."),
			rule.Say("The Terraform provider does so by itself."))
	}
}

func (c *change) warnOfDisabling() {
	// Only the provider acts on Terraform source, so where it leaves Auto Mode on, nothing is turned off.
	if c.autoModeCall() != disableAutoMode || c.facts.IsAsWritten && c.staysOnUnasked {
		return
	}
	remedy := rule.Remedy{rule.Say("First move workloads and traffic to other nodes, add-ons and load balancers.")}
	if c.desired.compute == unwritten && !c.facts.IsPlanned && !c.facts.IsAsWritten {
		leaveOn := rule.Say("If you meant to leave Auto Mode on, copy its blocks from current: " +
			"desired is the whole configuration, not a patch.")
		remedy = append(remedy, rule.Otherwise(blocksAsCurrent(leaveOn)))
	}
	c.report(disableDestroys, computeField,
		"Turning Auto Mode off will terminate every instance and delete every load balancer that it manages for "+
			c.cluster()+". EBS volumes stay.",
		remedy...)
}

func (c *change) warnOfRemovedPools() {
	removed := c.facts.maskAll(c.removedPools())
	if c.autoModeCall() == setNodePools && len(removed) > 0 {
		c.report(nodePoolRemoved, poolsField,
			"EKS will delete the NodePool "+quote.List(removed)+" of "+c.cluster()+", and its nodes will go.",
			rule.Say("First create a NodePool for those pods, and a NodeClass if no built-in pool stays."))
	}
}

func (c *change) noteLeftovers() {
	hasLeftovers := len(c.desired.pools) > 0 || c.desired.hasRole()
	if c.on || !hasLeftovers || c.facts.RoleAssumed {
		return
	}
	remedy := rule.Say("Leave them: changing them makes Terraform send a request that EKS may refuse.")
	switch {
	case c.creating:
		remedy = rule.Say("None needed. To be rid of them, remove them before the cluster is created.")
	case c.current.hasRole() && replacesToDropRole.MayBeIn(c.provider):
		remedy = remedy.And(rule.Say("Before hashicorp/aws " + replacesToDropRole.End().String() +
			" it destroys the cluster when the role goes."))
	}
	c.report(leftoversIgnored, computeBlockField,
		"Auto Mode is off for "+c.cluster()+", so its node pools and node role have no effect and go into no request.",
		remedy)
}

// noteUnknown reports a value that is not known yet. Only the role can be unknown without leaving the action open.
func (c *change) noteUnknown(field, consequence string) {
	i := slices.IndexFunc(unknowable, func(value unknowableValue) bool { return value.field == field })
	message := unknowable[i].path + " of " + c.cluster() + " is not known until apply, so " + consequence + " yet."
	c.add(&rule.Finding{
		Rule:       unknownUntilApply,
		Field:      field,
		Message:    message,
		Remedy:     rule.Remedy{rule.Say("Ask again once the value is known.")},
		Incomplete: field != roleField,
	})
}
