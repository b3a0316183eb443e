package disruption

import "github.com/plumbline-k8s/plumbline/internal/rule"

const (
	awsProviderSource    = "https://github.com/hashicorp/terraform-provider-aws/tree/main/internal/service/eks"
	googleProviderSource = "https://github.com/hashicorp/terraform-provider-google/tree/main/google/services/container"
	eksUpgrades          = "https://docs.aws.amazon.com/eks/latest/userguide/update-cluster.html"
	eksNodeUpdates       = "https://docs.aws.amazon.com/eks/latest/userguide/update-managed-node-group.html"
	gkeChanges           = "https://cloud.google.com/kubernetes-engine/docs/concepts/managing-clusters"
	gkeVersions          = "https://cloud.google.com/kubernetes-engine/versioning"
	terraformLifecycle   = "https://developer.hashicorp.com/terraform/language/meta-arguments/lifecycle"
)

// platformRules are the rules of one platform. One that the platform can't break is nil.
type platformRules struct {
	clusterDeleted, clusterReplaced, changeRefused, poolDeleted, poolReplaced, nodesRolled *rule.Rule
}

const whyDeleted = "Terraform destroys a resource whose block is gone, whose count is 0, or whose address has " +
	"changed without a moved block (observed). One that a removed block only forgets is left running."

var eksRules = platformRules{
	clusterDeleted: rule.Declare(rule.Rule{
		ID:          "eks/cluster-deleted",
		Severity:    rule.Error,
		Summary:     "The change destroys an EKS cluster.",
		Explanation: whyDeleted + " The cluster's node groups get no finding of their own.",
		Symptoms:    []string{"aws_eks_cluster ... will be destroyed"},
		Sources:     []string{terraformLifecycle},
	}),
	clusterReplaced: rule.Declare(rule.Rule{
		ID:       "eks/cluster-replaced",
		Severity: rule.Error,
		Summary:  "The change destroys and re-creates an EKS cluster.",
		Explanation: "The provider makes a new cluster for a change to attributes such as name, role_arn and the " +
			"service range (observed). The cluster's node groups get no finding of their own.",
		Symptoms: []string{"aws_eks_cluster ... must be replaced", "Terraform wants to recreate the cluster"},
		Sources:  []string{awsProviderSource},
	}),
	changeRefused: rule.Declare(rule.Rule{
		ID:       "eks/change-refused",
		Severity: rule.Error,
		Summary:  "EKS or Terraform will refuse the change.",
		Explanation: "EKS upgrades a cluster one minor version at a time, takes no node group that is newer than its " +
			"cluster, and has no Amazon Linux 2 image past 1.32. It deletes no protected cluster, and a replacement " +
			"that is made first can't have the old name (all read). Terraform stops at prevent_destroy.",
		Symptoms: []string{
			"ResourceInUseException: NodeGroup already exists with name ... and cluster name",
			"ResourceInUseException: Cluster already exists with name",
			"Unsupported Kubernetes minor version update from ... to",
		},
		Sources: []string{eksUpgrades, eksNodeUpdates, terraformLifecycle},
	}),
	poolDeleted: rule.Declare(rule.Rule{
		ID:          "eks/pool-deleted",
		Severity:    rule.Warning,
		Summary:     "The change destroys a node group of an EKS cluster that stays.",
		Explanation: whyDeleted,
		Symptoms:    []string{"aws_eks_node_group ... will be destroyed"},
		Sources:     []string{terraformLifecycle},
	}),
	poolReplaced: rule.Declare(rule.Rule{
		ID:       "eks/pool-replaced",
		Severity: rule.Warning,
		Summary:  "The change destroys and re-creates an EKS node group.",
		Explanation: "The provider makes a new group for a change to attributes such as instance_types, ami_type and " +
			"subnet_ids (observed). Without create_before_destroy, the old group goes first.",
		Symptoms: []string{"aws_eks_node_group ... must be replaced"},
		Sources:  []string{awsProviderSource},
	}),
	nodesRolled: rule.Declare(rule.Rule{
		ID:       "eks/nodes-rolled",
		Severity: rule.Warning,
		Summary:  "The change re-creates the nodes of an EKS node group, a few at a time.",
		Explanation: "EKS rolls a group for a new Kubernetes version, image or version of its launch template (read). " +
			"A template gets a new version for almost any change, even to the tags that it gives to instances.",
		Sources: []string{eksNodeUpdates},
	}),
}

