package kubelet

import (
	"slices"

	"github.com/plumbline-k8s/plumbline/internal/rule"
	"github.com/plumbline-k8s/plumbline/internal/text/fieldpath"
)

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
	invalidValue = rule.Declare(rule.Rule{
		ID:       "kubelet/invalid-value",
		Severity: rule.Error,
		Summary:  "A value is not of its setting's type.",
		Explanation: "Durations need a unit, sizes take Ki, Mi or Gi, percentages a % sign, and groups such as " +
			"evictionSoft are objects (read).",
		Sources: []string{apiReference},
	})
	outOfRange = rule.Declare(rule.Rule{
		ID:       "kubelet/out-of-range",
		Severity: rule.Error,
		Summary:  "A value is outside what GKE accepts.",
		Explanation: "The provider checks no number or duration (observed), so this would fail only at apply. " +
			"Where Google's pages disagree the wider range is used, " +
			"and a value that GKE already holds is never reported.",
		Sources: []string{apiReference, configGuide},
	})
	notAllowed = rule.Declare(rule.Rule{
		ID:       "kubelet/not-allowed",
		Severity: rule.Error,
		Summary:  "The setting cannot be made in this place.",
		Explanation: "For a whole cluster only the read-only port can be set, and on Autopilot only in " +
			"node_pool_auto_config (read).",
		Symptoms: []string{
			"node_config_defaults.node_kubelet_config is not allowed on GKE Autopilot clusters",
		},
		Sources: []string{apiReference, portGuide},
	})
	conflict = rule.Declare(rule.Rule{
		ID:       "kubelet/conflict",
		Severity: rule.Error,
		Summary:  "Two settings do not go together.",
		Explanation: "With defaults filled in: the low image GC threshold must be below the high one; the maximum " +
			"image age must be 0s or above the minimum; each soft eviction signal needs a grace period; and the " +
			"critical pods' shutdown period needs a total that is not smaller (read).",
		Sources: []string{apiReference},
	})
	readonlyPortEnabled = rule.Declare(rule.Rule{
		ID:       "kubelet/readonly-port-enabled",
		Severity: rule.Warning,
		Summary:  "The kubelet's insecure read-only port is open.",
		Explanation: "Port 10255 answers without authentication (read). " +
			"Each pool has its own setting, and the cluster's default applies only to new ones.",
		Symptoms: []string{"insecure kubelet readonly port 10255"},
		Sources:  []string{portGuide},
	})
	unknownField = rule.Declare(rule.Rule{
		ID:       "kubelet/unknown-field",
		Severity: rule.Warning,
		Summary:  "The configuration has a setting that Plumbline does not know.",
		Explanation: "It is passed on unchecked. If it is misspelt GKE refuses it; if it is newer than Plumbline " +
			"it is fine. A setting that GKE already returns is not reported.",
		Sources: []string{apiReference},
	})
	gracePeriodLong = rule.Declare(rule.Rule{
		ID:       "kubelet/grace-period-long",
		Severity: rule.Warning,
		Summary:  "A soft eviction grace period is longer than the provider's documents allow.",
		Explanation: "Only the provider's documents give the limit of 5m (read). Whether GKE enforces it is " +
			"unconfirmed.",
		Sources: []string{providerSource},
	})
	nodesRecreated = rule.Declare(rule.Rule{
		ID:          "kubelet/nodes-recreated",
		Severity:    rule.Info,
		Summary:     "The update re-creates the pool's nodes.",
		Explanation: "GKE applies a kubelet configuration by replacing each node (read).",
		Sources:     []string{configGuide},
	})
	newPoolsOnly = rule.Declare(rule.Rule{
		ID:          "kubelet/new-pools-only",
		Severity:    rule.Info,
		Summary:     "A changed cluster default reaches only new pools.",
		Explanation: "Existing pools keep their own setting (read).",
		Sources:     []string{portGuide},
	})
	stateIncomplete = rule.Declare(rule.Rule{
		ID:       "kubelet/state-incomplete",
		Severity: rule.Info,
		Summary:  "Terraform's state does not show all that GKE holds.",
		Explanation: "State cannot tell false or 0 from unset (observed), and lacks settings that the provider " +
			"does not know. An update made from it may reset those.",
		Sources: []string{providerSource},
	})
	cfsQuotaOff = rule.Declare(rule.Rule{
		ID:          "kubelet/cfs-quota-off",
		Severity:    rule.Info,
		Summary:     "CPU limits are not enforced.",
		Explanation: "With cpuCfsQuota false a container may use more CPU than its limit (read).",
		Sources:     []string{apiReference},
	})
	readonlyPortUnset = rule.Declare(rule.Rule{
		ID:          "kubelet/readonly-port-unset",
		Severity:    rule.Info,
		Summary:     "The read-only port is left to GKE's default.",
		Explanation: "Older clusters default to open (unconfirmed).",
		Sources:     []string{portGuide},
	})
)

