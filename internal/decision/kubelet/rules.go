package kubelet

import "github.com/plumbline-k8s/plumbline/internal/rule"

// Rules are the rules of this domain.
var Rules = rule.NewSet("kubelet")

const (
	apiReference    = "https://cloud.google.com/kubernetes-engine/docs/reference/rest/v1/NodeConfig#nodekubeletconfig"
	configGuide     = "https://cloud.google.com/kubernetes-engine/docs/how-to/node-system-config"
	portGuide       = "https://cloud.google.com/kubernetes-engine/docs/how-to/disable-kubelet-readonly-port"
	providerSource  = "https://github.com/hashicorp/terraform-provider-google"
	moduleSource    = "https://github.com/terraform-google-modules/terraform-google-kubernetes-engine"
	permadiffReport = moduleSource + "/issues/2013"
)

// What GKE refuses or does. All that is said of GKE itself was read, never run.
var (
	invalidValue = Rules.Error("invalid-value",
		"A value is not of its setting's type.",
		"Durations need a unit, sizes take Ki, Mi or Gi, percentages a % sign, and groups such as evictionSoft are objects (read).", apiReference)
	outOfRange = Rules.Error("out-of-range",
		"A value is outside what GKE accepts.",
		"The provider checks no number or duration (observed), so this would fail only at apply. "+
			"Where Google's pages disagree the wider range is used, "+
			"and a value that GKE already holds is never reported.", apiReference, configGuide)
	notAllowed = Rules.Error("not-allowed",
		"The setting cannot be made in this place.",
		"For a whole cluster only the read-only port can be set, and on Autopilot only in node_pool_auto_config (read).", apiReference, portGuide)
	conflict = Rules.Error("conflict",
		"Two settings do not go together.",
		"With defaults filled in: the low image GC threshold must be below the high one; the maximum image age must be 0s or above the minimum; "+
			"each soft eviction signal needs a grace period; and the critical pods' shutdown period needs a total that is not smaller (read).",
		apiReference)
	readonlyPortEnabled = Rules.Warning("readonly-port-enabled",
		"The kubelet's insecure read-only port is open.",
		"Port 10255 answers without authentication (read). "+
			"Each pool has its own setting, and the cluster's default applies only to new ones.", portGuide)
	unknownField = Rules.Warning("unknown-field",
		"The configuration has a setting that Plumbline does not know.",
		"It is passed on unchecked. If it is misspelt GKE refuses it; if it is newer than Plumbline it is fine. "+
			"A setting that GKE already returns is not reported.", apiReference)
	gracePeriodLong = Rules.Warning("grace-period-long",
		"A soft eviction grace period is longer than the provider's documents allow.",
		"Only the provider's documents give the limit of 5m (read). Whether GKE enforces it is unconfirmed.", providerSource)
	nodesRecreated = Rules.Info("nodes-recreated",
		"The update re-creates the pool's nodes.",
		"GKE applies a kubelet configuration by replacing each node (read).", configGuide)
	newPoolsOnly = Rules.Info("new-pools-only",
		"A changed cluster default reaches only new pools.",
		"Existing pools keep their own setting (read).", portGuide)
	stateIncomplete = Rules.Info("state-incomplete",
		"Terraform's state does not show all that GKE holds.",
		"State cannot tell false or 0 from unset (observed), and lacks settings that the provider does not know. "+
			"An update made from it may reset those.", providerSource)
	cfsQuotaOff = Rules.Info("cfs-quota-off",
		"CPU limits are not enforced.",
		"With cpuCfsQuota false a container may use more CPU than its limit (read).", apiReference)
	readonlyPortUnset = Rules.Info("readonly-port-unset",
		"The read-only port is left to GKE's default.",
		"Older clusters default to open (unconfirmed).", portGuide)
)

// What the module does.
var (
	moduleStaticPolicy = Rules.Warning("module-static-policy",
		"The module turns on the static CPU manager unasked.",
		`Any kubelet key in a node_pools entry makes the module write a block, in which cpu_manager_policy defaults to "static" (read).`,
		moduleSource)
	moduleIgnoresKey = Rules.Warning("module-ignores-key",
		"This release of the module ignores a key.",
		"An entry of node_pools is a free map, so a key that the release does not look for is dropped without a word (read).", moduleSource)
)

