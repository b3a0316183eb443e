package disruption

import "github.com/plumbline-k8s/plumbline/internal/rule"

const (
	gardenerSource   = "https://github.com/gardener/gardener/blob/master/"
	shootUpdates     = gardenerSource + "docs/usage/shoot-operations/shoot_updates.md"
	shootValidation  = gardenerSource + "pkg/api/core/validation/shoot.go"
	shootAdmission   = gardenerSource + "docs/concepts/apiserver-admission-plugins.md"
	workerReconciler = gardenerSource + "extensions/pkg/controller/worker/genericactuator/actuator_reconcile.go"

	kopsSource     = "https://github.com/kubernetes/kops/blob/master/"
	kopsUpdates    = kopsSource + "docs/operations/updates_and_upgrades.md"
	kopsValidation = kopsSource + "pkg/apis/kops/validation/cluster.go"
	kopsApply      = kopsSource + "upup/pkg/fi/cloudup/apply_cluster.go"
	kopsNodeConfig = kopsSource + "pkg/apis/nodeup/config.go"
)

var gardenerRules = platformRules{
	clusterDeleted: rule.Declare(rule.Rule{
		ID:       "gardener/cluster-deleted",
		Severity: rule.Error,
		Summary:  "The change removes the manifest of a Shoot.",
		Explanation: "GitOps tools prune an object whose manifest is gone, or has another name or namespace. " +
			"Gardener asks for an annotation before it deletes a Shoot (read), but people set that by hand, so a " +
			"manifest without it proves nothing. The Shoot's pools get no finding of their own.",
		Symptoms: []string{`must have a "confirmation.gardener.cloud/deletion" annotation to delete`},
		Sources:  []string{shootAdmission},
	}),
	changeRefused: rule.Declare(rule.Rule{
		ID:       "gardener/change-refused",
		Severity: rule.Error,
		Summary:  "Gardener will refuse the change to a Shoot.",
		Explanation: "A Shoot's region, provider and networks are fixed. Its version never falls and skips no minor, " +
			"and a pool's is at most three minors behind it and never ahead. A pool that is updated in place keeps " +
			"its machine type, image name and volume (all read). Gardener fills in much that a manifest leaves " +
			"out, so a value that only one side writes is not refused, updateStrategy apart.",
		Symptoms: []string{
			"kubernetes version upgrade cannot skip a minor version",
			"kubernetes version downgrade is not supported",
			"Shoot ... is invalid: ... field is immutable",
		},
		Sources: []string{shootValidation},
	}),
	poolDeleted: rule.Declare(rule.Rule{
		ID:       "gardener/pool-deleted",
		Severity: rule.Warning,
		Summary:  "The change deletes a worker pool of a Shoot that stays.",
		Explanation: "Gardener knows a pool by its name, so a renamed pool is deleted too. It makes the new pool " +
			"before it deletes the old one (read).",
		Symptoms: []string{"all nodes of a worker pool were replaced after it was renamed"},
		Sources:  []string{workerReconciler},
	}),
	nodesRolled: rule.Declare(rule.Rule{
		ID:       "gardener/nodes-rolled",
		Severity: rule.Warning,
		Summary:  "The change re-creates or drains the nodes of a Shoot's worker pool, a few at a time.",
		Explanation: "A pool rolls when its hash changes, which holds the minor version of Kubernetes, the machine " +
			"type, the image, the volume and three settings of the kubelet (read). With an in-place updateStrategy, " +
			"each node is drained and keeps its machine. A Shoot that is hibernated after the change rolls nothing.",
		Symptoms: []string{"unexpected rolling update of a Shoot's worker pool"},
		Sources:  []string{shootUpdates},
	}),
}

var kopsRules = platformRules{
	changeRefused: rule.Declare(rule.Rule{
		ID:       "kops/change-refused",
		Severity: rule.Error,
		Summary:  "kOps will refuse the change to a Cluster.",
		Explanation: "kOps removes no etcd cluster, and moves no member to another group. On AWS it can't change the " +
			"range of its own VPC, the range or zone of its own subnet, or the encryption of an etcd volume. Each " +
			"release takes only some versions of Kubernetes, which is judged if the release is named (all read). " +
			"It does not refuse a skipped minor or a lower version.",
		Symptoms: []string{
			"EtcdClusters cannot be removed",
			"instanceGroup cannot be changed",
			"This version of kubernetes is not yet supported; upgrading kops is required",
			"This version of Kubernetes is no longer supported; upgrading Kubernetes is required",
		},
		Sources: []string{kopsValidation, kopsApply},
	}),
	nodesRolled: rule.Declare(rule.Rule{
		ID:       "kops/nodes-rolled",
		Severity: rule.Warning,
		Summary:  "The change has the next rolling update of kOps re-create nodes.",
		Explanation: "A node needs an update when its launch template has a newer version. The template holds the " +
			"tags and a hash of the node's whole configuration, so a label, a taint or a patch of Kubernetes is " +
			"enough (read for AWS; unconfirmed on other clouds).",
		Symptoms: []string{"kops rolling-update cluster shows NeedsUpdate"},
		Sources:  []string{kopsUpdates, kopsNodeConfig},
	}),
}

var manifestRemoved = rule.Declare(rule.Rule{
	ID:       "kops/manifest-removed",
	Severity: rule.Info,
	Summary:  "The change removes a kOps manifest, which deletes nothing by itself.",
	Explanation: "kOps keeps each Cluster and InstanceGroup in its state store until `kops delete` removes it. " +
		"A manifest with a new name makes a second object beside the first.",
	Symptoms: []string{"an instance group keeps running after its manifest was deleted"},
	Sources:  []string{kopsUpdates},
})