var gkeRules = platformRules{
	clusterDeleted: rule.Declare(rule.Rule{
		ID:          "gke/cluster-deleted",
		Severity:    rule.Error,
		Summary:     "The change destroys a GKE cluster.",
		Explanation: whyDeleted + " The cluster's pools get no finding of their own.",
		Symptoms:    []string{"google_container_cluster ... will be destroyed"},
		Sources:     []string{terraformLifecycle},
	}),
	clusterReplaced: rule.Declare(rule.Rule{
		ID:       "gke/cluster-replaced",
		Severity: rule.Error,
		Summary:  "The change destroys and re-creates a GKE cluster.",
		Explanation: "The provider makes a new cluster for a change to attributes such as its network, its " +
			"description and initial_node_count, and for any change that would replace a pool which is written " +
			"inside it (observed). The cluster's pools get no finding of their own.",
		Symptoms: []string{"google_container_cluster ... must be replaced"},
		Sources:  []string{googleProviderSource},
	}),
	changeRefused: rule.Declare(rule.Rule{
		ID:       "gke/change-refused",
		Severity: rule.Error,
		Summary:  "GKE, its provider or Terraform will refuse the change.",
		Explanation: "GKE upgrades a control plane one minor version at a time, and takes no pool that is newer. " +
			"The provider deletes no protected cluster, and a replacement that is made first can't have the old " +
			"name (all read). Terraform stops at prevent_destroy.",
		Symptoms: []string{"Cannot destroy cluster because deletion_protection is set to true"},
		Sources:  []string{gkeVersions, googleProviderSource, terraformLifecycle},
	}),
	poolDeleted: rule.Declare(rule.Rule{
		ID:          "gke/pool-deleted",
		Severity:    rule.Warning,
		Summary:     "The change destroys a node pool of a GKE cluster that stays.",
		Explanation: whyDeleted,
		Symptoms:    []string{"google_container_node_pool ... will be destroyed"},
		Sources:     []string{terraformLifecycle},
	}),
	poolReplaced: rule.Declare(rule.Rule{
		ID:       "gke/pool-replaced",
		Severity: rule.Warning,
		Summary:  "The change destroys and re-creates a GKE node pool.",
		Explanation: "The provider makes a new pool for a change to attributes such as its service account, scopes " +
			"and metadata, and older releases do so for more (observed). Without create_before_destroy, the old " +
			"pool goes first.",
		Symptoms: []string{"google_container_node_pool ... must be replaced"},
		Sources:  []string{googleProviderSource},
	}),
	nodesRolled: rule.Declare(rule.Rule{
		ID:       "gke/nodes-rolled",
		Severity: rule.Warning,
		Summary:  "The change re-creates GKE nodes, a few at a time.",
		Explanation: "A plan shows these changes as updates in place, but GKE makes new nodes for a new version, " +
			"machine type, disk or image, for the VMs' billing labels, and for some settings of the whole " +
			"cluster (read).",
		Sources: []string{gkeChanges},
	}),
}

var mayDisrupt = rule.Declare(rule.Rule{
	ID:       "terraform/may-disrupt",
	Severity: rule.Warning,
	Summary:  "The files can't show whether a change replaces something, rolls nodes or is refused.",
	Explanation: "A value that decides it is not known until apply, or is written for the first time where no state " +
		"says what it was, or is unknown and made in another way than in the base. Or a module that holds a cluster gets " +
		"code that is not among the files, or the cloud's answer depends on what only the cloud knows.",
})

// ReplacesCluster reports whether a finding says that a whole cluster is replaced, or may be.
func ReplacesCluster(f *rule.Finding) bool {
	return f.Harm != nil && f.Harm.Effect == replace && !f.Harm.IsPool
}
