package replicas

import "github.com/plumbline-k8s/plumbline/internal/rule"

// Rules are the rules of this domain.
var Rules = rule.NewSet("replicas")

const (
	scaleDownReport = "https://github.com/kubernetes/kops/issues/17739"
	upgradeGuide    = "https://kops.sigs.k8s.io/tutorial/upgrading-kubernetes/"
)

var (
	roleInvalid = Rules.Error("role-invalid",
		"A group's role is not one that kOps accepts in a manifest.",
		"A manifest needs exactly ControlPlane, APIServer, Node or Bastion, or Master in v1alpha2 (observed). "+
			"A readable misspelling still counts as the role that was meant.", kopsSource)
	controlPlaneSize = Rules.Error("control-plane-size",
		"A control-plane group is larger than one machine.",
		limitsControlPlaneSize.Describe()+` It says that the group "must have minSize set to 1", or "must have maxSize set to 1". `+
			"High availability takes several groups, not a bigger one.", kopsSource)
	groupNotInEtcd = Rules.Error("group-not-in-etcd",
		"A control-plane group has no etcd member.",
		"kOps refuses a cluster unless every control-plane group has a member in each etcd cluster (observed).", kopsSource)
	etcdEven = Rules.Error("etcd-even",
		"The etcd members are in an even number of groups.",
		"kOps refuses 2, 4 or 6 members in any etcd cluster (observed): "+
			"an even number tolerates no more failures than the odd number below it.", kopsSource)
	noControlPlane = Rules.Error("no-control-plane",
		"No group is a control-plane group.",
		"kOps refuses such a cluster (observed). "+
			"More likely the caller filtered the list before asking, which is the very mistake that halves the controllers.", scaleDownReport)
	groupsMissing = Rules.Warning("groups-missing",
		"A filter was judged on only some of the cluster's groups.",
		"Control-plane groups can be inferred from the etcd members, but absent node groups cannot, "+
			"and neither can the harm that the filter does to them.")
	groupsInferred = Rules.Info("groups-inferred",
		"Control-plane groups were inferred from the etcd members.",
		"A group that an etcd member names, but that was not given, counts as a control-plane group.")
	filterRolesIgnored = Rules.Warning("filter-roles-ignored",
		"The filter has both names and roles.",
		"With --instance-group, kOps ignores --instance-group-roles (observed).", kopsSource)
	filterUnknownGroup = Rules.Warning("filter-unknown-group",
		"The filter names a group that the cluster does not have.",
		"kOps skips the name without a word (observed). Letter case counts, and spaces round a comma are part of the name (read).", kopsSource)
	filterUnknownRole = Rules.Warning("filter-unknown-role",
		"The filter names a role that does not exist.",
		"kOps skips the role without a word (observed). A real role that no group has is fine.", kopsSource)
	filterSelectsNothing = Rules.Warning("filter-selects-nothing",
		"The filter selects no group.",
		"kOps then updates no group, but still rewrites the addons, as if the cluster had no groups (observed).", kopsSource)
	kopsLacksFilter = Rules.Error("kops-lacks-filter",
		"This kOps release cannot filter an update.",
		hasFilterFlags.Describe()+` An older one should say "unknown flag: --instance-group" (unconfirmed).`+
			" The flags of `kops rolling-update cluster` write no addons: don't pass those.", upgradeGuide)
	kopsFailsOnAPIServerFilter = Rules.Error("kops-fails-on-apiserver-filter",
		"kOps fails on a filter that selects API servers without the control plane.",
		`The update stops with "unable to find task" (observed). `+
			`The cause is in kOps' AWS firewall model (read), so other clouds are spared.`, kopsSource)
	kopsScalesDown = Rules.Error("kops-scales-down",
		"A filtered update halves the cluster's controllers.",
		"Their Deployments are scaled down: the update writes one replica where there were two. "+countsOnlySelectedGroups.Describe(),
		scaleDownReport, "https://github.com/kubernetes/kops/pull/17740")
	kopsDropsAutoscalerGroups = Rules.Warning("kops-drops-autoscaler-groups",
		"A filtered update takes node groups away from Cluster Autoscaler.",
		"With a filter, kOps passes Cluster Autoscaler only the selected groups (observed); no release fixes it. "+
			"`kops reconcile cluster --yes` does the same for as long as the control plane rolls, and its preview shows none of it (read).",
		kopsSource, upgradeGuide)
	kopsDeletesNodePools = Rules.Error("kops-deletes-node-pools",
		"A filtered update deletes Karpenter NodePools.",
		prunesNodePools.Describe()+
			" Karpenter removes a deleted NodePool's nodes (read; unconfirmed on a live cluster). "+
			"`kops reconcile cluster --yes` starts with such a filter.", kopsSource, upgradeGuide)
	secondReplicaPending = Rules.Warning("second-replica-pending",
		"Two replicas must share a single worker.",
		"With useServiceAccountExternalPermissions the controllers run on workers, one replica to a node. "+
			alwaysRunsTwoOnWorkers.Describe(),
		"https://github.com/kubernetes/kops/issues/15335", "https://github.com/kubernetes/kops/pull/15868")
	nthRolloutStalls = Rules.Info("nth-rollout-stalls",
		"Node Termination Handler cannot roll on a single control-plane node.",
		"In Queue Processor mode it holds host ports and has no update strategy, so the new pod waits for the old one's ports (read).",
		"https://github.com/kubernetes/kops/issues/16870")
	filterWouldScaleDown = Rules.Info("filter-would-scale-down",
		"No filter is given, but this kOps release would halve the controllers under one.",
		countsOnlySelectedGroups.Describe(), scaleDownReport)
	kopsVersionUnknown = Rules.Info("kops-version-unknown",
		"No kOps release was named, and older ones would scale controllers down.",
		"Without a release Plumbline answers for the newest verified one. "+countsOnlySelectedGroups.Describe(), scaleDownReport)
)
