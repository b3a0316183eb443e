package eks

// What an operator should know before a change that EKS accepts.

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

func (c *change) noteConsequences() {
	switch c.autoModeStep() {
	case disableAutoMode:
		c.findings.Add(disableDestroys, computeField,
			"Turning Auto Mode off will terminate every instance and delete every load balancer that it manages for "+c.cluster()+". EBS volumes stay.",
			"First move workloads and traffic to other nodes, add-ons and load balancers.")
	case setNodePools:
		if removed := c.removedPools(); len(removed) > 0 {
			c.findings.Add(nodePoolRemoved, poolsField,
				"EKS will delete the NodePool "+quote.List(removed)+" of "+c.cluster()+", and its nodes will go.",
				"First create a NodePool for those pods, and a NodeClass if no built-in pool stays.")
		}
	default:
	}
	if !c.on && (len(c.desired.pools) > 0 || c.desired.hasRole()) {
		c.findings.Add(leftoversIgnored, computeBlockField,
			"Auto Mode is off for "+c.cluster()+", so its node pools and node role have no effect and go into no request.",
			"Remove them, but only with hashicorp/aws 6.13.0 or later: earlier releases replace the cluster when the role goes.")
	}
	if c.turningOn() {
		c.findings.Add(enablePrerequisites, computeField,
			"Auto Mode will be turned on for "+c.cluster()+". It has prerequisites that this request does not show.",
			"Give the cluster role sts:TagSession and the Auto Mode policies, and bring installed add-ons to their minimum versions.")
	}
	if c.changing() && len(c.desired.pools) == 0 {
		c.findings.Add(noBuiltInPools, poolsField,
			"Auto Mode will start no node for "+c.cluster()+" by itself: no built-in node pool is listed.",
			"Add a NodeClass, a NodePool and an access entry for the node role.")
	}
	if c.turningOn() && c.current.version.Before(oldestKubernetes) {
		c.findings.Add(upgradeFirst, "desired.version",
			"Auto Mode needs Kubernetes 1.29 or later, and "+c.cluster()+" still runs "+quote.Value(c.current.versionText)+".",
			"Finish the upgrade (`aws eks update-cluster-version`) before the steps. The Terraform provider does so by itself.")
	}
}

func (c *change) noteUnknown(field, consequence string) {
	i := slices.IndexFunc(unknowable, func(value unknowableValue) bool { return value.field == field })
	c.findings.Add(unknownUntilApply, field,
		unknowable[i].path+" of "+c.cluster()+" is not known until apply, so "+consequence+" yet.",
		"Ask again once the value is known.")
}
