package replicas

import "github.com/plumbline-k8s/plumbline/internal/rule"

const (
	scaleDownReport = "https://github.com/kubernetes/kops/issues/17739"
	upgradeGuide    = "https://kops.sigs.k8s.io/tutorial/upgrading-kubernetes/"
)

var (
	roleInvalid = rule.Declare(rule.Rule{
		ID:       "replicas/role-invalid",
		Severity: rule.Error,
		Summary:  "A group's role is not one that kOps accepts in a manifest.",
		Explanation: "A manifest needs exactly ControlPlane, APIServer, Node or Bastion, " +
			"or Master in v1alpha2 (observed). " +
			"A readable misspelling still counts as the role that was meant.",
		Sources: []string{kopsSource},
	})
	controlPlaneSize = rule.Declare(rule.Rule{
		ID:       "replicas/control-plane-size",
		Severity: rule.Error,
		Summary:  "A control-plane group is larger than one machine.",
		Explanation: limitsControlPlaneSize.Describe() + ` It says that the group "must have minSize set to 1", ` +
			`or "must have maxSize set to 1". ` +
			"High availability takes several groups, not a bigger one.",
		Symptoms: []string{"must have maxSize set to 1", "must have minSize set to 1"},
		Sources:  []string{kopsSource},
	})
	groupNotInEtcd = rule.Declare(rule.Rule{
		ID:       "replicas/group-not-in-etcd",
		Severity: rule.Error,
		Summary:  "A control-plane group has no etcd member.",
		Explanation: "kOps refuses a cluster unless every control-plane group has a member in each etcd cluster " +
			"(observed).",
		Symptoms: []string{"must have a member in etcd cluster"},
		Sources:  []string{kopsSource},
	})
	etcdEven = rule.Declare(rule.Rule{
		ID:       "replicas/etcd-even",
		Severity: rule.Error,
		Summary:  "The etcd members are in an even number of groups.",
		Explanation: "kOps refuses 2, 4 or 6 members in any etcd cluster (observed): " +
			"an even number tolerates no more failures than the odd number below it.",
		Symptoms: []string{"Should be an odd number"},
		Sources:  []string{kopsSource},
	})
	noControlPlane = rule.Declare(rule.Rule{
		ID:       "replicas/no-control-plane",
		Severity: rule.Error,
		Summary:  "No group is a control-plane group.",
		Explanation: "kOps refuses such a cluster (observed). " +
			"More likely the caller filtered the list before asking, " +
			"which is the very mistake that halves the controllers.",
		Symptoms: []string{"must configure at least one ControlPlane InstanceGroup"},
		Sources:  []string{scaleDownReport},
	})
	groupsMissing = rule.Declare(rule.Rule{
		ID:       "replicas/groups-missing",
		Severity: rule.Warning,
		Summary:  "A filter was judged on only some of the cluster's groups.",
		Explanation: "Control-plane groups can be inferred from the etcd members, but absent node groups cannot, " +
			"and neither can the harm that the filter does to them.",
	})
	groupsInferred = rule.Declare(rule.Rule{
		ID:          "replicas/groups-inferred",
		Severity:    rule.Info,
		Summary:     "Control-plane groups were inferred from the etcd members.",
		Explanation: "A group that an etcd member names, but that was not given, counts as a control-plane group.",
	})
	filterRolesIgnored = rule.Declare(rule.Rule{
		ID:          "replicas/filter-roles-ignored",
		Severity:    rule.Warning,
		Summary:     "The filter has both names and roles.",
		Explanation: "With --instance-group, kOps ignores --instance-group-roles (observed).",
		Sources:     []string{kopsSource},
	})
	filterUnknownGroup = rule.Declare(rule.Rule{
		ID:       "replicas/filter-unknown-group",
		Severity: rule.Warning,
		Summary:  "The filter names a group that the cluster does not have.",
		Explanation: "kOps skips the name without a word (observed). " +
			"Letter case counts, and spaces round a comma are part of the name (read).",
		Sources: []string{kopsSource},
	})
	filterUnknownRole = rule.Declare(rule.Rule{
		ID:          "replicas/filter-unknown-role",
		Severity:    rule.Warning,
		Summary:     "The filter names a role that does not exist.",
		Explanation: "kOps skips the role without a word (observed). A real role that no group has is fine.",
		Sources:     []string{kopsSource},
	})
	filterSelectsNothing = rule.Declare(rule.Rule{
		ID:       "replicas/filter-selects-nothing",
		Severity: rule.Warning,
		Summary:  "The filter selects no group.",
		Explanation: "kOps then updates no group, but still rewrites the addons, " +
			"as if the cluster had no groups (observed).",
		Sources: []string{kopsSource},
	})
	kopsLacksFilter = rule.Declare(rule.Rule{
		ID:       "replicas/kops-lacks-filter",
		Severity: rule.Error,
		Summary:  "This kOps release cannot filter an update.",
		Explanation: hasFilterFlags.Describe() + ` An older one should say "unknown flag: ` +
			`--instance-group" (unconfirmed).` +
			" The flags of `kops rolling-update cluster` write no addons: don't pass those.",
		Symptoms: []string{"unknown flag: --instance-group"},
		Sources:  []string{upgradeGuide},
	})
	kopsFailsOnAPIServerFilter = rule.Declare(rule.Rule{
		ID:       "replicas/kops-fails-on-apiserver-filter",
		Severity: rule.Error,
		Summary:  "kOps fails on a filter that selects API servers without the control plane.",
		Explanation: `The update stops with "unable to find task" (observed). ` +
			`The cause is in kOps' AWS firewall model (read), so other clouds are spared.`,
		Symptoms: []string{"unable to find task"},
		Sources:  []string{kopsSource},
	})
	kopsScalesDown = rule.Declare(rule.Rule{
		ID:       "replicas/kops-scales-down",
		Severity: rule.Error,
		Summary:  "A filtered update halves the cluster's controllers.",
		Explanation: "Their Deployments are scaled down: " +
			"the update writes one replica where there were two. " + countsOnlySelectedGroups.Describe(),
		Symptoms: []string{"replicas: 2 ... replicas: 1", "controllers scale down from two replicas to one"},
		Sources:  []string{scaleDownReport, "https://github.com/kubernetes/kops/pull/17740"},
	})
	kopsDropsAutoscalerGroups = rule.Declare(rule.Rule{
		ID:       "replicas/kops-drops-autoscaler-groups",
		Severity: rule.Warning,
		Summary:  "A filtered update takes node groups away from Cluster Autoscaler.",
		Explanation: "With a filter, kOps passes Cluster Autoscaler only the selected groups (observed); " +
			"no release fixes it. " +
			"`kops reconcile cluster --yes` does the same for as long as the control plane rolls, " +
			"and its preview shows none of it (read).",
		Symptoms: []string{"Cluster Autoscaler does not scale up"},
		Sources:  []string{kopsSource, upgradeGuide},
	})
	kopsDeletesNodePools = rule.Declare(rule.Rule{
		ID:       "replicas/kops-deletes-node-pools",
		Severity: rule.Error,
		Summary:  "A filtered update deletes Karpenter NodePools.",
		Explanation: prunesNodePools.Describe() +
			" Karpenter removes a deleted NodePool's nodes (read; unconfirmed on a live cluster). " +
			"`kops reconcile cluster --yes` starts with such a filter, so upgrade Kubernetes in these steps. " +
			upgradeWithoutFilter("").String() +
			" kOps keeps the nodes at the control plane's version only if your kubeconfig has a working context " +
			"named after the cluster. " +
			"These steps were read in kOps' source, and are unconfirmed on a live cluster.",
		Symptoms: []string{"Karpenter NodePools are gone"},
		Sources:  []string{kopsSource, upgradeGuide},
	})
	secondReplicaPending = rule.Declare(rule.Rule{
		ID:       "replicas/second-replica-pending",
		Severity: rule.Warning,
		Summary:  "Two replicas must share a single worker.",
		Explanation: "With useServiceAccountExternalPermissions the controllers run on workers, " +
			"one replica to a node. " +
			alwaysRunsTwoOnWorkers.Describe(),
		Symptoms: []string{
			"didn't match pod topology spread constraints",
			"didn't match pod anti-affinity rules",
			"a controller pod is stuck Pending",
		},
		Sources: []string{"https://github.com/kubernetes/kops/issues/15335",
			"https://github.com/kubernetes/kops/pull/15868"},
	})
	nthRolloutStalls = rule.Declare(rule.Rule{
		ID:       "replicas/nth-rollout-stalls",
		Severity: rule.Info,
		Summary:  "Node Termination Handler cannot roll on a single control-plane node.",
		Explanation: "In Queue Processor mode it holds host ports and has no update strategy, " +
			"so the new pod waits for the old one's ports (read).",
		Symptoms: []string{
			"didn't have free ports for the requested pod ports",
			"aws-node-termination-handler ... is pending",
			"its pod is stuck Pending",
		},
		Sources: []string{"https://github.com/kubernetes/kops/issues/16870"},
	})
	filterWouldScaleDown = rule.Declare(rule.Rule{
		ID:          "replicas/filter-would-scale-down",
		Severity:    rule.Info,
		Summary:     "No filter is given, but this kOps release would halve the controllers under one.",
		Explanation: countsOnlySelectedGroups.Describe(),
		Sources:     []string{scaleDownReport},
	})
	kopsVersionUnknown = rule.Declare(rule.Rule{
		ID:       "replicas/kops-version-unknown",
		Severity: rule.Info,
		Summary:  "No kOps release was named, and older ones would scale controllers down.",
		Explanation: "Without a release Plumbline answers for the newest verified one. " +
			countsOnlySelectedGroups.Describe(),
		Sources: []string{scaleDownReport},
	})
)
