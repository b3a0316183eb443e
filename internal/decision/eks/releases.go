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

// The releases of terraform-aws-modules/eks whose inputs are known, and what each makes of them.
var (
	ModuleLacksAutoMode = release.EKSModule.Feature("is judged by its inputs, and writes no compute_config", "observed",
		release.Between("20.0.0", "20.30.2"))
	ModuleHasLongNames = release.EKSModule.Feature("is judged by its inputs, such as cluster_compute_config", "observed",
		release.Between("20.31.6", "20.37.3"))
	// ModuleHasShortNames also always writes and ignores bootstrap_self_managed_addons, and prefers its own node role.
	ModuleHasShortNames = release.EKSModule.Feature("is judged by its inputs, such as compute_config", "observed",
		release.Between("21.0.1", "21.19.1"))
	ModuleWritesAllFlags  = release.EKSModule.Feature("writes all three flags with compute_config", "observed", release.From("21.3.0"))
	ModuleWritesOffBlocks = release.EKSModule.Defect("writes the three flags false if compute_config is null", "observed",
		release.Between("21.3.0", "21.3.2"))
	ModuleHoldsProvider = release.EKSModule.Feature("holds hashicorp/aws below 6.0.0, in 20.x", "read", release.From("20.37.1"))

	// ModuleReleases are those at the ends of the ranges.
	ModuleReleases = release.MustParseAll("20.30.1", "20.31.6", "20.37.2", "21.0.1", "21.2.0", "21.3.2")
	// LastOfMajors are of hashicorp/aws.
	LastOfMajors = release.MustParseAll("4.67.0", "5.100.0")
)

// HeldProvider is the constraint of ModuleHoldsProvider.
const HeldProvider = "< 6.0.0"
