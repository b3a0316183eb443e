package kubelet

// What each release of hashicorp/google and of the GKE module does differently. "Observed" is against a stand-in for GKE.

import "github.com/plumbline-k8s/plumbline/internal/release"

var provider, module = release.GoogleProvider, release.GKEModule

// The provider's defects.
var (
	plansRemovalForEver = provider.Defect("plans on every run to remove what GKE returns where no block is written",
		"observed; the fix in 5.x is read", release.Before("5.44.2"), release.Between("6.0.0", "6.7.0"))
	requiresCPUManagerPolicy = provider.Defect(`requires cpu_manager_policy in every block, where "" will do`,
		"observed", release.Before("6.4.0"))
	skipsDefaultPool = provider.Defect("does not send a change to an existing cluster's node_config.kubelet_config, except the port",
		"observed; the release of the fix is read", release.Before("6.5.0"))
	sendsUnstatedQuotaAsFalse = provider.Defect("sends cpuCfsQuota: false on every write of a block without cpu_cfs_quota",
		"observed", release.Before("7.6.0"))
	dropsFalseQuota             = provider.Defect("leaves cpu_cfs_quota = false out of an update", "observed", release.From("7.6.0"))
	dropsClosedPortFromDefaults = provider.Defect(`creates a cluster without the port's "FALSE" in node_config_defaults`,
		"observed in 6.x; read for 5.x", release.Between("5.44.1", "6.0.0"), release.Between("6.4.0", "6.18.0"))
)

// The settings that older releases lack.
var (
	providerHasPidsLimit     = provider.Feature("has pod_pids_limit", "read", release.From("4.55.0"))
	providerHasPort          = provider.Feature("has the read-only port", "read", release.Between("5.44.0", "6.0.0"), release.From("6.2.0"))
	providerHasLogRotation   = provider.Feature("has log rotation, image collection and unsafe sysctls", "read", release.From("6.21.0"))
	providerHasOOMKill       = provider.Feature("has single_process_oom_kill", "read", release.From("6.48.0"))
	providerHasEviction      = provider.Feature("has eviction and parallel image pulls", "read", release.From("6.49.0"))
	providerHasManagers      = provider.Feature("has memory_manager and topology_manager", "read", release.From("7.2.0"))
	providerHasCrashLoop     = provider.Feature("has crash_loop_back_off", "read", release.From("7.35.0"))
	providerHasShutdownGrace = provider.Feature("has the shutdown periods, and leaves a 0 out of an update", "read", release.From("7.39.0"))

	moduleHasPidsLimit      = module.Feature("has pod_pids_limit", "read", release.From("31.1.0"))
	moduleHasPort           = module.Feature("has the read-only port", "read", release.From("34.0.0"))
	moduleHasAutoConfigPort = module.Feature("has the read-only port in node_pool_auto_config", "read", release.From("36.0.0"))
	moduleHasLogRotation    = module.Feature("has log rotation, image collection and unsafe sysctls", "read", release.From("37.0.0"))
)

// The last release of the provider that makes a plan of each shape.
var (
	lastWithoutPort        = release.MustParse("5.43.1")
	lastToRemoveBlock      = release.MustParse("6.6.0")
	lastWithoutLogRotation = release.MustParse("6.20.0")
	lastWithoutOOMKill     = release.MustParse("6.47.0")
	lastWithoutManagers    = release.MustParse("7.1.1")
	lastToNullQuota        = release.MustParse("7.5.0")
)

// The releases of the GKE module that are judged by their inputs in Terraform source.
var (
	ModuleIsKnown          = module.Feature("is judged by its inputs", "read", release.Between("32.0.0", "44.2.1"))
	AutopilotModuleIsKnown = moduleHasAutoConfigPort

	// ModuleHolds has the constraints that older releases put on the provider.
	ModuleHolds = []struct {
		Releases   *release.Behaviour
		Constraint string
	}{
		{module.Feature("holds hashicorp/google below 6.0.0", "read", release.Before("33.0.0")), "< 6.0.0"},
		{module.Feature("holds hashicorp/google below 7.0.0", "read", release.Before("38.1.0")), "< 7.0.0"},
	}

	// ModuleReleases are those at which what it makes of its inputs changes.
	ModuleReleases = release.MustParseAll("32.0.0", "33.0.0", "34.0.0", "36.0.0", "37.0.0", "38.1.0")
	// LastOfMajors are of hashicorp/google.
	LastOfMajors = release.MustParseAll("4.85.0", "5.45.2", "6.50.0")
)
