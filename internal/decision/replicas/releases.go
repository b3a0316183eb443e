package replicas

// The behaviours of kOps that this decision asks about. internal/release/tools has them.

import "github.com/plumbline-k8s/plumbline/internal/release"

const kopsSource = "https://github.com/kubernetes/kops/tree/v1.36.2/upup/pkg/fi/cloudup"

var (
	limitsControlPlaneSize   = release.Kops.Behaviour("limits-control-plane-size")
	hasFilterFlags           = release.Kops.Behaviour("has-filter-flags")
	countsOnlySelectedGroups = release.Kops.Behaviour("counts-only-selected-groups")
	alwaysRunsTwoOnWorkers   = release.Kops.Behaviour("always-runs-two-on-workers")
	prunesNodePools          = release.Kops.Behaviour("prunes-node-pools")
)
