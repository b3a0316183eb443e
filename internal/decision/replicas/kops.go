package replicas

// What each kOps release does with a filter, right or wrong.

import (
	"fmt"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/release"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

var (
	limitsControlPlaneSize = release.Of(1, 25, 4)
	hasFilterFlags         = release.Of(1, 31, 0)
	prunesNodePools        = release.Of(1, 36, 0)
)

const (
	karpenterManager   = "Karpenter"
	defaultNodeMaxSize = 2
	affectedReleases   = "1.31.0 to 1.34.2, and 1.35.0"
)

// countsOnlySelectedGroups is kubernetes/kops#17739, fixed in 1.34.3 and 1.35.1.
func countsOnlySelectedGroups(kops release.Version) bool {
	return kops.Within(hasFilterFlags, release.Of(1, 34, 3)) || kops == release.Of(1, 35, 0)
}

// alwaysRunsTwoOnWorkers is the defect that kubernetes/kops#15868 fixed.
func alwaysRunsTwoOnWorkers(kops release.Version) bool {
	return kops.Within(release.Of(1, 23, 0), release.Of(1, 28, 0))
}

// deployments returns, sorted, the Deployments whose replicas follow the count on the releases
// that count wrongly. From 1.36.0 the load balancer controller and Karpenter always have one.
func deployments(addons *pb.KopsAddons) []string {
	var names []string
	add := func(on bool, name string) {
		if on {
			names = append(names, name)
		}
	}
	add(addons.GetAwsLoadBalancerController(), "aws-load-balancer-controller")
	add(addons.GetNodeTerminationHandler(), "aws-node-termination-handler")
	add(addons.GetCilium(), "cilium-operator")
	add(addons.GetClusterAutoscaler(), "cluster-autoscaler")
	add(addons.GetAwsEbsCsiDriver(), "ebs-csi-controller")
	add(addons.GetKarpenter(), "karpenter")
	return names
}

// predictUpdate returns what the release would do, or nil if it would fail on the filter itself.
func (c *cluster) predictUpdate(right int32) *pb.KopsUpdateOutcome {
	selectedControlPlane := c.count(func(g *group) bool { return g.selected && isControlPlane(g) })
	if c.failsOnFilter(selectedControlPlane) {
		return nil
	}

	outcome := &pb.KopsUpdateOutcome{Replicas: right}
	switch {
	case countsOnlySelectedGroups(c.kops):
		outcome.Replicas = replicasFor(selectedControlPlane)
	case alwaysRunsTwoOnWorkers(c.kops) && c.externalPermissions:
		outcome.Replicas = 2
	}
	if outcome.GetReplicas() < right {
		outcome.ScaledDownDeployments = deployments(c.addons)
	}
	if c.addons.GetClusterAutoscaler() {
		outcome.DroppedAutoscalerGroups = c.names(func(g *group) bool {
			return isUnselectedNodeGroup(g) && (g.spec.Autoscale == nil || g.spec.GetAutoscale())
		})
	}
	if c.addons.GetKarpenter() && c.kops >= prunesNodePools {
		outcome.DeletedNodePools = c.names(func(g *group) bool {
			return isUnselectedNodeGroup(g) && g.spec.GetManager() == karpenterManager
		})
	}

	c.reportLosses(outcome, selectedControlPlane)
	c.checkRoomForSecondReplica(outcome, right)
	if !c.named.Named() && replicasFor(selectedControlPlane) < right && len(deployments(c.addons)) > 0 {
		c.findings.Add(kopsVersionUnknown, versionField,
			"No kOps release was named, so "+c.kops.String()+" was assumed. With this filter, kOps "+affectedReleases+", would cut the cluster's controllers from 2 replicas to 1.",
			"Name the release that `kops version` prints: kopsVersion, or --kops-version.")
	}
	return outcome
}

func isUnselectedNodeGroup(g *group) bool { return g.role == nodeRole && !g.selected }

func (c *cluster) failsOnFilter(selectedControlPlane int) bool {
	switch {
	case c.filter.active() && c.kops < hasFilterFlags:
		c.findings.Add(kopsLacksFilter, c.filter.field(),
			"`kops update cluster` will fail: kOps "+c.kops.String()+" has no flag to limit it to some groups.",
			"Drop the filter, or upgrade to kOps 1.34.3, or 1.35.1 or later.")
	case selectedControlPlane == 0 && c.count(isControlPlane) > 0 &&
		c.count(func(g *group) bool { return g.selected && g.role == apiServerRole }) > 0:
		c.findings.Add(kopsFailsOnAPIServerFilter, c.filter.field(),
			"`kops update cluster` will fail with \"unable to find task\": "+c.filter.flag()+" selects an API server group but no control-plane group.",
			"Select the control-plane groups too, as with --instance-group-roles control-plane,apiserver.")
	default:
		return false
	}
	return true
}

func (c *cluster) reportLosses(outcome *pb.KopsUpdateOutcome, selectedControlPlane int) {
	if names := outcome.GetScaledDownDeployments(); len(names) > 0 {
		c.findings.Add(kopsScalesDown, c.filter.field(),
			fmt.Sprintf("kOps %s will cut %s from 2 replicas to 1: with %s it counts %d of the cluster's %d control-plane groups.",
				c.kops, strings.Join(names, ", "), c.filter.flag(), selectedControlPlane, c.count(isControlPlane)),
			"Upgrade to kOps 1.34.3, or 1.35.1 or later. Until then drop the filter, or also select two control-plane groups. "+
				"An unfiltered `kops update cluster --yes` repairs the damage.")
	}
	if names := outcome.GetDroppedAutoscalerGroups(); len(names) > 0 {
		c.findings.Add(kopsDropsAutoscalerGroups, c.filter.field(),
			"Cluster Autoscaler will stop scaling "+quote.List(names)+": with "+c.filter.flag()+", kOps tells it only of the selected groups.",
			"Drop the filter, or follow soon with an unfiltered `kops update cluster --yes`. No kOps release fixes this.")
	}
	if names := outcome.GetDeletedNodePools(); len(names) > 0 {
		c.findings.Add(kopsDeletesNodePools, c.filter.field(),
			"kOps "+c.kops.String()+" will prune the Karpenter NodePools of "+quote.List(names)+", which "+c.filter.flag()+" leaves out, and Karpenter removes the nodes of a deleted NodePool.",
			"Drop the filter, or add these groups to --instance-group. In place of `kops reconcile cluster`, run `kops update cluster --yes` and then "+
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
		remedy += " Upgrading to kOps 1.28.0 or later also cures it."
	}
	c.findings.Add(secondReplicaPending, only.field("maxSize"),
		"One replica of each controller will stay Pending: the two must run on different workers, and the cluster has room for only one, in group "+quote.Value(only.name)+".",
		remedy)
}

func maxSize(g group) int32 {
	if g.spec.MaxSize == nil {
		return defaultNodeMaxSize
	}
	return g.spec.GetMaxSize()
}
