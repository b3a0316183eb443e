package eks

import "github.com/plumbline-k8s/plumbline/internal/rule"

// Rules are the rules of this domain.
var Rules = rule.NewSet("eks")

const (
	apiReference   = "https://docs.aws.amazon.com/eks/latest/APIReference/API_ComputeConfigRequest.html"
	disableGuide   = "https://docs.aws.amazon.com/eks/latest/userguide/auto-disable.html"
	enableGuide    = "https://docs.aws.amazon.com/eks/latest/userguide/auto-enable-existing.html"
	poolsGuide     = "https://docs.aws.amazon.com/eks/latest/userguide/set-builtin-node-pools.html"
	createGuide    = "https://docs.aws.amazon.com/eks/latest/userguide/create-auto.html"
	nodeClassGuide = "https://docs.aws.amazon.com/eks/latest/userguide/create-node-class.html"
	providerSource = "https://github.com/hashicorp/terraform-provider-aws"
	disableReport  = providerSource + "/issues/40582"
)

// What EKS refuses. All that is said of AWS itself was read, never run.
var (
	enabledMissing = Rules.Error("enabled-missing",
		"Node pools are listed, but compute_config.enabled is not written.",
		"An unwritten flag means off, and turning Auto Mode off terminates its nodes. "+
			"With pools listed that can hardly be meant, so Plumbline plans nothing.")
	flagsDisagree = Rules.Error("flags-disagree",
		"The three Auto Mode flags disagree.",
		"EKS turns compute, load balancing and block storage on or off only together (read). "+
			"An unwritten flag counts as false, unless Auto Mode is on and stays on.", enableGuide)
	nodePoolUnknown = Rules.Error("node-pool-unknown",
		"A node pool is not one of the built-in two.",
		"node_pools takes exactly general-purpose and system (read).", poolsGuide)
	nodePoolsNeedRole = Rules.Error("node-pools-need-role",
		"Built-in node pools are listed without a node role.",
		"EKS refuses pools without a role (read). If the cluster has a role now, every provider release plans to destroy it first (observed).",
		apiReference)
	nodeRoleNeedsPools = Rules.Error("node-role-needs-pools",
		"A node role is given without a built-in node pool.",
		"The role belongs to the built-in pools, and EKS refuses it without one (read). Your own pools take theirs from a NodeClass.",
		apiReference, nodeClassGuide)
	nodeRoleNotARN = Rules.Error("node-role-not-arn",
		"The node role is not the ARN of an IAM role.",
		"EKS needs the role's ARN; its name or an instance profile's ARN will not do (read).", apiReference)
	authenticationModeRequired = Rules.Error("authentication-mode-required",
		"Auto Mode cannot be turned on in authentication mode CONFIG_MAP.",
		"Auto Mode needs access entries, and CONFIG_MAP is the API's default for a new cluster. "+
			"Leaving it cannot be undone (read), so Plumbline never adds that step unasked.", enableGuide)
	authenticationModeUnknown = Rules.Error("authentication-mode-unknown",
		"The authentication mode does not exist.",
		"EKS has CONFIG_MAP, API_AND_CONFIG_MAP and API (read).")
	authenticationModeBackwards = Rules.Error("authentication-mode-backwards",
		"The authentication mode would go back a stage.",
		"A cluster moves from CONFIG_MAP through API_AND_CONFIG_MAP to API, and never back (read).")
	kubernetesTooOld = Rules.Error("kubernetes-too-old",
		"The Kubernetes version is too old for Auto Mode.",
		"Auto Mode needs Kubernetes "+supportsAutoMode.AddedIn()+" ("+supportsAutoMode.Evidence+").", createGuide)
	bootstrapAddons = Rules.Error("bootstrap-addons",
		"A new Auto Mode cluster asks for the self-managed add-ons.",
		"EKS refuses to create an Auto Mode cluster with bootstrapSelfManagedAddons true (read). An existing cluster can keep true.", createGuide)
	nodeRoleImmutable = Rules.Error("node-role-immutable",
		"The node role of the built-in pools cannot be changed in place.",
		"EKS keeps the role once it is set (read), probably even while Auto Mode is off (unconfirmed). "+
			"AWS documents removing the pools and the role, and adding them; doing one after the other is unconfirmed.", apiReference,
		nodeClassGuide)
	nodeRoleUnknown = Rules.Error("node-role-unknown",
		"The node role is unknown until apply, and the cluster already has one.",
		"Every provider release plans a replacement of the cluster, even if the ARN turns out the same (observed).", providerSource)
)

