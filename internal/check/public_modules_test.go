package check_test

import (
	"fmt"
	"testing"
)

const (
	gkeReplaced     = "gke/cluster-replaced"
	gkeGuarded      = "gke/change-refused gke/cluster-replaced"
	gkePoolReplaced = "gke/pool-replaced"
	gkeRolled       = "gke/nodes-rolled"
	unprotected     = "deletion_protection = false\n"
)

func gkeCall(submodule, version, inputs string) string {
	return fmt.Sprintf(`module "gke" {
		source     = "terraform-google-modules/kubernetes-engine/google//modules/%s"
		version    = "%s"
		name       = "maps"
		project_id = "acme"
		region     = "europe-west1"
		network    = "core"
		%s
	}
	`, submodule, version, inputs)
}

func gkeInputs(version, inputs string) string {
	return gkeCall("beta-private-cluster", version, unprotected+inputs)
}

func gkePoolKeys(version, keys string) string {
	return gkeInputs(version, `node_pools = [{ name = "web", `+keys+` }]`)
}

func eksGroupKeys(version, keys string) string {
	return eksModule(version, `cluster_name = "shop"`, `eks_managed_node_groups = { web = { `+keys+` } }`)
}

// inputEdits are changes to a call of a public module, written as edits are.
var inputEdits = map[string]struct{ source, want string }{
	"protection is off":            {gkeInputs("44.2.0", `ip_range_pods = "«a|b»"`), gkeReplaced},
	"protection is on by default":  {gkeCall("private-cluster", "29.0.0", `ip_range_pods = "«a|b»"`), gkeGuarded},
	"protection does not exist":    {gkeCall("private-cluster", "28.0.0", `ip_range_pods = "«a|b»"`), gkeReplaced},
	"protection is lifted":         {gkeCall("private-cluster", "44.2.0", "«|"+unprotected+"»"), ""},
	"an unprotected cluster goes":  {googleRoot + "«" + gkeInputs("44.2.0", "") + "|»", "gke/cluster-deleted"},
	"confidential nodes":           {gkeInputs("36.0.0", `«|enable_confidential_nodes = true»`), gkeReplaced},
	"a client certificate":         {gkeInputs("36.0.0", `«|issue_client_certificate = true»`), gkeReplaced},
	"alpha features":               {gkeInputs("36.0.0", `«|enable_kubernetes_alpha = true»`), gkeReplaced},
	"TPUs":                         {gkeInputs("36.0.0", `«|enable_tpu = true»`), gkeReplaced},
	"subsetting is turned on":      {gkeInputs("44.2.0", `«|enable_l4_ilb_subsetting = true»`), ""},
	"subsetting is left out":       {gkeInputs("44.2.0", `«enable_l4_ilb_subsetting = true|»`), gkeReplaced},
	"FQDN policies are turned off": {gkeInputs("44.2.0", `enable_fqdn_network_policy = «true|false»`), gkeReplaced},
	"a beta API is added":          {gkeInputs("44.2.0", `«|enable_k8s_beta_apis = ["a"]»`), ""},
	"a beta API is dropped":        {gkeInputs("44.2.0", `«enable_k8s_beta_apis = ["a"]|»`), gkeReplaced},
	"the stack, in provider 5":     {gkeInputs("32.0.0", `«|stack_type = "IPV4_IPV6"»`), gkeReplaced},
	"the stack, in provider 7":     {gkeInputs("44.2.0", `«|stack_type = "IPV4_IPV6"»`), ""},
	"the datapath is left out":     {gkeInputs("44.2.0", `«datapath_provider = "ADVANCED_DATAPATH"|»`), gkeReplaced},
	"another host project":         {gkeInputs("44.2.0", `network_project_id = "«a|b»"`), gkeReplaced},
	"the own project is written":   {gkeInputs("44.2.0", `«|network_project_id = "acme"»`), ""},
	"the endpoint's subnetwork":    {gkeInputs("44.2.0", `private_endpoint_subnetwork = "«a|b»"`), gkeReplaced},
	"a key that no node takes":     {gkeInputs("44.2.0", `boot_disk_kms_key = "«a|b»"`), ""},
	"image streaming":              {gkeInputs("44.2.0", `«|enable_gcfs = true»`), gkeRolled},
	"a key for provisioned nodes": {
		gkeInputs("44.2.0", "cluster_autoscaling = { enabled = true }\nboot_disk_kms_key = \"«a|b»\""), gkeReplaced},
	"Cloud DNS, in provider 4": {
		gkeCall("private-cluster", "28.0.0", `«|cluster_dns_provider = "CLOUD_DNS"»`), gkeReplaced},
	"defaults are written out": {gkeInputs("44.2.0", `«|enable_confidential_nodes = false
		issue_client_certificate = false
		enable_kubernetes_alpha  = false
		enable_gcfs              = false
		stack_type               = "IPV4"
		datapath_provider        = "DATAPATH_PROVIDER_UNSPECIFIED"»`), ""},
	"a bump across many releases": {gkeCall("private-cluster", "«33.1.0|44.2.0»", `master_ipv4_cidr_block = "10.0.0.0/28"`), ""},

	"to Autopilot":   {gkeCall("«|beta-autopilot-»private-cluster", "36.0.0", unprotected), gkeReplaced},
	"from Autopilot": {gkeCall("«beta-autopilot-|»private-cluster", "36.0.0", unprotected), gkeReplaced},
	"to beta":        {gkeCall("«|beta-»private-cluster", "36.0.0", unprotected), ""},
	"to safer":       {gkeCall("«private|safer»-cluster", "36.0.0", unprotected), "gke/cluster-deleted"},
	"from safer":     {gkeCall("«safer|private»-cluster", "36.0.0", unprotected), "gke/cluster-deleted"},

	"placement":                 {gkePoolKeys("44.2.0", `«|placement_policy = "COMPACT"»`), gkePoolReplaced},
	"queued provisioning":       {gkePoolKeys("44.2.0", `«|queued_provisioning = true»`), gkePoolReplaced},
	"a reservation":             {gkePoolKeys("44.2.0", `«|consume_reservation_type = "ANY_RESERVATION"»`), gkePoolReplaced},
	"confidential storage":      {gkePoolKeys("44.2.0", `«|enable_confidential_storage = true»`), gkePoolReplaced},
	"ephemeral storage":         {gkePoolKeys("44.2.0", `local_ssd_ephemeral_storage_count = «1|2»`), gkePoolReplaced},
	"a secondary disk":          {gkePoolKeys("44.2.0", `secondary_boot_disk = "«a|b»"`), gkePoolReplaced},
	"threads":                   {gkePoolKeys("44.2.0", `«|threads_per_core = 1»`), gkePoolReplaced},
	"a sandbox":                 {gkePoolKeys("44.2.0", `«|sandbox_enabled = true»`), gkePoolReplaced},
	"a run duration":            {gkePoolKeys("44.2.0", `«|max_run_duration = "60s"»`), gkePoolReplaced},
	"flex start":                {gkePoolKeys("38.0.0", `«|flex_start = true»`), gkePoolReplaced},
	"flex start is passed over": {gkePoolKeys("37.1.0", `«|flex_start = true»`), ""},
	"a bump takes up a key":     {gkePoolKeys("«37.1.0|38.0.0»", `flex_start = true`), gkePoolReplaced},
	"sole tenancy": {
		gkePoolKeys("44.2.0", `node_affinity = jsonencode({ key = "a", operator = "IN", values = ["«a|b»"] })`), gkePoolReplaced},
	"the logging variant": {gkePoolKeys("44.2.0", `«|logging_variant = "MAX_THROUGHPUT"»`), gkeRolled},
	"the bandwidth tier":  {gkePoolKeys("44.2.0", `«|total_egress_bandwidth_tier = "TIER_1"»`), gkeRolled},
	"storage pools":       {gkePoolKeys("44.2.0", `storage_pools = "«a|b»"`), gkeRolled},
	"huge pages":          {gkeInputs("44.2.0", `«|node_pools_hugepage_size_2m = { all = "8" }»`), gkeRolled},
	"the cgroup mode":     {gkeInputs("44.2.0", `node_pools_cgroup_mode = { all = "CGROUP_MODE_V«1|2»" }`), gkeRolled},
	"the cgroup mode is left out": {
		gkeInputs("44.2.0", `«node_pools_cgroup_mode = { all = "CGROUP_MODE_V2" }|»`), ""},

	"EKS: protection is on": {
		eksModule("21.1.0", `name = "«shop|store»"`, `deletion_protection = true`), "eks/change-refused eks/cluster-replaced"},
	"EKS: the role loses its prefix": {
		eksModule("20.31.0", `cluster_name = "shop"`, `«|iam_role_use_name_prefix = false»`), "eks/cluster-replaced"},
	"EKS: another control plane on an Outpost": {eksModule("21.1.0", `name = "shop"`,
		`outpost_config = { outpost_arns = ["a"], control_plane_instance_type = "m5.«|x»large" }`), "eks/cluster-replaced"},
	"EKS: remote networks, in provider 5": {eksModule("20.37.2", `cluster_name = "shop"`,
		`«|cluster_remote_network_config = { remote_node_networks = { cidrs = ["10.1.0.0/16"] } }»`), "eks/cluster-replaced"},
	"EKS: remote networks, in provider 6": {eksModule("21.19.0", `name = "shop"`,
		`«|remote_network_config = { remote_node_networks = { cidrs = ["10.1.0.0/16"] } }»`), ""},
	"EKS: a security group, in provider 4": {`provider "aws" { version = "4.67.0" }` + "\n" + eksModule("19.21.0",
		`cluster_name = "shop"`, `«|cluster_additional_security_group_ids = ["sg-1"]»`), "eks/cluster-replaced"},
	"EKS: a security group, in provider 5": {`provider "aws" { version = "5.95.0" }` + "\n" + eksModule("19.21.0",
		`cluster_name = "shop"`, `«|cluster_additional_security_group_ids = ["sg-1"]»`), ""},
	"EKS: CPU credits": {
		eksGroupKeys("20.31.0", `«|credit_specification = { cpu_credits = "standard" }»`), "eks/nodes-rolled"},
	"EKS: an empty block is written": {eksGroupKeys("20.31.0", `«|enclave_options = {}»`), ""},
	"EKS: no launch template":        {eksGroupKeys("20.31.0", `«|use_custom_launch_template = false»`), mayDisrupt},
}

func TestEditsToPublicModules(t *testing.T) {
	for name, c := range inputEdits {
		before, after := sides(c.source)
		resp := run(t, changeFrom(tree{"main.tf": before}, tree{"main.tf": after}))
		if got := brought(resp); got != c.want {
			t.Errorf("%s: got %q, want %q: %v", name, got, c.want, resp.GetFindings())
		}
	}
}
