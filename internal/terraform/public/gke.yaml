# What terraform-google-modules/kubernetes-engine makes of its inputs. The first layer describes the newest release of
# the module itself, and the later ones how submodules and older releases differ. An input that the model does not
# declare is null unless it is given. In a model, for_each takes a list, whose entries are keyed by their names.
# An argument that the model leaves out keeps the value that it has in state.
#
# The kubelet's settings are not modelled here: NormalizeKubeletConfig takes the module's inputs as they are.
tool: terraform-google-modules/kubernetes-engine
registry: terraform-google-modules/kubernetes-engine/google
repository: terraform-google-modules/terraform-google-kubernetes-engine
makes: [google_container_cluster, google_container_node_pool, google_service_account, random_id]
clusterSubmodules: ^$|cluster|node-pool
covers:
  - {releases: ">= 27.0.0", submodules: "^(modules/((beta-)?(private|public)|safer)-cluster(-update-variant)?)?$"}
  - {releases: ">= 27.0.0", submodules: "^modules/beta-autopilot-(private|public)-cluster$"}
twins:
  - {type: google_container_node_pool, name: windows_pools, of: pools}
# Read in versions.tf at each tag. The ceilings are among the layers. A safer cluster has the floor of the beta one
# that it calls.
providers: [google, google-beta]
floors:
  - {releases: ">= 27.0.0", least: 4.51.0, except: [4.65.0, 4.65.1]}
  - {releases: ">= 28.0.0", submodules: beta|safer, least: 4.76.0}
  - {releases: ">= 29.0.0", least: 5.0.0}
  - {releases: ">= 30.0.0", least: 5.9.0}
  - {releases: ">= 31.0.0", least: 5.25.0}
  - {releases: ">= 32.0.0", least: 5.40.0}
  - {releases: ">= 34.0.0", least: 5.44.2, except: [6.0.0, 6.0.1, 6.1.0, 6.2.0, 6.3.0, 6.4.0, 6.5.0, 6.6.0]}
  - {releases: ">= 33.0.0", submodules: autopilot, least: 5.40.0, except: [5.44.0]}
  - {releases: ">= 33.0.1", submodules: autopilot, least: 5.40.0, except: [5.44.0, 6.2.0]}
  - {releases: ">= 33.0.4", submodules: autopilot, least: 5.40.0, except: [5.44.0, 6.2.0, 6.3.0]}
  - {releases: ">= 35.0.0", least: 6.11.0}
  - {releases: ">= 36.0.0", least: 6.14.0}
  - {releases: ">= 37.0.0", least: 6.38.0}
  - {releases: ">= 38.0.0", least: 6.42.0}
  - {releases: ">= 39.0.0", least: 6.47.0}
  - {releases: ">= 41.0.0", least: 7.0.0}
  - {releases: ">= 44.0.0", least: 7.17.0}
