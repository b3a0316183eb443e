package eks

// What each release of hashicorp/aws does differently. "Observed" is against a stand-in for EKS.

import "github.com/plumbline-k8s/plumbline/internal/release"

var (
	supportsAutoMode = release.Kubernetes.Feature("can run in Auto Mode", "read", release.From("1.29.0"))

	knowsAutoMode      = release.AWSProvider.Feature("has the Auto Mode settings", "read", release.From("5.79.0"))
	replacesToAddBlock = release.AWSProvider.Defect(
		"replaces a cluster that reports no compute_config to give it a node role", "observed", release.Before("5.81.0"))
	replacesToAddRole = release.AWSProvider.Defect(
		"replaces a cluster to give its compute_config a first node role",
		"observed at 5.91.0 and not at 5.100.0; the exact end is unconfirmed", release.Before("5.92.0"))
	replacesToDropRole = release.AWSProvider.Defect("replaces a cluster to drop its node role", "observed", release.Before("6.13.0"))
	omitsRemovedBlocks = release.AWSProvider.Defect(
		"leaves a removed compute_config or storage_config out of its request, where later releases take it from state",
		"observed", release.Before("6.15.0"))
)

// moduleFixes are the releases of terraform-aws-modules/eks that stopped it from causing an update that changes nothing (read).
const moduleFixes = "20.31.6 and 21.3.2"
