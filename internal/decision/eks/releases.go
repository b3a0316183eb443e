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

// What terraform-aws-modules/eks makes of its inputs, as far as remedies depend on it.
var (
	moduleLacksAutoMode   = release.EKSModule.Behaviour("lacks-auto-mode")
	moduleHasShortNames   = release.EKSModule.Behaviour("has-short-names")
	moduleWritesAllFlags  = release.EKSModule.Behaviour("writes-all-flags")
	moduleWritesOffBlocks = release.EKSModule.Behaviour("writes-off-blocks")
	moduleHoldsProvider   = release.EKSModule.Behaviour("holds-provider-below-6")

	firstModuleForAutoMode = release.EKSModule.Landmark("first-sound-with-auto-mode")
	// moduleFixes are the releases that stopped it from causing an update that changes nothing (read).
	moduleFixes = firstModuleForAutoMode.String() + " and " + moduleWritesOffBlocks.End().String()
)