// What the module does.
var (
	moduleStaticPolicy = rule.Declare(rule.Rule{
		ID:       "kubelet/module-static-policy",
		Severity: rule.Warning,
		Summary:  "The module turns on the static CPU manager unasked.",
		Explanation: "Any kubelet key in a node_pools entry makes the module write a block, in which " +
			`cpu_manager_policy defaults to "static" (read).`,
		Symptoms: []string{`+ cpu_manager_policy = "static"`},
		Sources:  []string{moduleSource},
	})
	moduleIgnoresKey = rule.Declare(rule.Rule{
		ID:       "kubelet/module-ignores-key",
		Severity: rule.Warning,
		Summary:  "This release of the module ignores a key.",
		Explanation: "An entry of node_pools is a free map, so a key that the release does not look for is dropped " +
			"without a word (read).",
		Sources: []string{moduleSource},
	})
)

// What the provider does. It was run against a stand-in for GKE.
var (
	providerTooOld = rule.Declare(rule.Rule{
		ID:          "kubelet/provider-too-old",
		Severity:    rule.Error,
		Summary:     "This provider release does not have the setting.",
		Explanation: "Terraform refuses an argument that the provider lacks. " + providerHasPort.Describe(),
		Symptoms:    unsupportedArguments(),
		Sources:     []string{providerSource},
	})
	providerRejects = rule.Declare(rule.Rule{
		ID:       "kubelet/provider-rejects",
		Severity: rule.Error,
		Summary:  "The provider refuses the block as it is written.",
		Explanation: requiresCPUManagerPolicy.Describe() +
			` The port takes only "TRUE" and "FALSE", and memory_manager.policy only None and Static (observed).`,
		Symptoms: []string{
			`The argument "cpu_manager_policy" is required`,
			"insecure_kubelet_readonly_port_enabled to be one of",
			"memory_manager.0.policy to be one of",
		},
		Sources: []string{providerSource},
	})
	permadiff = rule.Declare(rule.Rule{
		ID:       "kubelet/permadiff",
		Severity: rule.Error,
		Summary:  "The plan shows a change to kubelet_config that never goes away.",
		Explanation: plansRemovalForEver.Describe() + " The apply sends an empty update (observed), which GKE " +
			"refuses (read).",
		Symptoms: []string{
			"At least one of ['node_version', ...] must be specified",
			"cpu_cfs_quota = false -> null",
			"pod_pids_limit = 0 -> null",
			"kubelet_config { ... insecure_kubelet_readonly_port_enabled = ... -> null",
			"perpetual diff",
			"permanent drift",
		},
		Sources: []string{permadiffReport, providerSource + "/issues/15767"},
	})
	cfsQuotaDisabled = rule.Declare(rule.Rule{
		ID:       "kubelet/cfs-quota-disabled",
		Severity: rule.Error,
		Summary:  "The provider will turn CPU limits off unasked.",
		Explanation: sendsUnstatedQuotaAsFalse.Describe() + " GKE's default is true, and the plan does not show " +
			"the change (observed).",
		Symptoms: []string{"CPU limits are not enforced", "pods exceed their CPU limits"},
		Sources:  []string{providerSource + "/issues/15767"},
	})
	cfsQuotaUnstated = rule.Declare(rule.Rule{
		ID:       "kubelet/cfs-quota-unstated",
		Severity: rule.Warning,
		Summary:  "The block does not say whether CPU limits are enforced, and they may be off.",
		Explanation: "Either GKE has cpuCfsQuota false already, or the provider will send it. " +
			sendsUnstatedQuotaAsFalse.Describe(),
		Symptoms: []string{"CPU limits are not enforced"},
		Sources:  []string{providerSource + "/issues/15767"},
	})
	updateDropsValue = rule.Declare(rule.Rule{
		ID:       "kubelet/update-drops-value",
		Severity: rule.Warning,
		Summary:  "The provider leaves a false or a 0 out of its update.",
		Explanation: dropsFalseQuota.Describe() + " " + providerHasShutdownGrace.Describe() + " The next plan is " +
			"empty.",
		Sources: []string{providerSource},
	})
	changeNotPlanned = rule.Declare(rule.Rule{
		ID:       "kubelet/change-not-planned",
		Severity: rule.Warning,
		Summary:  "The provider sees no difference where there is a real change.",
		Explanation: "It takes an unset value for false or 0, so writing false over GKE's default plans nothing " +
			"(observed).",
		Sources: []string{providerSource},
	})
	phantomUpdate = rule.Declare(rule.Rule{
		ID:       "kubelet/phantom-update",
		Severity: rule.Warning,
		Summary:  "The provider will send an update that changes nothing.",
		Explanation: `It compares text, so "0.1s" differs from "100ms", and a spelled-out default from none ` +
			"(observed). GKE may re-create the nodes for it (unconfirmed). An empty node_pool_auto_config block is " +
			"planned anew on every run (read).",
		Symptoms: []string{"perpetual diff", "nodes are recreated on every apply"},
		Sources:  []string{providerSource, moduleSource + "/issues/2515"},
	})
	fieldErased = rule.Declare(rule.Rule{
		ID:       "kubelet/field-erased",
		Severity: rule.Warning,
		Summary:  "The provider's update will erase a setting that it does not know.",
		Explanation: "The provider sends only what it knows (observed), and GKE resets what an update leaves out " +
			"(read).",
		Sources: []string{providerSource, apiReference},
	})
	defaultPoolNotUpdated = rule.Declare(rule.Rule{
		ID:          "kubelet/default-pool-not-updated",
		Severity:    rule.Warning,
		Summary:     "This provider release does not update the default pool's kubelet_config.",
		Explanation: skipsDefaultPool.Describe() + " Sending the port alone resets the rest (read).",
		Sources:     []string{providerSource},
	})
	portDefaultDropped = rule.Declare(rule.Rule{
		ID:       "kubelet/port-default-dropped",
		Severity: rule.Warning,
		Summary:  "This provider release creates the cluster without the closed-port default.",
		Explanation: "The plan after the creation is empty, so nothing shows it. " +
			dropsClosedPortFromDefaults.Describe(),
		Sources: []string{providerSource},
	})
	autopilotDefaultsSent = rule.Declare(rule.Rule{
		ID:       "kubelet/autopilot-defaults-sent",
		Severity: rule.Error,
		Summary:  "node_config_defaults fails the creation of an Autopilot cluster.",
		Explanation: "The provider sends the port with any such block, even an empty one (observed), and Autopilot " +
			"refuses it (read in reports of 2025; unconfirmed today).",
		Symptoms: []string{
			"node_config_defaults.node_kubelet_config is not allowed on GKE Autopilot clusters",
		},
		Sources: []string{providerSource},
	})
)

