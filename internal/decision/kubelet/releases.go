package kubelet

// The behaviours that this decision asks about. The files in internal/release/tools define them.

import "github.com/plumbline-k8s/plumbline/internal/release"

var (
	provider = release.GoogleProvider
	module   = release.GKEModule
)

// The provider's defects.
var (
	plansRemovalForEver         = provider.Behaviour("plans-removal-for-ever")
	requiresCPUManagerPolicy    = provider.Behaviour("requires-cpu-manager-policy")
	skipsDefaultPool            = provider.Behaviour("skips-default-pool")
	sendsUnstatedQuotaAsFalse   = provider.Behaviour("sends-unstated-quota-as-false")
	dropsFalseQuota             = provider.Behaviour("drops-false-quota")
	dropsClosedPortFromDefaults = provider.Behaviour("drops-closed-port-from-defaults")
)

// The settings that older releases lack.
var (
	providerHasPidsLimit     = provider.Behaviour("has-pids-limit")
	providerHasPort          = provider.Behaviour("has-port")
	providerHasLogRotation   = provider.Behaviour("has-log-rotation")
	providerHasOOMKill       = provider.Behaviour("has-oom-kill")
	providerHasEviction      = provider.Behaviour("has-eviction")
	providerHasManagers      = provider.Behaviour("has-managers")
	providerHasCrashLoop     = provider.Behaviour("has-crash-loop")
	providerHasShutdownGrace = provider.Behaviour("has-shutdown-grace")

	moduleHasPidsLimit      = module.Behaviour("has-pids-limit")
	moduleHasPort           = module.Behaviour("has-port")
	moduleHasAutoConfigPort = module.Behaviour("has-auto-config-port")
	moduleHasLogRotation    = module.Behaviour("has-log-rotation")
)

// The last release of the provider that makes a plan of each shape.
var (
	lastWithoutPort        = provider.Landmark("last-without-port")
	lastToRemoveBlock      = provider.Landmark("last-to-remove-block")
	lastWithoutLogRotation = provider.Landmark("last-without-log-rotation")
	lastWithoutOOMKill     = provider.Landmark("last-without-oom-kill")
	lastWithoutManagers    = provider.Landmark("last-without-managers")
	lastToNullQuota        = provider.Landmark("last-to-null-quota")
)

// moduleHasOlderKeepers concerns only the submodules whose names end in -update-variant.
var moduleHasOlderKeepers = module.Behaviour("has-older-keepers")

// The constraints that older releases of the module put on the provider.
var (
	moduleHoldsBelow6 = module.Behaviour("holds-provider-below-6")
	moduleHoldsBelow7 = module.Behaviour("holds-provider-below-7")
)
