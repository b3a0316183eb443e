package replicas

// Findings about what the release would do with the update.

import (
	"fmt"
	"slices"
	"strings"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/quote"
)

const defaultNodeMaxSize = 2

// noteRisks says what a later change would run into.
func (c *cluster) noteRisks(replicas int32) {
	nthRunsOnControlPlane := c.describesCluster && c.addons.GetNodeTerminationHandler() && !c.externalPermissions
	if nthRunsOnControlPlane && c.count(isControlPlane) == 1 {
		c.findings.Add(nthRolloutStalls, "addons.nodeTerminationHandler",
			"A change to Node Termination Handler will not roll out: "+
				"it holds host ports on the only control-plane node, "+
				"so its new pod stays Pending.",
			rule.Say("After such a change, delete the old aws-node-termination-handler pod in kube-system."))
	}
	names := deployments(c.addons)
	if !c.filter.active() && countsOnlySelectedGroups.In(c.kops) && replicas > 1 && len(names) > 0 {
		c.findings.Add(filterWouldScaleDown, versionField,
			"With a filter that selects fewer than two control-plane groups, kOps "+c.kops.String()+
				" would cut "+strings.Join(names, ", ")+
				" from 2 replicas to 1.",
			c.upgradeToCountAllGroups(), c.upgradeCaveat(),
			rule.Say("Do so before you limit `kops update cluster` to some groups."))
	}
}

func (c *cluster) checkUpdate(outcome *pb.KopsUpdateOutcome, replicas int32) {
	if c.lacksFilterFlags() {
		c.findings.Add(kopsLacksFilter, c.filter.field(),
			"`kops update cluster` will fail: kOps "+c.kops.String()+" has no flag to limit it to some groups.",
			dropFilter, rule.Or(c.upgradeToCountAllGroups()), c.upgradeCaveat())
		return
	}
	if c.selectsAPIServersAlone() {
		c.findings.Add(kopsFailsOnAPIServerFilter, c.filter.field(),
			"`kops update cluster` will fail with \"unable to find task\": "+c.filter.flag()+
				" selects an API server group but no control-plane group.",
			c.selectAlso("Select the control-plane groups too:", isControlPlane))
		return
	}
	c.reportLosses(outcome)
	c.checkRoomForSecondReplica(outcome, replicas)
	if !c.named.Named() && replicasFor(c.count(isSelectedControlPlane)) < replicas && len(deployments(c.addons)) > 0 {
		c.findings.Add(kopsVersionUnknown, versionField,
			"No kOps release was named, so "+c.kops.String()+" was assumed. "+
				"With this filter, kOps "+countsOnlySelectedGroups.String()+
				", would cut the cluster's controllers from 2 replicas to 1.",
			rule.Say("Name the release that `kops version` prints: kopsVersion, or --kops-version."))
	}
}

func (c *cluster) reportLosses(outcome *pb.KopsUpdateOutcome) {
	if names := outcome.GetScaledDownDeployments(); len(names) > 0 {
		c.findings.Add(kopsScalesDown, c.filter.field(),
			fmt.Sprintf("kOps %s will cut %s from 2 replicas to 1: "+
				"with %s it counts %d of the cluster's %d control-plane groups.",
				c.kops, strings.Join(names, ", "), c.filter.flag(),
				c.count(isSelectedControlPlane), c.count(isControlPlane)),
			c.upgradeToCountAllGroups(), c.upgradeCaveat(),
			rule.Otherwise(c.selectAlso("Until then select the control plane too, with", isControlPlane)),
			rule.Or(dropFilter),
			rule.Say(c.unfilteredUpdate()+" repairs the damage."),
			c.kubernetesUpgradeWarning())
	}
	if names := outcome.GetDroppedAutoscalerGroups(); len(names) > 0 {
		c.findings.Add(kopsDropsAutoscalerGroups, c.filter.field(),
			"Cluster Autoscaler will stop scaling "+quote.List(names)+
				": with "+c.filter.flag()+", kOps tells it only of the selected groups.",
			rule.Say("Follow soon with "+c.unfilteredUpdate()+"."), rule.Or(dropFilter),
			rule.Say("No kOps release fixes this."), c.kubernetesUpgradeWarning())
	}
	if names := outcome.GetDeletedNodePools(); len(names) > 0 {
		c.reportPrunedNodePools(names)
	}
}

func (c *cluster) reportPrunedNodePools(names []string) {
	isPruned := func(g *group) bool { return inSortedSet(names, g.name) }
	remedy := rule.Remedy{
		c.selectAlso("Select these groups too, with", isPruned),
		rule.Or(dropFilter),
		rule.Say("No kOps release fixes this, and `kops reconcile cluster` starts with such a filter."),
		rule.Say("To upgrade Kubernetes, take these steps instead."),
	}
	c.findings.Add(kopsDeletesNodePools, c.filter.field(),
		"kOps "+c.kops.String()+" will prune the Karpenter NodePools of "+quote.List(names)+
			", which "+c.filter.flag()+" leaves out, and Karpenter removes the nodes of a deleted NodePool.",
		append(remedy, upgradeWithoutFilter(c.name)...)...)
}

func (c *cluster) checkRoomForSecondReplica(outcome *pb.KopsUpdateOutcome, replicas int32) {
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
	remedy := rule.Remedy{
		rule.Say("Run a second worker: set minSize: 2 and maxSize: 2.").Sets(only.field("minSize"), 2).
			Sets(only.field("maxSize"), 2),
	}
	if replicas == 1 {
		remedy = append(remedy, rule.Or(alwaysRunsTwoOnWorkers.UpgradePast(versionField, c.kops)))
	}
	c.findings.Add(secondReplicaPending, only.field("maxSize"),
		"One replica of each controller will stay Pending: the two must run on different workers, "+
			"and the cluster has room for only one, in group "+quote.Value(only.name)+".",
		remedy...)
}

func maxSize(g group) int32 {
	if g.spec.MaxSize == nil {
		return defaultNodeMaxSize
	}
	return g.spec.GetMaxSize()
}