// What only a file can show.
var (
	unknownUntilApply = rule.Declare(rule.Rule{
		ID:       "kubelet/unknown-until-apply",
		Severity: rule.Info,
		Summary:  "A written value is not known until apply.",
		Explanation: "Raised only for files. The other values are checked each on its own, and nothing is said of " +
			"the update as a whole.",
	})
	gcloudDropsKey = rule.Declare(rule.Rule{
		ID:       "kubelet/gcloud-drops-key",
		Severity: rule.Warning,
		Summary:  "gcloud will drop a key of this system config file without a word.",
		Explanation: "Raised only for files. Under hugepageConfig gcloud reads only hugepage_size2m and " +
			"hugepage_size1g, and does not check for other keys (read). The API's spelling, hugepageSize2m, is lost.",
		Symptoms: []string{"nodes have no huge pages", "Insufficient hugepages-2Mi", "Insufficient hugepages-1Gi"},
		Sources:  []string{configGuide},
	})
	gcloudRejects = rule.Declare(rule.Rule{
		ID:       "kubelet/gcloud-rejects",
		Severity: rule.Error,
		Summary:  "gcloud will refuse this system config file.",
		Explanation: "Raised only for files. gcloud takes exact keys and types, and no null (observed). The root " +
			"has kubeletConfig and linuxConfig. Keys are the API's JSON names, except cpuCFSQuota, " +
			"cpuCFSQuotaPeriod and linuxConfig.sysctl.",
		Symptoms: []string{
			"Invalid node config: unknown fields",
			`unknown fields: ... in "kubeletConfig"`,
			`unknown fields: ... in "linuxConfig"`,
		},
		Sources: []string{configGuide},
	})
)

// unsupportedArguments are Terraform's errors for each setting that some release of the provider lacks.
func unsupportedArguments() []string {
	var symptoms []string
	for _, s := range topLevel.settings {
		if s.provider != nil {
			symptoms = append(symptoms, `An argument named "`+s.leafInHCL+`" is not expected here`)
		}
	}
	for _, g := range topLevel.groups {
		symptoms = append(symptoms, `Blocks of type "`+fieldpath.Snake(g.name)+`" are not expected here`)
	}
	slices.Sort(symptoms)
	return symptoms
}
