package eks

import "github.com/plumbline-k8s/plumbline/internal/rule"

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
	enabledMissing = rule.Declare(rule.Rule{
		ID:       "eks/enabled-missing",
		Severity: rule.Error,
		Summary:  "Node pools are listed, but compute_config.enabled is not written.",
		Explanation: "An unwritten flag means off, and turning Auto Mode off terminates its nodes. " +
			"With pools listed that can hardly be meant, so Plumbline plans nothing.",
	})
	flagsDisagree = rule.Declare(rule.Rule{
		ID:       "eks/flags-disagree",
		Severity: rule.Error,
		Summary:  "The three Auto Mode flags disagree.",
		Explanation: "EKS turns compute, load balancing and block storage on or off only together (read). " +
			"An unwritten flag counts as false, unless Auto Mode is on and stays on.",
		Symptoms: []string{
			"including computeConfig, kubernetesNetworkConfig, and blockStorage",
			"are all either fully enabled or fully disabled",
			"For EKS Auto Mode, please ensure that all required configs",
			"must all be set to either true or false",
			"elastic_load_balancing.enabled, and storage_config.block_storage.enabled must all be set",
		},
		Sources: []string{enableGuide},
	})
	nodePoolUnknown = rule.Declare(rule.Rule{
		ID:          "eks/node-pool-unknown",
		Severity:    rule.Error,
		Summary:     "A node pool is not one of the built-in two.",
		Explanation: "node_pools takes exactly general-purpose and system (read).",
		Sources:     []string{poolsGuide},
	})
	nodePoolsNeedRole = rule.Declare(rule.Rule{
		ID:       "eks/node-pools-need-role",
		Severity: rule.Error,
		Summary:  "Built-in node pools are listed without a node role.",
		Explanation: "EKS refuses pools without a role (read). If the cluster has a role now, every provider " +
			"release plans to destroy it first (observed).",
		Symptoms: []string{"nodePool list cannot be populated"},
		Sources:  []string{apiReference},
	})
	nodeRoleNeedsPools = rule.Declare(rule.Rule{
		ID:       "eks/node-role-needs-pools",
		Severity: rule.Error,
		Summary:  "A node role is given without a built-in node pool.",
		Explanation: "The role belongs to the built-in pools, and EKS refuses it without one (read). Your own " +
			"pools take theirs from a NodeClass.",
		Symptoms: []string{
			"When Compute Config nodeRoleArn is not null or empty",
			"nodePool value(s) must be provided",
		},
		Sources: []string{apiReference, nodeClassGuide},
	})
	nodeRoleNotARN = rule.Declare(rule.Rule{
		ID:          "eks/node-role-not-arn",
		Severity:    rule.Error,
		Summary:     "The node role is not the ARN of an IAM role.",
		Explanation: "EKS needs the role's ARN; its name or an instance profile's ARN will not do (read).",
		Sources:     []string{apiReference},
	})
	authenticationModeRequired = rule.Declare(rule.Rule{
		ID:       "eks/authentication-mode-required",
		Severity: rule.Error,
		Summary:  "Auto Mode cannot be turned on in authentication mode CONFIG_MAP.",
		Explanation: "Auto Mode needs access entries, and CONFIG_MAP is the API's default for a new cluster. " +
			"Leaving it cannot be undone (read), so Plumbline never adds that step unasked.",
		Symptoms: []string{"authentication mode must be set to one of [API, API_AND_CONFIG_MAP]"},
		Sources:  []string{enableGuide},
	})
	authenticationModeUnknown = rule.Declare(rule.Rule{
		ID:          "eks/authentication-mode-unknown",
		Severity:    rule.Error,
		Summary:     "The authentication mode does not exist.",
		Explanation: "EKS has CONFIG_MAP, API_AND_CONFIG_MAP and API (read).",
	})
	authenticationModeBackwards = rule.Declare(rule.Rule{
		ID:          "eks/authentication-mode-backwards",
		Severity:    rule.Error,
		Summary:     "The authentication mode would go back a stage.",
		Explanation: "A cluster moves from CONFIG_MAP through API_AND_CONFIG_MAP to API, and never back (read).",
		Symptoms:    []string{"Unsupported authentication mode update from API"},
	})
	kubernetesTooOld = rule.Declare(rule.Rule{
		ID:       "eks/kubernetes-too-old",
		Severity: rule.Error,
		Summary:  "The Kubernetes version is too old for Auto Mode.",
		Explanation: "Auto Mode needs Kubernetes " + supportsAutoMode.AddedIn() + " (" + supportsAutoMode.Evidence +
			").",
		Sources: []string{createGuide},
	})
	bootstrapAddons = rule.Declare(rule.Rule{
		ID:       "eks/bootstrap-addons",
		Severity: rule.Error,
		Summary:  "A new Auto Mode cluster asks for the self-managed add-ons.",
		Explanation: "EKS refuses to create an Auto Mode cluster with bootstrapSelfManagedAddons true (read). An " +
			"existing cluster can keep true.",
		Symptoms: []string{"When EKS Auto Mode is enabled, bootstrapSelfManagedAddons must be set to false"},
		Sources:  []string{createGuide},
	})
	nodeRoleImmutable = rule.Declare(rule.Rule{
		ID:       "eks/node-role-immutable",
		Severity: rule.Error,
		Summary:  "The node role of the built-in pools cannot be changed in place.",
		Explanation: "EKS keeps the role once it is set (read), probably even while Auto Mode is off " +
			"(unconfirmed). AWS documents removing the pools and the role, and adding them; doing one after the " +
			"other is unconfirmed.",
		Symptoms: []string{"node_role_arn = ... -> ... # forces replacement"},
		Sources:  []string{apiReference, nodeClassGuide},
	})
	nodeRoleUnknown = rule.Declare(rule.Rule{
		ID:       "eks/node-role-unknown",
		Severity: rule.Error,
		Summary:  "The node role is unknown until apply, and the cluster already has one.",
		Explanation: "Every provider release plans a replacement of the cluster, even if the ARN turns out the " +
			"same (observed).",
		Symptoms: []string{"node_role_arn = ... -> (known after apply) # forces replacement"},
		Sources:  []string{providerSource},
	})
)

