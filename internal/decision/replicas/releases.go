package replicas

// What each kOps release does with groups and filters, by design or by defect.

import "github.com/plumbline-k8s/plumbline/internal/release"

const kopsSource = "https://github.com/kubernetes/kops/tree/v1.36.2/upup/pkg/fi/cloudup"

var (
	limitsControlPlaneSize = release.Kops.Feature(
		"refuses a control-plane group whose minSize or maxSize is above 1", "observed; the first release is read", release.From("1.25.4"))
	hasFilterFlags = release.Kops.Feature(
		"has --instance-group and --instance-group-roles on `kops update cluster`", "read", release.From("1.31.0"))
	countsOnlySelectedGroups = release.Kops.Defect(
		"judges high availability from the selected groups alone", "observed; that the 1.31 to 1.33 branches have no backport is read",
		release.Between("1.31.0", "1.34.3"), release.Between("1.35.0", "1.35.1"))
	alwaysRunsTwoOnWorkers = release.Kops.Defect(
		"runs two replicas on workers even under a single control-plane group", "read", release.Between("1.23.0", "1.28.0"))
	prunesNodePools = release.Kops.Defect(
		"writes Karpenter NodePools only for the selected groups, into an addon that prunes the rest", "observed", release.From("1.36.0"))
)
