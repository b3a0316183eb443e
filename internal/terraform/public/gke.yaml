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
      network: [network, network_project_id]
      subnetwork: [subnetwork]
      min_master_version: [kubernetes_version]
      ip_allocation_policy.cluster_secondary_range_name: [ip_range_pods]
      ip_allocation_policy.services_secondary_range_name: [ip_range_services]
      account_id: [service_account_name]
      deletion_protection: [deletion_protection]
      cluster_ipv4_cidr: [cluster_ipv4_cidr]
      enable_fqdn_network_policy: [enable_fqdn_network_policy]
      enable_l4_ilb_subsetting: [enable_l4_ilb_subsetting]
      enable_multi_networking: [enable_multi_networking]
      ip_allocation_policy.stack_type: [stack_type]
      confidential_nodes: [enable_confidential_nodes]
      confidential_nodes.enabled: [enable_confidential_nodes]
      enable_k8s_beta_apis: [enable_k8s_beta_apis]
      enable_k8s_beta_apis.enabled_apis: [enable_k8s_beta_apis]
      master_auth.client_certificate_config.issue_client_certificate: [issue_client_certificate]
      cluster_autoscaling.auto_provisioning_defaults.boot_disk_kms_key: [boot_disk_kms_key]
    source: |
      variable "regional" { default = true }
      variable "kubernetes_version" { default = "latest" }
      variable "network_project_id" { default = "" }
      variable "deletion_protection" { default = true }
      variable "enable_l4_ilb_subsetting" { default = false }
      variable "enable_confidential_nodes" { default = false }
      variable "issue_client_certificate" { default = false }
      variable "enable_k8s_beta_apis" { default = [] }
      variable "create_service_account" { default = true }
      variable "service_account" { default = "" }

      locals {
        location = var.regional ? var.region : var.zones[0]
        floor    = var.kubernetes_version == "latest" ? null : var.kubernetes_version

        # The cluster's own project is left out of the link, so that a name is compared even if that is not known.
        shared_network = "projects/${var.network_project_id}/global/networks/${var.network}"
        network        = var.network_project_id == "" ? coalesce(var.network) : local.shared_network
      }

      resource "google_container_cluster" "primary" {
        name               = var.name
        description        = var.description
        project            = var.project_id
        location           = local.location
        network            = local.network
        subnetwork         = var.subnetwork
        min_master_version = local.floor

        deletion_protection        = var.deletion_protection
        cluster_ipv4_cidr          = var.cluster_ipv4_cidr
        enable_autopilot           = false
        enable_fqdn_network_policy = var.enable_fqdn_network_policy
        enable_l4_ilb_subsetting   = var.enable_l4_ilb_subsetting
        enable_multi_networking    = var.enable_multi_networking

        ip_allocation_policy {
          cluster_secondary_range_name  = var.ip_range_pods
          services_secondary_range_name = var.ip_range_services
          stack_type                    = var.stack_type
        }
        master_auth {
          client_certificate_config { issue_client_certificate = var.issue_client_certificate }
        }
        cluster_autoscaling {
          dynamic "auto_provisioning_defaults" {
            for_each = local.provisions_nodes ? [1] : []
            content { boot_disk_kms_key = var.boot_disk_kms_key }
          }
        }
        dynamic "confidential_nodes" {
          for_each = var.enable_confidential_nodes == true ? [1] : []
          content { enabled = true }
        }
        dynamic "enable_k8s_beta_apis" {
          for_each = length(var.enable_k8s_beta_apis) > 0 ? [1] : []
          content { enabled_apis = var.enable_k8s_beta_apis }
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
      enable_kubernetes_alpha: [enable_kubernetes_alpha]
      enable_tpu: [enable_tpu]
      node_pool_defaults.node_config_defaults.gcfs_config.enabled: [enable_gcfs]
      dns_config: [cluster_dns_provider]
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
      node_config.linux_node_config.cgroup_mode: [node_pools_cgroup_mode.$key, node_pools_cgroup_mode.all]
      node_config.linux_node_config.transparent_hugepage_enabled:
        [node_pools_transparent_hugepage_enabled.$key, node_pools_transparent_hugepage_enabled.all]
      node_config.linux_node_config.transparent_hugepage_defrag:
        [node_pools_transparent_hugepage_defrag.$key, node_pools_transparent_hugepage_defrag.all]
      node_config.linux_node_config.hugepages_config.hugepage_size_2m:
        [node_pools_hugepage_size_2m.$key, node_pools_hugepage_size_2m.all]
      node_config.linux_node_config.hugepages_config.hugepage_size_1g:
        [node_pools_hugepage_size_1g.$key, node_pools_hugepage_size_1g.all]
      node_config.advanced_machine_features: [each.threads_per_core, each.enable_nested_virtualization]
      node_config.confidential_nodes: [each.enable_confidential_nodes]
      node_config.confidential_nodes.enabled: [each.enable_confidential_nodes]
      node_config.ephemeral_storage_local_ssd_config:
        [each.local_ssd_ephemeral_storage_count, each.ephemeral_storage_local_ssd_data_cache_count]
      node_config.ephemeral_storage_local_ssd_config.local_ssd_count: [each.local_ssd_ephemeral_storage_count]
      node_config.ephemeral_storage_local_ssd_config.data_cache_count:
        [each.ephemeral_storage_local_ssd_data_cache_count]
      node_config.fast_socket.enabled: [each.enable_fast_socket]
      node_config.reservation_affinity: [each.consume_reservation_type, each.queued_provisioning]
      node_config.reservation_affinity.key: [each.reservation_affinity_key]
      node_config.reservation_affinity.values: [each.reservation_affinity_values]
      node_config.sandbox_config: [each.sandbox_enabled, sandbox_enabled]
      node_config.secondary_boot_disks: [each.secondary_boot_disk]
      node_config.secondary_boot_disks.disk_image: [each.secondary_boot_disk]
      node_config.secondary_boot_disks.mode: [each.secondary_boot_disk_mode]
      node_config.sole_tenant_config: [each.node_affinity]
      node_config.windows_node_config.osversion: [each.windows_node_config_os_version]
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
      variable "enable_gcfs" { default = false }
      variable "sandbox_enabled" { default = false }
      variable "datapath_provider" { default = "DATAPATH_PROVIDER_UNSPECIFIED" }
      variable "cluster_autoscaling" { default = { enabled = false } }
      variable "node_metadata" { default = "GKE_METADATA" }
      variable "enable_default_node_pools_metadata" { default = true }
      variable "disable_legacy_metadata_endpoints" { default = true }

      locals {
        has_network_policy = var.network_policy
        upgrades_itself    = var.regional || var.release_channel != "UNSPECIFIED"
        has_compute_class  = lookup(var.cluster_autoscaling, "enable_default_compute_class", false) == true
        provisions_nodes   = var.cluster_autoscaling.enabled || local.has_compute_class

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
        takes_placement   = true
        takes_sandbox     = false

        # Each of these is true from the release that it names, which brought the keys that it guards.
        from_28   = true
        from_31   = true
        from_32   = true
        from_33   = true
        from_34   = true
        from_35   = true
        from_36_1 = true
        from_36_3 = true
        from_37   = true
        from_37_1 = true
        from_38   = true
        from_44_2 = true

        # A pool's own entry in these holds, and else the entry "all".
        cgroup_modes     = merge({ all = "" }, var.node_pools_cgroup_mode)
        hugepage_modes   = merge({ all = "" }, var.node_pools_transparent_hugepage_enabled)
        hugepage_defrags = merge({ all = "" }, var.node_pools_transparent_hugepage_defrag)
        hugepages_2m     = merge({ all = "" }, var.node_pools_hugepage_size_2m)
        hugepages_1g     = merge({ all = "" }, var.node_pools_hugepage_size_1g)
        usual_cgroup     = local.cgroup_modes.all
      }

      resource "google_service_account" "cluster_service_account" {
        count      = 1
        account_id = var.service_account_name
      }

      resource "google_container_cluster" "primary" {
        datapath_provider           = var.datapath_provider
        default_max_pods_per_node   = var.default_max_pods_per_node
        enable_shielded_nodes       = var.enable_shielded_nodes
        enable_intranode_visibility = var.enable_intranode_visibility
        enable_kubernetes_alpha     = var.enable_kubernetes_alpha
        enable_tpu                  = var.enable_tpu

        network_policy { enabled = local.has_network_policy }
        addons_config {
          dns_cache_config { enabled = var.dns_cache }
        }
        node_pool_defaults {
          node_config_defaults {
            gcfs_config { enabled = var.enable_gcfs }
          }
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

        network_config {
          pod_range = local.takes_pod_range ? lookup(each.value, "pod_range", null) : null

          dynamic "network_performance_config" {
            for_each = local.from_36_3 && lookup(each.value, "total_egress_bandwidth_tier", "") != "" ? [1] : []
            content { total_egress_bandwidth_tier = each.value.total_egress_bandwidth_tier }
          }
        }
        dynamic "placement_policy" {
          for_each = local.takes_placement && lookup(each.value, "placement_policy", "") != "" ? [1] : []
          content { policy_name = local.from_37 ? lookup(each.value, "policy_name", null) : null }
        }
        dynamic "queued_provisioning" {
          for_each = local.from_31 && lookup(each.value, "queued_provisioning", false) ? [1] : []
          content { enabled = true }
        }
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

          logging_variant             = local.from_28 ? lookup(each.value, "logging_variant", "DEFAULT") : null
          enable_confidential_storage = local.from_32 ? lookup(each.value, "enable_confidential_storage", false) : null
          local_ssd_encryption_mode   = local.from_37 ? lookup(each.value, "local_ssd_encryption_mode", null) : null
          storage_pools               = local.from_37 ? compact([lookup(each.value, "storage_pools", "")]) : null
          max_run_duration            = local.from_37_1 ? lookup(each.value, "max_run_duration", null) : null
          flex_start                  = local.from_38 ? lookup(each.value, "flex_start", null) : null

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
            cgroup_mode = (
              contains(var.windows_node_pools[*].name, each.key) ? null :
              try(coalesce(lookup(local.cgroup_modes, each.key, ""), local.usual_cgroup), null)
            )
            transparent_hugepage_enabled = (
              contains(var.windows_node_pools[*].name, each.key) ? null :
              try(coalesce(lookup(local.hugepage_modes, each.key, ""), local.hugepage_modes.all), null)
            )
            transparent_hugepage_defrag = (
              contains(var.windows_node_pools[*].name, each.key) ? null :
              try(coalesce(lookup(local.hugepage_defrags, each.key, ""), local.hugepage_defrags.all), null)
            )

            hugepages_config {
              hugepage_size_2m = (
                contains(var.windows_node_pools[*].name, each.key) ? null :
                try(coalesce(lookup(local.hugepages_2m, each.key, ""), local.hugepages_2m.all), null)
              )
              hugepage_size_1g = (
                contains(var.windows_node_pools[*].name, each.key) ? null :
                try(coalesce(lookup(local.hugepages_1g, each.key, ""), local.hugepages_1g.all), null)
              )
            }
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
          dynamic "confidential_nodes" {
            for_each = local.from_34 && lookup(each.value, "enable_confidential_nodes", null) != null ? [1] : []
            content { enabled = tobool(each.value.enable_confidential_nodes) }
          }
          dynamic "fast_socket" {
            for_each = local.from_35 && lookup(each.value, "enable_fast_socket", null) != null ? [1] : []
            content { enabled = tobool(each.value.enable_fast_socket) }
          }
          dynamic "reservation_affinity" {
            for_each = (
              local.from_31 && lookup(each.value, "queued_provisioning", false) ? ["NO_RESERVATION"] :
              local.from_33 ? compact([lookup(each.value, "consume_reservation_type", "")]) : []
            )
            content {
              consume_reservation_type = reservation_affinity.value

              key = local.from_33 ? lookup(each.value, "reservation_affinity_key", null) : null
              values = !local.from_33 ? null : compact([
                for value in split(",", lookup(each.value, "reservation_affinity_values", "")) : trimspace(value)
              ])
            }
          }
          dynamic "ephemeral_storage_local_ssd_config" {
            for_each = (
              local.from_31 && lookup(each.value, "local_ssd_ephemeral_storage_count", 0) > 0 ||
              local.from_38 && lookup(each.value, "ephemeral_storage_local_ssd_data_cache_count", 0) > 0
            ) ? [1] : []
            content {
              local_ssd_count = tonumber(lookup(each.value, "local_ssd_ephemeral_storage_count", 0))
              data_cache_count = (
                local.from_38 ? tonumber(lookup(each.value, "ephemeral_storage_local_ssd_data_cache_count", 0)) : null
              )
            }
          }
          dynamic "secondary_boot_disks" {
            for_each = local.from_31 && lookup(each.value, "secondary_boot_disk", "") != "" ? [1] : []
            content {
              disk_image = each.value.secondary_boot_disk
              mode = (
                local.from_44_2 ? lookup(each.value, "secondary_boot_disk_mode", "CONTAINER_IMAGE_CACHE") :
                "CONTAINER_IMAGE_CACHE"
              )
            }
          }
          dynamic "advanced_machine_features" {
            for_each = (
              local.from_31 && lookup(each.value, "threads_per_core", 0) > 0 ||
              local.from_32 && lookup(each.value, "enable_nested_virtualization", false) ||
              local.from_38 && lookup(each.value, "performance_monitoring_unit", null) != null
            ) ? [1] : []
            content {
              threads_per_core = tonumber(lookup(each.value, "threads_per_core", 0))
              enable_nested_virtualization = (
                local.from_32 ? tobool(lookup(each.value, "enable_nested_virtualization", null)) : null
              )
            }
          }
          dynamic "sole_tenant_config" {
            for_each = local.from_36_1 && lookup(each.value, "node_affinity", null) != null ? [1] : []
            content {
              node_affinity {
                key      = lookup(jsondecode(each.value.node_affinity), "key", null)
                operator = lookup(jsondecode(each.value.node_affinity), "operator", null)
                values   = lookup(jsondecode(each.value.node_affinity), "values", [])
              }
            }
          }
          dynamic "sandbox_config" {
            for_each = local.takes_sandbox && lookup(each.value, "sandbox_enabled", var.sandbox_enabled) ? [1] : []
            content { sandbox_type = "gvisor" }
          }
          dynamic "windows_node_config" {
            for_each = local.from_37_1 && lookup(each.value, "windows_node_config_os_version", null) != null ? [1] : []
            content { osversion = each.value.windows_node_config_os_version }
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

  - when: {releases: "< 44.2.0"}
    source: |
      locals { from_44_2 = false }

  - when: {releases: "< 44.0.0"}
    source: |
      locals { has_compute_class = false }

  - when: {releases: "< 38.0.0"}
    source: |
      locals { from_38 = false }

  - when: {releases: "< 37.1.0"}
    source: |
      locals { from_37_1 = false }

  - when: {releases: "< 37.0.0"}
    source: |
      locals { from_37 = false }

  - when: {releases: "< 36.3.0"}
    source: |
      locals { from_36_3 = false }

  - when: {releases: "< 36.1.0"}
    source: |
      locals { from_36_1 = false }

  - when: {releases: "< 35.0.1"}
    source: |
      locals { usual_cgroup = "" }

  - when: {releases: "< 35.0.0"}
    source: |
      locals { from_35 = false }

  - when: {releases: "< 35.0.0", submodules: "^(modules/(private|public)-.*)?$"}
    source: |
      variable "enable_gcfs" { default = null }

  - when: {releases: "< 34.0.0"}
    source: |
      locals { from_34 = false }

  - when: {releases: ">= 33.0.0, < 33.1.0"}
    source: |
      locals { unwritten_gcfs = false }

  - when: {releases: "< 33.0.0"}
    source: |
      locals {
        writes_gcfs_off = false
        from_33         = false
      }

  - when: {releases: "< 32.0.0"}
    source: |
      locals { from_32 = false }

  - when: {releases: "< 32.0.0", submodules: "^(modules/(private|public)-.*)?$"}
    ignoresKubeletKeys: true
    source: |
      variable "enable_intranode_visibility" { default = null }

  - when: {releases: "< 31.0.0"}
    source: |
      locals {
        takes_gpu_sharing = false
        counts_nvme       = false
        from_31           = false
      }

  - when: {releases: "< 30.3.0"}
    source: |
      locals { takes_nvme = false }

  - when: {releases: "< 30.0.0", submodules: "^(modules/(private|public)-.*)?$"}
    source: |
      locals {
        takes_pod_range = false
        takes_placement = false
      }

  # Later releases need a provider that changes the DNS settings in place.
  - when: {releases: "< 30.0.0", submodules: *with_pools}
    source: |
      resource "google_container_cluster" "primary" {
        dynamic "dns_config" {
          for_each = var.cluster_dns_provider == "CLOUD_DNS" ? [1] : []
          content { cluster_dns = var.cluster_dns_provider }
        }
      }

  - when: {releases: "< 29.0.0"}
    source: |
      variable "deletion_protection" { default = false }
      variable "enable_gcfs" { default = null }

      locals { takes_gpu_driver = false }

  - when: {releases: "< 28.0.0"}
    source: |
      locals { from_28 = false }

  - when: {submodules: private|safer}
    inputs:
      private_cluster_config.enable_private_nodes: [enable_private_nodes]
      private_cluster_config.master_ipv4_cidr_block: [master_ipv4_cidr_block]
      private_cluster_config.private_endpoint_subnetwork: [private_endpoint_subnetwork]
    source: |
      variable "enable_private_nodes" { default = true }

      resource "google_container_cluster" "primary" {
        dynamic "private_cluster_config" {
          for_each = var.enable_private_nodes ? [1] : []
          content {
            enable_private_nodes   = true
            master_ipv4_cidr_block = var.private_endpoint_subnetwork == null ? var.master_ipv4_cidr_block : null

            private_endpoint_subnetwork = var.private_endpoint_subnetwork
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
    lacks: [google_container_cluster.primary, google_container_node_pool.pools, google_container_node_pool.windows_pools]
    source: |
      variable "master_ipv4_cidr_block" { default = "10.0.0.0/28" }
      variable "datapath_provider" { default = "ADVANCED_DATAPATH" }
      variable "compute_engine_service_account" { default = "" }

      locals {
        has_network_policy = var.datapath_provider != "ADVANCED_DATAPATH"
        given_account      = var.compute_engine_service_account
      }

  - when: {submodules: "^(modules/(beta|private|public)-.*)?$"}
    lacks:
      - module.gke.google_container_cluster.primary
      - module.gke.google_container_node_pool.pools
      - module.gke.google_container_node_pool.windows_pools

  - when: {submodules: ^modules/(beta|safer)-}
    source: |
      resource "google_container_cluster" "primary" { provider = google-beta }

  - when: {submodules: ^modules/(beta-(private|public)|safer)-}
    source: |
      locals { takes_sandbox = true }

      resource "google_container_node_pool" "pools" { provider = google-beta }

  - when: {submodules: autopilot}
    source: |
      locals {
        provisions_nodes = var.create_service_account || var.service_account != "" || var.boot_disk_kms_key != null
      }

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