// What follows from a change that EKS accepts.
var (
	disableDestroys = Rules.Warning("disable-destroys",
		"Turning Auto Mode off removes its nodes and load balancers.",
		"EKS terminates the instances and deletes the load balancers that Auto Mode manages. EBS volumes stay (read).", disableGuide)
	nodePoolRemoved = Rules.Warning("node-pool-removed",
		"Removing a built-in node pool removes its nodes.",
		"EKS deletes the NodePool, and its nodes are drained and terminated (read).", poolsGuide)
	leftoversIgnored = Rules.Info("leftovers-ignored",
		"Node pools or a node role are written while Auto Mode is off.",
		"Reports differ on whether EKS accepts them in a request that disables Auto Mode (unconfirmed), "+
			"so Plumbline's requests leave them out.", disableGuide)
	enablePrerequisites = Rules.Info("enable-prerequisites",
		"Auto Mode has prerequisites that Plumbline cannot see.",
		"The cluster role needs sts:TagSession and the Auto Mode policies, and installed add-ons have minimum versions (read).", enableGuide)
	noBuiltInPools = Rules.Info("no-built-in-pools",
		"Auto Mode is on without a built-in node pool.",
		"No node starts until the cluster has a NodeClass, a NodePool and an access entry for the node role (read).", nodeClassGuide)
	upgradeFirst = Rules.Info("upgrade-first",
		"The Kubernetes upgrade must finish before Auto Mode is turned on.",
		"The upgrade is another operation, UpdateClusterVersion, and not among the steps. The provider makes it first (observed).", enableGuide)
	unknownUntilApply = Rules.Info("unknown-until-apply",
		"A value that the decision needs is not known until apply.",
		"With a flag or the pools unknown, the action is UNDETERMINED and the verdict INCOMPLETE. "+
			"With only the role unknown the action stands, but there is no exact request yet.")
)

// What the provider does instead. It was run against a stand-in for EKS.
var (
	providerTooOld = Rules.Error("provider-too-old",
		"This provider release does not know Auto Mode.",
		knowsAutoMode.Describe(), providerSource)
	providerBootstrapDefault = Rules.Error("provider-bootstrap-default",
		"The provider's default for bootstrap_self_managed_addons fails a new Auto Mode cluster.",
		"Unless told otherwise every release sends true (observed), which EKS refuses (read).", providerSource, createGuide)
	providerPlanFails = Rules.Error("provider-plan-fails",
		"The provider will fail at plan time on flags that are not all written.",
		"It fills some unwritten flags from its state and then finds that they disagree: older releases only the load balancing flag, "+
			"newer ones all three (observed). No release fixes it.", disableReport)
	providerNeedlessReplacement = Rules.Error("provider-needless-replacement",
		"The provider will destroy the cluster for a change that needs no new one.",
		"It does so to give a node role to a cluster without compute_config ("+replacesToAddBlock.String()+"), to add a first role ("+
			replacesToAddRole.String()+"; the exact end is unconfirmed), and to drop the role ("+replacesToDropRole.String()+"), all observed."+
			` With a role that is not known yet, the apply may stop with "inconsistent final plan".`+
			" Another role while disabling, or a changed bootstrap_self_managed_addons, replaces it on every release (observed). "+
			"So does a changed bootstrap_cluster_creator_admin_permissions, as when access_config is first added without it (read).",
		disableReport, providerSource+"/pull/41925", providerSource+"/issues/38967")
	providerSkipsAuthenticationMode = Rules.Error("provider-skips-authentication-mode",
		"The provider skips a stage of the authentication mode.",
		"Every release sends CONFIG_MAP to API as one call (observed), which EKS refuses (read).", providerSource)
	providerKeepsAutoMode = Rules.Warning("provider-keeps-auto-mode",
		"Removing the blocks will not turn Auto Mode off.",
		"From "+omitsRemovedBlocks.End().String()+" the provider takes unwritten blocks from its state, "+
			"so the plan is empty and Auto Mode stays on (observed). Such a plan looks healthy: "+
			"only the source with its state, or the RPC, can tell.", disableReport)
	providerIncompleteRequest = Rules.Error("provider-incomplete-request",
		"The provider will send an update that lacks one of the three flags.",
		omitsRemovedBlocks.Describe()+" That holds even from false to null, and EKS refuses such a request (read).", disableReport)
	providerRedundantRequest = Rules.Error("provider-redundant-request",
		"The provider will send an update that changes nothing.",
		"It compares how the blocks are written, not what they mean (observed). "+
			"EKS refuses such an update (read for added false blocks, otherwise unconfirmed). No release of the provider fixes it; "+
			"the EKS module's "+moduleFixes+" stopped causing it (read).", providerSource)
	providerRequestWhileOff = Rules.Warning("provider-request-while-off",
		"The provider will send new node pools or a new role while Auto Mode stays off.",
		"It sends an update whenever compute_config is written differently (observed). What EKS answers to this one is unconfirmed.",
		providerSource)
)

// What only a plan can show.
var (
	nodeRoleDeleted = Rules.Error("node-role-deleted",
		"The plan deletes the node role while Auto Mode stays on.",
		"Raised only for files. From "+omitsRemovedBlocks.End().String()+", removing the Auto Mode blocks plans no change to the cluster, "+
			"while the role that was removed with them is deleted (observed).", disableReport)
	clusterReplaced = Rules.Warning("cluster-replaced",
		"The plan destroys and re-creates an EKS cluster.",
		"Raised only for files. Attributes such as name, role_arn and the service CIDR cannot change in place (read). "+
			"The new cluster is judged as a creation.", providerSource)
	planErrored = Rules.Warning("plan-errored",
		"The plan failed before it reached an EKS cluster.",
		"Raised only for files. When the provider fails at plan time the cluster gets no entry (observed), "+
			"so it cannot be checked and the verdict is INCOMPLETE.", disableReport)
	planStale = Rules.Warning("plan-stale",
		"The plan and the cluster's description disagree.",
		"Raised only for files. One of the two files is out of date. The plan is still judged from the state that it was made from.")
)
