package replicas

// Findings about what the release would do with the update.

import (
	"fmt"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const defaultNodeMaxSize = 2

func (c *cluster) checkUpdate(outcome *pb.KopsUpdateOutcome, right int32) {
	if c.lacksFilterFlags() {
		c.findings.Add(kopsLacksFilter, c.filter.field(),
			"`kops update cluster` will fail: kOps "+c.kops.String()+" has no flag to limit it to some groups.",
			"Drop the filter, or upgrade to kOps "+countsOnlySelectedGroups.FixedIn()+".")
		return
	}
	if c.selectsAPIServersAlone() {
		c.findings.Add(kopsFailsOnAPIServerFilter, c.filter.field(),
			"`kops update cluster` will fail with \"unable to find task\": "+c.filter.flag()+
				" selects an API server group but no control-plane group.",
			"Select the control-plane groups too, as with --instance-group-roles control-plane,apiserver.")
		return
	}
	c.reportLosses(outcome)
	c.checkRoomForSecondReplica(outcome, right)
	if !c.named.Named() && replicasFor(c.count(isSelectedControlPlane)) < right && len(deployments(c.addons)) > 0 {
		c.findings.Add(kopsVersionUnknown, versionField,
			"No kOps release was named, so "+c.kops.String()+" was assumed. With this filter, kOps "+countsOnlySelectedGroups.String()+
				", would cut the cluster's controllers from 2 replicas to 1.",
			"Name the release that `kops version` prints: kopsVersion, or --kops-version.")
	}
}

func (c *cluster) reportLosses(outcome *pb.KopsUpdateOutcome) {
	if names := outcome.GetScaledDownDeployments(); len(names) > 0 {
		c.findings.Add(kopsScalesDown, c.filter.field(),
			fmt.Sprintf("kOps %s will cut %s from 2 replicas to 1: with %s it counts %d of the cluster's %d control-plane groups.",
				c.kops, strings.Join(names, ", "), c.filter.flag(), c.count(isSelectedControlPlane), c.count(isControlPlane)),
			"Upgrade to kOps "+countsOnlySelectedGroups.FixedIn()+". Until then drop the filter, or also select two control-plane groups. "+
				"An unfiltered `kops update cluster --yes` repairs the damage.")
	}
	if names := outcome.GetDroppedAutoscalerGroups(); len(names) > 0 {
		c.findings.Add(kopsDropsAutoscalerGroups, c.filter.field(),
			"Cluster Autoscaler will stop scaling "+quote.List(names)+": with "+c.filter.flag()+", kOps tells it only of the selected groups.",
			"Drop the filter, or follow soon with an unfiltered `kops update cluster --yes`. No kOps release fixes this.")
	}
	if names := outcome.GetDeletedNodePools(); len(names) > 0 {
		c.findings.Add(kopsDeletesNodePools, c.filter.field(),
			"kOps "+c.kops.String()+" will prune the Karpenter NodePools of "+quote.List(names)+", which "+c.filter.flag()+
				" leaves out, and Karpenter removes the nodes of a deleted NodePool.",
			"Drop the filter, or add these groups to --instance-group. "+
				"In place of `kops reconcile cluster`, run `kops update cluster --yes` and then "+
				"`kops rolling-update cluster --yes`. No kOps release fixes this.")
	}
}

func (c *cluster) checkRoomForSecondReplica(outcome *pb.KopsUpdateOutcome, right int32) {
	runsOnWorkers := c.externalPermissions &&
		(c.addons.GetAwsEbsCsiDriver() || c.addons.GetClusterAutoscaler() || c.addons.GetNodeTerminationHandler())
	if !runsOnWorkers || outcome.GetReplicas() != 2 || len(c.inferred) > 0 {
		return
	}
	var workers int64
	for _, g := range c.groups {
		switch {
		case g.role != nodeRole:
		case g.spec.GetManager() == karpenterManager:
			return // Karpenter adds a node for a pending pod
		default:
			workers += int64(maxSize(g))
		}
	}
	if workers != 1 {
		return
	}
	only := &c.groups[slices.IndexFunc(c.groups, func(g group) bool { return g.role == nodeRole && maxSize(g) > 0 })]
	remedy := "Run a second worker: set minSize: 2 and maxSize: 2."
	if right == 1 {
		remedy += " Upgrading to kOps " + alwaysRunsTwoOnWorkers.FixedIn() + " also cures it."
	}
	c.findings.Add(secondReplicaPending, only.field("maxSize"),
		"One replica of each controller will stay Pending: the two must run on different workers, "+
			"and the cluster has room for only one, in group "+quote.Value(only.name)+".",
		remedy)
}

func maxSize(g group) int32 {
	if g.spec.MaxSize == nil {
		return defaultNodeMaxSize
	}
	return g.spec.GetMaxSize()
}