layers:
  - inputs:
      name: [name]
      description: [description]
      project: [project_id]
      location: [zones, region]
      network: [network]
      subnetwork: [subnetwork]
      min_master_version: [kubernetes_version]
      ip_allocation_policy.cluster_secondary_range_name: [ip_range_pods]
      ip_allocation_policy.services_secondary_range_name: [ip_range_services]
      account_id: [service_account_name]
    source: |
      variable "regional" { default = true }
      variable "kubernetes_version" { default = "latest" }

      locals {
        location = var.regional ? var.region : var.zones[0]
        floor    = var.kubernetes_version == "latest" ? null : var.kubernetes_version
      }

      resource "google_container_cluster" "primary" {
        name               = var.name
        description        = var.description
        project            = var.project_id
        location           = local.location
        network            = coalesce(var.network)
        subnetwork         = var.subnetwork
        min_master_version = local.floor

        ip_allocation_policy {
          cluster_secondary_range_name  = var.ip_range_pods
          services_secondary_range_name = var.ip_range_services
        }
      }

  # All but Autopilot have pools.
  - when: {submodules: &with_pools "^(modules/(beta-)?(private|public|safer)-.*)?$"}
    inputs:
      datapath_provider: [datapath_provider]
      default_max_pods_per_node: [default_max_pods_per_node]
      enable_shielded_nodes: [enable_shielded_nodes]
      enable_intranode_visibility: [enable_intranode_visibility]
      network_policy.enabled: [network_policy, datapath_provider]
      addons_config.dns_cache_config.enabled: [dns_cache]
    entryInputs:
      "*": [each.$name]
      cluster: [name]
      project: [project_id]
      location: [zones, region]
      version: [each.version, kubernetes_version]
      node_config.service_account: [each.service_account, service_account, compute_engine_service_account]
      node_config.oauth_scopes: &scopes [node_pools_oauth_scopes.$key, node_pools_oauth_scopes.all]
      node_config.metadata: &metadata
        - node_pools_metadata.$key
        - node_pools_metadata.all
        - node_pools_metadata.default_values
        - enable_default_node_pools_metadata
        - disable_legacy_metadata_endpoints
      node_config.taint: &taints [node_pools_taints.$key, node_pools_taints.all]
      node_config.resource_labels: [node_pools_resource_labels.$key, node_pools_resource_labels.all]
      node_config.linux_node_config.sysctls:
        - node_pools_linux_node_configs_sysctls.$key
        - node_pools_linux_node_configs_sysctls.all
      node_config.workload_metadata_config.mode: [each.node_metadata, node_metadata]
      node_config.gcfs_config: [each.enable_gcfs]
      node_config.gcfs_config.enabled: [each.enable_gcfs]
      node_config.gvnic: [each.enable_gvnic]
      node_config.gvnic.enabled: [each.enable_gvnic]
      node_config.guest_accelerator: [each.accelerator_count]
      node_config.guest_accelerator.count: [each.accelerator_count]
      node_config.guest_accelerator.type: [each.accelerator_type]
      node_config.local_nvme_ssd_block_config: [each.local_nvme_ssd_count]
      node_config.local_nvme_ssd_block_config.local_ssd_count: [each.local_nvme_ssd_count]
      keepers.oauth_scopes: *scopes
      keepers.metadata: *metadata
      keepers.taints: *taints
      keepers.labels: [node_pools_labels.$key, node_pools_labels.all]
      keepers.tags: [node_pools_tags.$key, node_pools_tags.all]
    source: |
      variable "node_pools" {
        default  = [{ name = "default-node-pool" }]
        nullable = false
      }
      variable "windows_node_pools" {
        default  = []
        nullable = false
      }
      variable "release_channel" { default = "REGULAR" }
      variable "default_max_pods_per_node" { default = 110 }
      variable "enable_shielded_nodes" { default = true }
      variable "enable_intranode_visibility" { default = false }
      variable "network_policy" { default = false }
      variable "dns_cache" { default = false }
      variable "create_service_account" { default = true }
      variable "service_account" { default = "" }
      variable "node_metadata" { default = "GKE_METADATA" }
      variable "enable_default_node_pools_metadata" { default = true }
      variable "disable_legacy_metadata_endpoints" { default = true }

      locals {
        has_network_policy = var.network_policy
        upgrades_itself    = var.regional || var.release_channel != "UNSPECIFIED"

        given_account    = var.service_account
        uses_own_account = var.create_service_account && contains(["", "create"], local.given_account)
        account = local.uses_own_account ? google_service_account.cluster_service_account[0].email : local.given_account

        metadata_modes = { UNSPECIFIED = null, GKE_METADATA_SERVER = "GKE_METADATA", EXPOSE = "GCE_METADATA" }
        metadata_mode  = lookup(local.metadata_modes, var.node_metadata, var.node_metadata)

        usual_scopes    = ["https://www.googleapis.com/auth/cloud-platform"]
        scopes          = merge({ all = local.usual_scopes }, var.node_pools_oauth_scopes)
        metadata        = merge({ all = {}, default_values = {} }, var.node_pools_metadata)
        taints          = merge({ all = [] }, var.node_pools_taints)
        resource_labels = merge({ all = {} }, var.node_pools_resource_labels)
        sysctls         = merge({ all = {} }, var.node_pools_linux_node_configs_sysctls)
        names_cluster   = lookup(local.metadata.default_values, "cluster_name", var.enable_default_node_pools_metadata)
        names_pool      = lookup(local.metadata.default_values, "node_pool", var.enable_default_node_pools_metadata)

        # These say what the release makes of some keys of a pool's entry. It passes over a key that it does not know.
        takes_pod_range   = true
        takes_gpu_driver  = true
        takes_gpu_sharing = true
        takes_nvme        = true
        counts_nvme       = true
        writes_gcfs_off   = true
        unwritten_gcfs    = null
      }

      resource "google_service_account" "cluster_service_account" {
        count      = 1
        account_id = var.service_account_name
      }

      resource "google_container_cluster" "primary" {
        # State may hold the unspecified provider as it is, or as nothing.
        datapath_provider = var.datapath_provider == "DATAPATH_PROVIDER_UNSPECIFIED" ? null : var.datapath_provider

        default_max_pods_per_node   = var.default_max_pods_per_node
        enable_shielded_nodes       = var.enable_shielded_nodes
        enable_intranode_visibility = var.enable_intranode_visibility

        network_policy { enabled = local.has_network_policy }
        addons_config {
          dns_cache_config { enabled = var.dns_cache }
        }
      }

      resource "google_container_node_pool" "pools" {
        for_each = var.node_pools

        name              = each.key
        cluster           = var.name
        project           = var.project_id
        location          = local.location
        max_pods_per_node = lookup(each.value, "max_pods_per_node", null)
        version = (
          lookup(each.value, "auto_upgrade", local.upgrades_itself) ? null : lookup(each.value, "version", local.floor)
        )

        network_config { pod_range = local.takes_pod_range ? lookup(each.value, "pod_range", null) : null }
        node_config {
          machine_type      = lookup(each.value, "machine_type", "e2-medium")
          image_type        = lookup(each.value, "image_type", "COS_CONTAINERD")
          disk_size_gb      = lookup(each.value, "disk_size_gb", 100)
          disk_type         = lookup(each.value, "disk_type", "pd-standard")
          local_ssd_count   = lookup(each.value, "local_ssd_count", 0)
          min_cpu_platform  = lookup(each.value, "min_cpu_platform", null)
          boot_disk_kms_key = lookup(each.value, "boot_disk_kms_key", null)
          preemptible       = lookup(each.value, "preemptible", false)
          spot              = lookup(each.value, "spot", false)
          service_account   = lookup(each.value, "service_account", local.account)
          oauth_scopes      = flatten([local.scopes.all, lookup(local.scopes, each.key, [])])
          resource_labels   = merge(local.resource_labels.all, lookup(local.resource_labels, each.key, {}))
          metadata = merge(
            local.names_cluster ? { cluster_name = var.name } : {},
            local.names_pool ? { node_pool = each.key } : {},
            local.metadata.all,
            lookup(local.metadata, each.key, {}),
            { disable-legacy-endpoints = var.disable_legacy_metadata_endpoints },
          )

          shielded_instance_config {
            enable_secure_boot          = lookup(each.value, "enable_secure_boot", false)
            enable_integrity_monitoring = lookup(each.value, "enable_integrity_monitoring", true)
          }
          workload_metadata_config {
            mode = local.metadata_mode == null ? null : lookup(each.value, "node_metadata", local.metadata_mode)
          }
          linux_node_config {
            sysctls = (
              contains(var.windows_node_pools[*].name, each.key) ? null :
              merge(local.sysctls.all, lookup(local.sysctls, each.key, {}))
            )
          }
          dynamic "taint" {
            for_each = flatten([local.taints.all, lookup(local.taints, each.key, [])])
            content {
              key    = taint.value.key
              value  = taint.value.value
              effect = taint.value.effect
            }
          }
          dynamic "gcfs_config" {
            for_each = [
              for flag in [tobool(lookup(each.value, "enable_gcfs", local.unwritten_gcfs))] : flag
              if flag == true || flag == false && local.writes_gcfs_off
            ]
            content { enabled = gcfs_config.value }
          }
          dynamic "gvnic" {
            for_each = lookup(each.value, "enable_gvnic", false) ? [1] : []
            content { enabled = true }
          }
          dynamic "local_nvme_ssd_block_config" {
            for_each = local.takes_nvme && lookup(each.value, "local_nvme_ssd_count", 0) > 0 ? [1] : []
            content { local_ssd_count = local.counts_nvme ? each.value.local_nvme_ssd_count : 1 }
          }
          dynamic "guest_accelerator" {
            for_each = lookup(each.value, "accelerator_count", 0) > 0 ? [1] : []
            content {
              type               = lookup(each.value, "accelerator_type", null)
              count              = each.value.accelerator_count
              gpu_partition_size = lookup(each.value, "gpu_partition_size", null)

              dynamic "gpu_driver_installation_config" {
                for_each = local.takes_gpu_driver && lookup(each.value, "gpu_driver_version", "") != "" ? [1] : []
                content { gpu_driver_version = each.value.gpu_driver_version }
              }
              dynamic "gpu_sharing_config" {
                for_each = local.takes_gpu_sharing && lookup(each.value, "gpu_sharing_strategy", "") != "" ? [1] : []
                content {
                  gpu_sharing_strategy       = each.value.gpu_sharing_strategy
                  max_shared_clients_per_gpu = lookup(each.value, "max_shared_clients_per_gpu", 2)
                }
              }
            }
          }
        }
      }

      resource "google_container_node_pool" "windows_pools" { for_each = var.windows_node_pools }

  - when: {releases: ">= 33.0.0, < 33.1.0"}
    source: |
      locals { unwritten_gcfs = false }

  - when: {releases: "< 33.0.0"}
    source: |
      locals { writes_gcfs_off = false }

  - when: {releases: "< 32.0.0", submodules: "^(modules/(private|public)-.*)?$"}
    ignoresKubeletKeys: true
    source: |
      variable "enable_intranode_visibility" { default = null }

  - when: {releases: "< 31.0.0"}
    source: |
      locals {
        takes_gpu_sharing = false
        counts_nvme       = false
      }

  - when: {releases: "< 30.3.0"}
    source: |
      locals { takes_nvme = false }

  - when: {releases: "< 30.0.0", submodules: "^(modules/(private|public)-.*)?$"}
    source: |
      locals { takes_pod_range = false }

  - when: {releases: "< 29.0.0"}
    source: |
      locals { takes_gpu_driver = false }

  - when: {submodules: private|safer}
    inputs:
      private_cluster_config.enable_private_nodes: [enable_private_nodes]
      private_cluster_config.master_ipv4_cidr_block: [master_ipv4_cidr_block]
    source: |
      variable "enable_private_nodes" { default = true }

      resource "google_container_cluster" "primary" {
        dynamic "private_cluster_config" {
          for_each = var.enable_private_nodes ? [1] : []
          content {
            enable_private_nodes   = true
            master_ipv4_cidr_block = var.private_endpoint_subnetwork == null ? var.master_ipv4_cidr_block : null
          }
        }
      }

  - when: {releases: "< 35.0.0", submodules: ^modules/(beta-)?private}
    source: &first_control_plane_range |
      variable "master_ipv4_cidr_block" { default = "10.0.0.0/28" }

  - when: {releases: "< 30.3.0", submodules: autopilot-private}
    source: *first_control_plane_range

  - when: {releases: "< 33.0.0", submodules: private}
    source: |
      variable "enable_private_nodes" { default = false }

  # These call beta-private-cluster, or its update variant.
  - when: {submodules: ^modules/safer-}
    within: module.gke
    source: |
      variable "master_ipv4_cidr_block" { default = "10.0.0.0/28" }
      variable "datapath_provider" { default = "ADVANCED_DATAPATH" }
      variable "compute_engine_service_account" { default = "" }

      locals {
        has_network_policy = var.datapath_provider != "ADVANCED_DATAPATH"
        given_account      = var.compute_engine_service_account
      }

  - when: {submodules: ^modules/(beta|safer)-}
    source: |
      resource "google_container_cluster" "primary" { provider = google-beta }

  - when: {submodules: ^modules/(beta-(private|public)|safer)-}
    source: |
      resource "google_container_node_pool" "pools" { provider = google-beta }

  - when: {submodules: autopilot}
    source: |
      resource "google_container_cluster" "primary" { enable_autopilot = true }

  # A pool's name ends in a random suffix, which is made anew when a keeper changes.
  - when: {submodules: -update-variant$}
    keptInName: [node_config.taint]
    source: |
      locals {
        # The keys of a pool's entry that are keepers, by the major release that added them.
        keys_27 = [
          "accelerator_count", "accelerator_type", "enable_secure_boot", "enable_integrity_monitoring",
          "local_ssd_count", "max_pods_per_node", "min_cpu_platform", "pod_range", "preemptible", "spot",
          "service_account",
        ]
        keys_29 = ["gpu_partition_size", "placement_policy", "boot_disk_kms_key"]
        keys_31 = ["gpu_driver_version", "gpu_sharing_strategy", "max_shared_clients_per_gpu", "queued_provisioning"]
        keys_32 = ["enable_confidential_storage"]
        keys_33 = ["consume_reservation_type", "reservation_affinity_key", "reservation_affinity_values"]
        keys_34 = ["secondary_boot_disk"]
        keys_37 = ["policy_name", "tpu_topology", "local_ssd_encryption_mode", "max_run_duration"]
        keys_38 = ["flex_start", "local_ssd_ephemeral_storage_count", "ephemeral_storage_local_ssd_data_cache_count"]

        keys_until_35 = []
        keys_until_37 = []
        keeper_keys = flatten([
          local.keys_27, local.keys_29, local.keys_31, local.keys_32, local.keys_33, local.keys_34, local.keys_37,
          local.keys_38, local.keys_until_35, local.keys_until_37,
        ])

        keeps_labels_and_tags = false
        labels                = merge({ all = {} }, var.node_pools_labels)
        tags                  = merge({ all = [] }, var.node_pools_tags)
      }

      resource "random_id" "name" {
        for_each = flatten([var.node_pools, var.windows_node_pools])

        keepers = merge({ for key in local.keeper_keys : key => lookup(each.value, key, "") }, {
          oauth_scopes = join(",", sort(flatten([local.scopes.all, lookup(local.scopes, each.key, [])])))
          metadata = join(",", sort(flatten([
            for scope in ["all", each.key] : [for key, value in lookup(local.metadata, scope, {}) : [key, value]]
          ])))
          taints = join(",", sort(flatten([
            for scope in ["all", each.key] :
            [for taint in lookup(local.taints, scope, []) : join("/", [scope, taint.key, taint.value, taint.effect])]
          ])))
          labels = !local.keeps_labels_and_tags ? null : join(",", sort(flatten([
            for scope in ["all", each.key] : [for key, value in lookup(local.labels, scope, {}) : [key, value]]
          ])))
          tags = !local.keeps_labels_and_tags ? null : join(",", sort(flatten([
            for scope in ["all", each.key] : lookup(local.tags, scope, [])
          ])))
        })
      }

      resource "google_container_node_pool" "pools" {
        name = random_id.name[each.key].hex
        lifecycle { create_before_destroy = true }
      }

  - when: {submodules: ^modules/(beta|safer)-.*-update-variant$}
    source: |
      locals { keys_34 = ["secondary_boot_disk", "local_ssd_ephemeral_count"] }

  - when: {releases: "< 38.0.0", submodules: -update-variant$}
    source: |
      locals { keys_38 = [] }

  - when: {releases: "< 37.1.0", submodules: -update-variant$}
    source: |
      locals { keys_37 = ["policy_name", "tpu_topology", "local_ssd_encryption_mode"] }

  - when: {releases: "< 37.0.0", submodules: -update-variant$}
    keptInName: [node_config.gvnic]
    source: |
      locals {
        keys_37       = []
        keys_until_37 = ["enable_gvnic", "enable_confidential_nodes"]
      }

  - when: {releases: "< 35.0.0", submodules: -update-variant$}
    keptInName: [node_config.machine_type, node_config.disk_size_gb, node_config.disk_type]
    source: |
      locals { keys_until_35 = ["machine_type", "disk_size_gb", "disk_type", "enable_gcfs"] }

  - when: {releases: "< 34.0.0", submodules: -update-variant$}
    source: |
      locals { keys_34 = [] }

  - when: {releases: "< 33.1.0", submodules: -update-variant$}
    source: |
      locals { keys_until_37 = ["enable_gvnic"] }

  - when: {releases: "< 33.0.0", submodules: -update-variant$}
    source: |
      locals { keys_33 = [] }

  - when: {releases: "< 32.0.0", submodules: -update-variant$}
    source: |
      locals { keys_32 = [] }

  - when: {releases: "< 31.0.0", submodules: -update-variant$}
    source: |
      locals { keys_31 = [] }

  - when: {releases: "< 29.0.0", submodules: -update-variant$}
    source: |
      locals {
        keys_29               = []
        keeps_labels_and_tags = true
      }

  - when: {releases: "< 45.0.0"}
    source: |
      provider "google" { version = "< 8.0.0" }
      provider "google-beta" { version = "< 8.0.0" }

  - when: {releases: "< 38.1.0"}
    source: |
      provider "google" { version = "< 7.0.0" }
      provider "google-beta" { version = "< 7.0.0" }

  - when: {releases: 33.0.4, submodules: autopilot}
    source: |
      provider "google" { version = "< 6.2.0" }
      provider "google-beta" { version = "< 6.2.0" }

  - when: {releases: "< 33.0.0"}
    source: |
      provider "google" { version = "< 6.0.0" }
      provider "google-beta" { version = "< 6.0.0" }

  - when: {releases: "< 29.0.0"}
    source: |
      provider "google" { version = "< 5.0.0" }
      provider "google-beta" { version = "< 5.0.0" }

  # The inputs that are gone. A release past the table may have any of them again.
  - when: {releases: ">= 33.0.0, < 45.0.0"}
    refused: [input: monitoring_observability_metrics_relay_mode]
  - when: {releases: ">= 40.0.0, < 45.0.0"}
    refused: [input: additional_pod_ranges_config]
  - when: {releases: ">= 42.0.0, < 45.0.0", submodules: *with_pools}
    refused: [input: default_compute_class_enabled]
  - when: {releases: ">= 43.0.0, < 45.0.0"}
    refused: [input: istio_auth|istio|kalm_config]
  - when: {releases: ">= 34.0.0, < 45.0.0", submodules: autopilot}
    refused: [input: stub_domains|upstream_nameservers]
  - when: {releases: ">= 36.0.0, < 45.0.0", submodules: autopilot}
    refused: [input: enable_gcfs|gcs_fuse_csi_driver|logging_variant]
  - when: {releases: ">= 37.0.0, < 45.0.0", submodules: autopilot}
    refused: [input: configure_ip_masq|non_masquerade_cidrs|ip_masq_resync_interval|ip_masq_link_local]