// What the provider does. It was run against a stand-in for GKE.
var (
	providerTooOld = Rules.Error("provider-too-old",
		"This provider release does not have the setting.",
		"Terraform refuses an argument that the provider lacks. "+providerHasPort.Describe(), providerSource)
	providerRejects = Rules.Error("provider-rejects",
		"The provider refuses the block as it is written.",
		requiresCPUManagerPolicy.Describe()+
			` The port takes only "TRUE" and "FALSE", and memory_manager.policy only None and Static (observed).`, providerSource)
	permadiff = Rules.Error("permadiff",
		"The plan shows a change to kubelet_config that never goes away.",
		plansRemovalForEver.Describe()+" The apply sends an empty update (observed), which GKE refuses (read).", permadiffReport,
		providerSource+"/issues/15767")
	cfsQuotaDisabled = Rules.Error("cfs-quota-disabled",
		"The provider will turn CPU limits off unasked.",
		sendsUnstatedQuotaAsFalse.Describe()+" GKE's default is true, and the plan does not show the change (observed).",
		providerSource+"/issues/15767")
	cfsQuotaUnstated = Rules.Warning("cfs-quota-unstated",
		"The block does not say whether CPU limits are enforced, and they may be off.",
		"Either GKE has cpuCfsQuota false already, or the provider will send it. "+sendsUnstatedQuotaAsFalse.Describe(),
		providerSource+"/issues/15767")
	updateDropsValue = Rules.Warning("update-drops-value",
		"The provider leaves a false or a 0 out of its update.",
		dropsFalseQuota.Describe()+" "+providerHasShutdownGrace.Describe()+" The next plan is empty.", providerSource)
	changeNotPlanned = Rules.Warning("change-not-planned",
		"The provider sees no difference where there is a real change.",
		"It takes an unset value for false or 0, so writing false over GKE's default plans nothing (observed).", providerSource)
	phantomUpdate = Rules.Warning("phantom-update",
		"The provider will send an update that changes nothing.",
		`It compares text, so "0.1s" differs from "100ms", and a spelled-out default from none (observed). `+
			`GKE may re-create the nodes for it (unconfirmed). An empty node_pool_auto_config block is planned anew on every run (read).`,
		providerSource, moduleSource+"/issues/2515")
	fieldErased = Rules.Warning("field-erased",
		"The provider's update will erase a setting that it does not know.",
		"The provider sends only what it knows (observed), and GKE resets what an update leaves out (read).", providerSource, apiReference)
	defaultPoolNotUpdated = Rules.Warning("default-pool-not-updated",
		"This provider release does not update the default pool's kubelet_config.",
		skipsDefaultPool.Describe()+" Sending the port alone resets the rest (read).", providerSource)
	portDefaultDropped = Rules.Warning("port-default-dropped",
		"This provider release creates the cluster without the closed-port default.",
		"The plan after the creation is empty, so nothing shows it. "+dropsClosedPortFromDefaults.Describe(), providerSource)
	autopilotDefaultsSent = Rules.Error("autopilot-defaults-sent",
		"node_config_defaults fails the creation of an Autopilot cluster.",
		"The provider sends the port with any such block, even an empty one (observed), and Autopilot refuses it (read in reports of 2025; "+
			"unconfirmed today).", providerSource)
)

// What only a file can show.
var (
	unknownUntilApply = Rules.Info("unknown-until-apply",
		"A written value is not known until apply.",
		"Raised only for files. The other values are checked each on its own, and nothing is said of the update as a whole.")
	gcloudRejects = Rules.Error("gcloud-rejects",
		"gcloud will refuse this system config file.",
		"Raised only for files. gcloud takes exact keys and types, and no null (observed). The root has kubeletConfig and linuxConfig. "+
			"Keys are the API's JSON names, except cpuCFSQuota, cpuCFSQuotaPeriod and linuxConfig.sysctl.", configGuide)
)