// What follows from a change that EKS accepts.
var (
	disableDestroys = rule.Declare(rule.Rule{
		ID:       "eks/disable-destroys",
		Severity: rule.Warning,
		Summary:  "Turning Auto Mode off removes its nodes and load balancers.",
		Explanation: "EKS terminates the instances and deletes the load balancers that Auto Mode manages. EBS " +
			"volumes stay (read).",
		Symptoms: []string{"nodes and load balancers are gone"},
		Sources:  []string{disableGuide},
	})
	nodePoolRemoved = rule.Declare(rule.Rule{
		ID:          "eks/node-pool-removed",
		Severity:    rule.Warning,
		Summary:     "Removing a built-in node pool removes its nodes.",
		Explanation: "EKS deletes the NodePool, and its nodes are drained and terminated (read).",
		Sources:     []string{poolsGuide},
	})
	leftoversIgnored = rule.Declare(rule.Rule{
		ID:       "eks/leftovers-ignored",
		Severity: rule.Info,
		Summary:  "Node pools or a node role are written while Auto Mode is off.",
		Explanation: "Reports differ on whether EKS accepts them in a request that disables Auto Mode " +
			"(unconfirmed), so Plumbline's requests leave them out.",
		Sources: []string{disableGuide},
	})
	enablePrerequisites = rule.Declare(rule.Rule{
		ID:       "eks/enable-prerequisites",
		Severity: rule.Info,
		Summary:  "Auto Mode has prerequisites that Plumbline cannot see.",
		Explanation: "The cluster role needs sts:TagSession and the Auto Mode policies, and installed add-ons have " +
			"minimum versions (read).",
		Sources: []string{enableGuide},
	})
	noBuiltInPools = rule.Declare(rule.Rule{
		ID:       "eks/no-built-in-pools",
		Severity: rule.Info,
		Summary:  "Auto Mode is on without a built-in node pool.",
		Explanation: "No node starts until the cluster has a NodeClass, a NodePool and an access entry for the " +
			"node role (read).",
		Symptoms: []string{"pods stay Pending and no node starts"},
		Sources:  []string{nodeClassGuide},
	})
	upgradeFirst = rule.Declare(rule.Rule{
		ID:       "eks/upgrade-first",
		Severity: rule.Info,
		Summary:  "The Kubernetes upgrade must finish before Auto Mode is turned on.",
		Explanation: "The upgrade is another operation, UpdateClusterVersion, and not among the steps. The " +
			"provider makes it first (observed).",
		Sources: []string{enableGuide},
	})
	unknownUntilApply = rule.Declare(rule.Rule{
		ID:       "eks/unknown-until-apply",
		Severity: rule.Info,
		Summary:  "A value that the decision needs is not known until apply.",
		Explanation: "With a flag or the pools unknown, the action is UNDETERMINED and the verdict INCOMPLETE. " +
			"With only the role unknown the action stands, but there is no exact request yet.",
	})
)

