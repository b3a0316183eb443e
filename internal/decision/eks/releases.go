package eks

// The behaviours that this decision asks about. The files in internal/release/tools define them.

import "github.com/plumbline-k8s/plumbline/internal/release"

var (
	supportsAutoMode = release.Kubernetes.Behaviour("supports-auto-mode")

	knowsAutoMode      = release.AWSProvider.Behaviour("knows-auto-mode")
	replacesToAddBlock = release.AWSProvider.Behaviour("replaces-to-add-block")
	replacesToAddRole  = release.AWSProvider.Behaviour("replaces-to-add-role")
	replacesToDropRole = release.AWSProvider.Behaviour("replaces-to-drop-role")
	omitsRemovedBlocks = release.AWSProvider.Behaviour("omits-removed-blocks")
)

// moduleFixes are the releases of the module that stopped it from causing an update that changes nothing (read).
var moduleFixes = ModuleHasLongNames.First().String() + " and " + ModuleWritesOffBlocks.End().String()

// The releases of terraform-aws-modules/eks whose inputs are known, and what each makes of them.
var (
	ModuleLacksAutoMode = release.EKSModule.Behaviour("lacks-auto-mode")
	ModuleHasLongNames  = release.EKSModule.Behaviour("has-long-names")
	// ModuleHasShortNames also always writes and ignores bootstrap_self_managed_addons, and prefers its own node role.
	ModuleHasShortNames   = release.EKSModule.Behaviour("has-short-names")
	ModuleWritesAllFlags  = release.EKSModule.Behaviour("writes-all-flags")
	ModuleWritesOffBlocks = release.EKSModule.Behaviour("writes-off-blocks")
	ModuleHoldsProvider   = release.EKSModule.Behaviour("holds-provider-below-6")

	// ModuleReleases are those at the ends of the ranges.
	ModuleReleases = release.EKSModule.Representatives
	// LastOfMajors are of hashicorp/aws.
	LastOfMajors = release.AWSProvider.LastOfMajors
)

// HeldProvider is the constraint of ModuleHoldsProvider.
var HeldProvider = ModuleHoldsProvider.Requires