// What the provider does instead. It was run against a stand-in for EKS.
var (
	providerTooOld = rule.Declare(rule.Rule{
		ID:          "eks/provider-too-old",
		Severity:    rule.Error,
		Summary:     "This provider release does not know Auto Mode.",
		Explanation: knowsAutoMode.Describe(),
		Symptoms: []string{
			`Blocks of type "compute_config" are not expected here`,
			`Blocks of type "storage_config" are not expected here`,
			`Blocks of type "elastic_load_balancing" are not expected here`,
		},
		Sources: []string{providerSource},
	})
	providerBootstrapDefault = rule.Declare(rule.Rule{
		ID:          "eks/provider-bootstrap-default",
		Severity:    rule.Error,
		Summary:     "The provider's default for bootstrap_self_managed_addons fails a new Auto Mode cluster.",
		Explanation: "Unless told otherwise every release sends true (observed), which EKS refuses (read).",
		Symptoms:    []string{"When EKS Auto Mode is enabled, bootstrapSelfManagedAddons must be set to false"},
		Sources:     []string{providerSource, createGuide},
	})
	providerPlanFails = rule.Declare(rule.Rule{
		ID:       "eks/provider-plan-fails",
		Severity: rule.Error,
		Summary:  "The provider will fail at plan time on flags that are not all written.",
		Explanation: "It fills some unwritten flags from its state and then finds that they disagree: older " +
			"releases only the load balancing flag, newer ones all three (observed). No release fixes it.",
		Symptoms: []string{
			"must all be set to either true or false",
			"elastic_load_balancing.enabled, and storage_config.block_storage.enabled must all be set",
			"cannot disable Auto Mode",
		},
		Sources: []string{disableReport},
	})
	providerNeedlessReplacement = rule.Declare(rule.Rule{
		ID:       "eks/provider-needless-replacement",
		Severity: rule.Error,
		Summary:  "The provider will destroy the cluster for a change that needs no new one.",
		Explanation: "It does so to give a node role to a cluster without compute_config (" +
			replacesToAddBlock.String() + "), to add a first role (" + replacesToAddRole.String() + "; the exact " +
			"end is unconfirmed), and to drop the role (" + replacesToDropRole.String() + "), all observed. With a " +
			`role that is not known yet, the apply may stop with "inconsistent final plan". Another role while ` +
			"disabling, or a changed bootstrap_self_managed_addons, replaces it on every release (observed). So " +
			"does a changed bootstrap_cluster_creator_admin_permissions, as when access_config is first added " +
			"without it (read).",
		Symptoms: []string{
			"aws_eks_cluster ... must be replaced",
			"node_role_arn = ... # forces replacement",
			"bootstrap_self_managed_addons = ... # forces replacement",
			"bootstrap_cluster_creator_admin_permissions = ... # forces replacement",
			"Provider produced inconsistent final plan ... aws_eks_cluster",
			"Terraform wants to recreate the cluster",
		},
		Sources: []string{disableReport, providerSource + "/pull/41925", providerSource + "/issues/38967"},
	})
	providerSkipsAuthenticationMode = rule.Declare(rule.Rule{
		ID:          "eks/provider-skips-authentication-mode",
		Severity:    rule.Error,
		Summary:     "The provider skips a stage of the authentication mode.",
		Explanation: "Every release sends CONFIG_MAP to API as one call (observed), which EKS refuses (read).",
		Symptoms:    []string{"Unsupported authentication mode update"},
		Sources:     []string{providerSource},
	})
	providerKeepsAutoMode = rule.Declare(rule.Rule{
		ID:       "eks/provider-keeps-auto-mode",
		Severity: rule.Warning,
		Summary:  "Removing the blocks will not turn Auto Mode off.",
		Explanation: "From " + omitsRemovedBlocks.End().String() + " the provider takes unwritten blocks from its " +
			"state, so the plan is empty and Auto Mode stays on (observed). Such a plan looks healthy: only the " +
			"source with its state, or the RPC, can tell.",
		Symptoms: []string{"cannot disable Auto Mode", "Auto Mode is still enabled"},
		Sources:  []string{disableReport},
	})
	providerIncompleteRequest = rule.Declare(rule.Rule{
		ID:       "eks/provider-incomplete-request",
		Severity: rule.Error,
		Summary:  "The provider will send an update that lacks one of the three flags.",
		Explanation: omitsRemovedBlocks.Describe() + " That holds even from false to null, and EKS refuses such a " +
			"request (read).",
		Symptoms: []string{"The type for cluster update was not provided"},
		Sources:  []string{disableReport},
	})
	providerRedundantRequest = rule.Declare(rule.Rule{
		ID:       "eks/provider-redundant-request",
		Severity: rule.Error,
		Summary:  "The provider will send an update that changes nothing.",
		Explanation: "It compares how the blocks are written, not what they mean (observed). EKS refuses such an " +
			"update (read for added false blocks, otherwise unconfirmed). No release of the provider fixes it; the " +
			"EKS module's " + moduleFixes + " stopped causing it (read).",
		Symptoms: []string{
			"No changes needed for EKS Auto Mode configuration provided",
			"Auto Mode is not enabled on this cluster",
		},
		Sources: []string{providerSource},
	})
	providerRequestWhileOff = rule.Declare(rule.Rule{
		ID:       "eks/provider-request-while-off",
		Severity: rule.Warning,
		Summary:  "The provider will send new node pools or a new role while Auto Mode stays off.",
		Explanation: "It sends an update whenever compute_config is written differently (observed). What EKS " +
			"answers to this one is unconfirmed.",
		Sources: []string{providerSource},
	})
)

// What only a plan can show.
var (
	nodeRoleDeleted = rule.Declare(rule.Rule{
		ID:       "eks/node-role-deleted",
		Severity: rule.Error,
		Summary:  "The plan deletes the node role while Auto Mode stays on.",
		Explanation: "Raised only for files. From " + omitsRemovedBlocks.End().String() + ", removing the Auto " +
			"Mode blocks plans no change to the cluster, while the role that was removed with them is deleted " +
			"(observed).",
		Sources: []string{disableReport},
	})
	planErrored = rule.Declare(rule.Rule{
		ID:       "eks/plan-errored",
		Severity: rule.Warning,
		Summary:  "The plan failed before it reached an EKS cluster.",
		Explanation: "Raised only for files. When the provider fails at plan time the cluster gets no entry " +
			"(observed), so it cannot be checked and the verdict is INCOMPLETE.",
		Sources: []string{disableReport},
	})
	planStale = rule.Declare(rule.Rule{
		ID:       "eks/plan-stale",
		Severity: rule.Warning,
		Summary:  "The plan and the cluster's description disagree.",
		Explanation: "Raised only for files. One of the two files is out of date. The plan is still judged from " +
			"the state that it was made from.",
	})
)
