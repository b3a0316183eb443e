# What terraform-aws-modules/eks makes of its inputs. The first layer describes the newest release, and the later ones
# how older releases differ. An input that the model does not declare is null unless it is given. An argument that
# the model leaves out keeps the value that it has in state.
tool: terraform-aws-modules/eks
registry: terraform-aws-modules/eks/aws
repository: terraform-aws-modules/terraform-aws-eks
makes: [aws_eks_cluster, aws_eks_node_group, aws_iam_role, aws_launch_template]
clusterSubmodules: ^$
tellingInputs: [compute_config, cluster_compute_config]
covers:
  - {releases: ">= 18.0.0", submodules: ^$}
  - {releases: ">= 19.0.0", submodules: &group_alone ^modules/eks-managed-node-group$}
standalone: {modules/eks-managed-node-group: eks_managed_node_group}
# Read in versions.tf at each tag. The ceilings are among the layers.
providers: [aws]
floors:
  - {releases: ">= 18.0.0", least: "3.64"}
  - {releases: ">= 18.1.0", least: "3.72"}
  - {releases: ">= 19.0.0", least: "4.45"}
  - {releases: ">= 19.1.0", least: "4.47"}
  - {releases: ">= 19.17.0", least: "4.57"}
  - {releases: ">= 20.0.0", least: "5.34"}
  - {releases: ">= 20.4.0", least: "5.38"}
  - {releases: ">= 20.5.3", least: "5.40"}
  - {releases: ">= 20.17.0", least: "5.57"}
  - {releases: ">= 20.18.0", least: "5.58"}
  - {releases: ">= 20.21.0", least: "5.61"}
  - {releases: ">= 20.25.0", least: "5.70"}
  - {releases: ">= 20.27.0", least: "5.74"}
  - {releases: ">= 20.29.0", least: "5.75"}
  - {releases: ">= 20.31.0", least: "5.79"}
  - {releases: ">= 20.31.3", least: "5.81"}
  - {releases: ">= 20.33.0", least: "5.83"}
  - {releases: ">= 20.36.0", least: "5.95"}
  - {releases: ">= 21.0.0", least: "6.0"}
  - {releases: ">= 21.1.0", least: "6.9"}
  - {releases: ">= 21.3.0", least: "6.13"}
  - {releases: ">= 21.3.2", least: "6.15"}
  - {releases: ">= 21.9.0", least: "6.20"}
  - {releases: ">= 21.10.1", least: "6.23"}
  - {releases: ">= 21.12.0", least: "6.28"}
layers:
  - inputs:
      name: [name]
      version: [kubernetes_version]
      region: [region]
      role_arn: [iam_role_arn, create_iam_role]
      deletion_protection: [deletion_protection]
      outpost_config: [outpost_config]
      outpost_config.control_plane_instance_type: [outpost_config.control_plane_instance_type]
      outpost_config.control_plane_placement: [outpost_config.control_plane_placement]
      outpost_config.control_plane_placement.group_name: [outpost_config.control_plane_placement.group_name]
      remote_network_config: &remote_networks [remote_network_config, cluster_remote_network_config]
      remote_network_config.remote_node_networks.cidrs: *remote_networks
      remote_network_config.remote_pod_networks: *remote_networks
      remote_network_config.remote_pod_networks.cidrs: *remote_networks
      aws_iam_role.name: &role_name [iam_role_name, iam_role_use_name_prefix, name, cluster_name]
      aws_iam_role.name_prefix: *role_name
      aws_iam_role.path: [iam_role_path]
      vpc_config.subnet_ids: [control_plane_subnet_ids, subnet_ids]
      encryption_config: [encryption_config]
      kubernetes_network_config.ip_family: [ip_family]
      kubernetes_network_config.service_ipv4_cidr: [service_ipv4_cidr]
      access_config.authentication_mode: [authentication_mode]
      compute_config: [compute_config]
      compute_config.enabled: [compute_config.enabled]
      compute_config.node_pools: [compute_config.node_pools]
      compute_config.node_role_arn: [compute_config.node_role_arn, compute_config.enabled]
      kubernetes_network_config.elastic_load_balancing: [compute_config]
      kubernetes_network_config.elastic_load_balancing.enabled: [compute_config.enabled]
      storage_config: [compute_config]
      storage_config.block_storage: [compute_config]
      storage_config.block_storage.enabled: [compute_config.enabled]
    source: |
      variable "create" { default = true }
      variable "create_node_iam_role" { default = true }
      variable "create_auto_mode_iam_resources" { default = false }
      variable "authentication_mode" { default = "API_AND_CONFIG_MAP" }
      variable "create_iam_role" { default = true }
      variable "iam_role_use_name_prefix" { default = true }
      variable "prefix_separator" { default = "-" }
      variable "ip_family" { default = "ipv4" }
      variable "encryption_config" { default = {} }
      variable "control_plane_subnet_ids" { default = [] }
      variable "subnet_ids" { default = [] }
      variable "eks_managed_node_groups" {
        default  = {}
        nullable = false
      }

      locals {
        name          = var.name
        version       = var.kubernetes_version
        ip_family     = var.ip_family
        service_range = var.service_ipv4_cidr
        is_encrypted  = var.encryption_config != null
        is_on_outpost = length(merge(var.outpost_config, {})) > 0
        role_name     = coalesce(var.iam_role_name, "${local.name}-cluster")
        subnet_lists  = [for list in [var.control_plane_subnet_ids, var.subnet_ids] : list if length(list) > 0]

        outpost_placement = try(var.outpost_config.control_plane_placement, null)
        remote_networks   = merge(var.remote_network_config, {})

        given      = var.compute_config
        settings   = merge(local.given, {})
        enabled    = tobool(coalesce(lookup(local.settings, "enabled", null), false))
        listed     = lookup(local.settings, "node_pools", null)
        given_role = lookup(local.settings, "node_role_arn", null)

        has_compute_block = local.given != null
        has_other_blocks  = local.has_compute_block
        has_access_block  = true
        compute_flag      = local.enabled
        pools             = local.listed

        needs_role = local.enabled ? true : tobool(var.create_auto_mode_iam_resources)
        makes_role = var.create_node_iam_role ? local.needs_role : false
        own_role   = one(aws_iam_role.eks_auto[*].arn)
        role       = local.pools == null ? null : local.makes_role ? local.own_role : local.given_role
      }

      resource "aws_iam_role" "eks_auto" {
        count = local.makes_role ? 1 : 0
      }

      resource "aws_iam_role" "this" {
        count       = var.create_iam_role ? 1 : 0
        name        = var.iam_role_use_name_prefix ? null : local.role_name
        name_prefix = var.iam_role_use_name_prefix ? "${local.role_name}${var.prefix_separator}" : null
        path        = var.iam_role_path
      }

      module "eks_managed_node_group" {
        for_each = var.eks_managed_node_groups

        key      = each.key
        entry    = merge(each.value, {})
        defaults = var.eks_managed_node_group_defaults

        has_cluster     = var.create
        cluster_name    = local.name
        cluster_version = local.version
        region          = var.region
        subnet_ids      = var.subnet_ids
        tags            = var.tags
      }

      resource "aws_eks_cluster" "this" {
        count = var.create ? 1 : 0

        name                          = local.name
        version                       = local.version
        region                        = var.region
        role_arn                      = var.create_iam_role ? one(aws_iam_role.this[*].arn) : coalesce(var.iam_role_arn)
        bootstrap_self_managed_addons = false
        deletion_protection           = var.deletion_protection

        vpc_config { subnet_ids = local.subnet_lists[0] }
        dynamic "encryption_config" {
          for_each = local.is_encrypted && !local.is_on_outpost ? [1] : []
          content {}
        }
        dynamic "outpost_config" {
          for_each = local.is_on_outpost ? [1] : []
          content {
            control_plane_instance_type = lookup(var.outpost_config, "control_plane_instance_type", null)

            dynamic "control_plane_placement" {
              for_each = local.outpost_placement == null ? [] : [1]
              content { group_name = local.outpost_placement.group_name }
            }
          }
        }
        dynamic "remote_network_config" {
          for_each = length(local.remote_networks) > 0 && !local.is_on_outpost ? [1] : []
          content {
            remote_node_networks { cidrs = toset(lookup(local.remote_networks.remote_node_networks, "cidrs", null)) }
            dynamic "remote_pod_networks" {
              for_each = lookup(local.remote_networks, "remote_pod_networks", null) == null ? [] : [1]
              content { cidrs = toset(lookup(local.remote_networks.remote_pod_networks, "cidrs", null)) }
            }
          }
        }
        dynamic "access_config" {
          for_each = local.has_access_block ? [1] : []
          content {
            authentication_mode                         = var.authentication_mode
            bootstrap_cluster_creator_admin_permissions = false
          }
        }
        dynamic "compute_config" {
          for_each = local.has_compute_block ? [1] : []
          content {
            enabled       = local.compute_flag
            node_pools    = local.pools
            node_role_arn = local.role
          }
        }
        kubernetes_network_config {
          ip_family         = local.is_on_outpost ? null : local.ip_family
          service_ipv4_cidr = local.is_on_outpost ? null : local.service_range

          dynamic "elastic_load_balancing" {
            for_each = local.has_other_blocks ? [1] : []
            content { enabled = local.enabled }
          }
        }
        storage_config {
          dynamic "block_storage" {
            for_each = local.has_other_blocks ? [1] : []
            content { enabled = local.enabled }
          }
        }
        lifecycle {
          ignore_changes = [access_config[0].bootstrap_cluster_creator_admin_permissions, bootstrap_self_managed_addons]
        }
      }

  # A null compute_config counts as an empty one, so the three flags are written false.
  - when: {releases: ">= 21.3.0, < 21.3.2"}
    source: |
      locals { has_compute_block = true }

  # The other two flags are written only while Auto Mode is on.
  - when: {releases: "< 21.3.0"}
    inputs:
      kubernetes_network_config.elastic_load_balancing: [compute_config.enabled]
      storage_config: [compute_config.enabled]
      storage_config.block_storage: [compute_config.enabled]
    source: |
      locals {
        has_other_blocks = local.enabled
        needs_role       = local.enabled
      }

  # The module's own role is made, and not used.
  - when: {releases: 21.0.0}
    source: |
      locals { role = local.pools == null ? null : local.given_role }

  # The inputs have longer names, and a role that is given wins over the module's own.
  - when: {releases: "< 21.0.0"}
    refused:
      - {input: kubernetes_version, use: cluster_version}
      - {input: (name|compute_config), use: cluster_$1}
    inputs:
      name: [cluster_name]
      version: [cluster_version]
      encryption_config: [cluster_encryption_config]
      kubernetes_network_config.ip_family: [cluster_ip_family]
      kubernetes_network_config.service_ipv4_cidr: [cluster_service_ipv4_cidr]
      bootstrap_self_managed_addons: [bootstrap_self_managed_addons]
      compute_config: [cluster_compute_config]
      compute_config.enabled: [cluster_compute_config.enabled]
      compute_config.node_pools: [cluster_compute_config.node_pools]
      compute_config.node_role_arn: [cluster_compute_config.node_role_arn, cluster_compute_config.enabled]
      kubernetes_network_config.elastic_load_balancing: [cluster_compute_config.enabled]
      kubernetes_network_config.elastic_load_balancing.enabled: [cluster_compute_config.enabled]
      storage_config: [cluster_compute_config.enabled]
      storage_config.block_storage: [cluster_compute_config.enabled]
      storage_config.block_storage.enabled: [cluster_compute_config.enabled]
    source: |
      variable "cluster_ip_family" { default = "ipv4" }
      variable "cluster_encryption_config" { default = { resources = ["secrets"] } }

      locals {
        name          = var.cluster_name
        version       = var.cluster_version
        ip_family     = var.cluster_ip_family
        service_range = var.cluster_service_ipv4_cidr
        is_encrypted  = length(var.cluster_encryption_config) > 0

        outpost_placement = null
        remote_networks   = merge(var.cluster_remote_network_config, {})

        given             = var.cluster_compute_config
        has_compute_block = length(local.settings) > 0
        pools             = local.enabled ? local.listed : null
        has_pool          = local.pools == null ? false : length(local.pools) > 0
        chosen_role       = contains(keys(local.settings), "node_role_arn") ? local.given_role : local.own_role
        role              = local.has_pool ? local.chosen_role : null
        bootstrap         = var.bootstrap_self_managed_addons
      }

      resource "aws_eks_cluster" "this" {
        bootstrap_self_managed_addons = local.bootstrap != null ? local.bootstrap : local.enabled ? false : null

        lifecycle {
          ignore_changes = [access_config[0].bootstrap_cluster_creator_admin_permissions]
        }
      }

  - when: {releases: ">= 20.37.1, < 21.0.0"}
    source: |
      provider "aws" { version = "< 6.0.0" }

  - when: {releases: 20.31.5}
    source: |
      locals { has_other_blocks = true }

  # Without the key enabled, the flag is not written.
  - when: {releases: "< 20.31.5"}
    source: |
      locals { compute_flag = lookup(local.settings, "enabled", null) }

  # The role is written whenever Auto Mode is on, even with no pool.
  - when: {releases: "< 20.31.2"}
    source: |
      locals { role = local.enabled ? local.chosen_role : null }

  - when: {releases: 20.31.0}
    source: |
      locals { needs_role = local.listed == null ? false : length(local.listed) > 0 }

  # There is no Auto Mode.
  - when: {releases: "< 20.31.0"}
    inputs:
      kubernetes_network_config.elastic_load_balancing: [cluster_compute_config]
      storage_config: [cluster_compute_config]
      storage_config.block_storage: [cluster_compute_config]
    source: |
      locals { given = null }

  - when: {releases: "< 20.8.2"}
    source: |
      variable "cluster_ip_family" { default = null }

  # A change to the creator's permissions is not yet ignored.
  - when: {releases: ">= 20.0.0, < 20.11.1"}
    source: |
      resource "aws_eks_cluster" "this" {
        lifecycle { ignore_changes = [tags] } # an override can't empty the list
      }

  # Later releases need a provider that changes the security groups in place.
  - when: {releases: "< 20.0.0"}
    inputs:
      vpc_config.security_group_ids:
        [cluster_additional_security_group_ids, cluster_security_group_id, create_cluster_security_group]
    source: |
      variable "create_cluster_security_group" { default = true }
      variable "cluster_additional_security_group_ids" { default = [] }

      locals {
        has_access_block = false
        security_group = (
          var.create_cluster_security_group ? data.aws_security_group.cluster.id : var.cluster_security_group_id
        )
      }

      resource "aws_eks_cluster" "this" {
        vpc_config {
          subnet_ids         = local.subnet_lists[0]
          security_group_ids = concat(var.cluster_additional_security_group_ids, [local.security_group])
        }
      }

  - when: {releases: "< 19.0.0"}
    source: |
      variable "cluster_encryption_config" { default = [] }

  # A managed node group, with its role and launch template. The inputs alone do not show the template's user data,
  # security groups, interfaces, placement or rarer blocks. So it holds those inputs under keys that state does not have,
  # where only a base is compared with them.
  - inner: eks_managed_node_group
    entryInputs:
      "*": [each.$name, eks_managed_node_group_defaults.$name]
      cluster_name: [name, cluster_name]
      region: [region]
      node_group_name: &group_name [each.name, each.use_name_prefix, eks_managed_node_group_defaults.use_name_prefix]
      node_group_name_prefix: *group_name
      node_role_arn: [each.iam_role_arn, eks_managed_node_group_defaults.iam_role_arn]
      subnet_ids: [each.subnet_ids, eks_managed_node_group_defaults.subnet_ids, subnet_ids]
      version:
        - each.kubernetes_version
        - each.cluster_version
        - eks_managed_node_group_defaults.cluster_version
        - kubernetes_version
        - cluster_version
      release_version: [each.ami_release_version, eks_managed_node_group_defaults.ami_release_version]
      launch_template: [each.use_custom_launch_template, eks_managed_node_group_defaults.use_custom_launch_template]
      launch_template.id: [each.launch_template_id, eks_managed_node_group_defaults.launch_template_id]
      launch_template.name: [each.launch_template_name, eks_managed_node_group_defaults.launch_template_name]
      launch_template.version: [each.launch_template_version, eks_managed_node_group_defaults.launch_template_version]
      aws_iam_role.name: &group_role_name
        - each.iam_role_name
        - eks_managed_node_group_defaults.iam_role_name
        - each.iam_role_use_name_prefix
        - each.name
      aws_iam_role.name_prefix: *group_role_name
      aws_iam_role.path: [each.iam_role_path, eks_managed_node_group_defaults.iam_role_path]
      aws_launch_template.name: &template_name [each.launch_template_name, each.launch_template_use_name_prefix]
      aws_launch_template.name_prefix: *template_name
      description: [each.launch_template_description, eks_managed_node_group_defaults.launch_template_description]
      image_id: [each.ami_id, eks_managed_node_group_defaults.ami_id]
      monitoring: [each.enable_monitoring, eks_managed_node_group_defaults.enable_monitoring]
      extra_security_groups: [each.vpc_security_group_ids, eks_managed_node_group_defaults.vpc_security_group_ids]
      own_security_group: [each.create_security_group, eks_managed_node_group_defaults.create_security_group]
      given_interfaces: [each.network_interfaces, eks_managed_node_group_defaults.network_interfaces]
      given_placement: [each.placement, eks_managed_node_group_defaults.placement]
      given_reservation:
        [each.capacity_reservation_specification, eks_managed_node_group_defaults.capacity_reservation_specification]
      given_credits: [each.credit_specification, eks_managed_node_group_defaults.credit_specification]
      given_enclave: [each.enclave_options, eks_managed_node_group_defaults.enclave_options]
      given_market: [each.instance_market_options, eks_managed_node_group_defaults.instance_market_options]
      given_licenses: [each.license_specifications, eks_managed_node_group_defaults.license_specifications]
      given_maintenance: [each.maintenance_options, eks_managed_node_group_defaults.maintenance_options]
      given_dns_names: [each.private_dns_name_options, eks_managed_node_group_defaults.private_dns_name_options]
      tag_specifications: [each.launch_template_tags, each.tags, eks_managed_node_group_defaults.tags, tags]
    source: |
      locals {
        given = merge(var.defaults, var.entry)

        is_made         = var.has_cluster && coalesce(lookup(var.entry, "create", null), true)
        name            = coalesce(lookup(var.entry, "name", null), var.key)
        has_prefix      = coalesce(lookup(local.given, "use_name_prefix", null), true)
        image           = lookup(local.given, "ami_id", null)
        has_image       = local.image != null && local.image != ""
        image_type      = coalesce(lookup(local.given, "ami_type", null), "AL2023_x86_64_STANDARD")
        image_release   = lookup(local.given, "ami_release_version", null)
        instance_types  = lookup(local.given, "instance_types", null)
        takes_newest    = coalesce(lookup(local.given, "use_latest_ami_release_version", null), true)
        capacity_type   = coalesce(lookup(local.given, "capacity_type", null), "ON_DEMAND")
        own_version     = lookup(local.given, "kubernetes_version", null)
        version         = local.own_version == null ? var.cluster_version : local.own_version
        listed_subnets  = coalesce(lookup(local.given, "subnet_ids", null), var.subnet_ids)
        filters_subnets = false
        remote_access   = merge(lookup(local.given, "remote_access", null), {})

        makes_role      = coalesce(lookup(local.given, "create_iam_role", null), true)
        role_name       = coalesce(lookup(local.given, "iam_role_name", null), "${local.name}-eks-node-group")
        role_has_prefix = coalesce(lookup(local.given, "iam_role_use_name_prefix", null), true)

        uses_template       = coalesce(lookup(local.given, "use_custom_launch_template", null), true)
        makes_template      = coalesce(lookup(local.given, "create_launch_template", null), true)
        has_own_template    = local.makes_template && local.uses_template
        given_template_name = coalesce(lookup(local.given, "launch_template_name", null), var.key)
        template_name       = coalesce(local.given_template_name, "${local.name}-eks-node-group")
        template_has_prefix = coalesce(lookup(local.given, "launch_template_use_name_prefix", null), true)
        default_version     = local.has_own_template ? one(aws_launch_template.this[*].default_version) : "$Default"
        template_version    = coalesce(lookup(local.given, "launch_template_version", null), local.default_version)
        usual_description   = "Custom launch template for ${local.name} EKS managed node group"
        given_description   = lookup(local.given, "launch_template_description", null)
        description         = coalesce(local.given_description, local.usual_description)
        is_monitored        = coalesce(lookup(local.given, "enable_monitoring", null), false)
        metadata            = merge(lookup(local.given, "metadata_options", null), {})
        usual_metadata      = { http_endpoint = "enabled", http_tokens = "required", http_put_response_hop_limit = 1 }
        metadata_options    = merge(local.usual_metadata, local.metadata)
        usual_tagged_kinds  = ["instance", "volume", "network-interface"]
        tagged_kinds        = coalesce(lookup(local.given, "tag_specifications", null), local.usual_tagged_kinds)
        tags                = lookup(local.given, "tags", null)
        template_tags       = lookup(local.given, "launch_template_tags", null)
        devices             = lookup(local.given, "block_device_mappings", null)

        systems       = { AL2 = "linux", AL2023 = "al2023", BOTTLEROCKET = "bottlerocket", WINDOWS = "windows" }
        platform      = coalesce(lookup(local.given, "platform", null), "linux")
        system        = lookup(local.systems, split("_", coalesce(local.image_type, "CUSTOM"))[0], local.platform)
        bootstraps    = coalesce(lookup(local.given, "enable_bootstrap_user_data", null), false)
        pre_script    = lookup(local.given, "pre_bootstrap_user_data", null)
        post_script   = lookup(local.given, "post_bootstrap_user_data", null)
        user_template = lookup(local.given, "user_data_template_path", null)

        # These say which inputs reach the user data. A template of the user's own is taken to use those that are given.
        has_user_template = local.user_template != null && local.user_template != ""
        takes_scripts     = contains(["linux", "windows"], local.system)
        takes_pre_script  = local.has_user_template || local.takes_scripts
        takes_post_script = local.has_user_template || local.takes_scripts && local.bootstraps
        takes_arguments   = local.takes_post_script || local.system == "bottlerocket"
        takes_pre_parts   = local.system == "al2023"
        takes_post_parts  = local.takes_pre_parts && local.bootstraps

        has_primary_group = lookup(local.given, "attach_cluster_primary_security_group", null)
        has_own_group     = false
        from_19           = true
      }

      resource "aws_iam_role" "this" {
        count       = local.makes_role ? 1 : 0
        name        = local.role_has_prefix ? null : local.role_name
        name_prefix = local.role_has_prefix ? "${local.role_name}-" : null
        path        = lookup(local.given, "iam_role_path", null)
      }

      resource "aws_launch_template" "this" {
        count = local.has_own_template ? 1 : 0

        name                   = local.template_has_prefix ? null : local.template_name
        name_prefix            = local.template_has_prefix ? "${local.template_name}-" : null
        description            = local.description
        image_id               = local.image
        key_name               = lookup(local.given, "key_name", null)
        ebs_optimized          = lookup(local.given, "ebs_optimized", null)
        default_version        = lookup(local.given, "launch_template_default_version", null)
        update_default_version = coalesce(lookup(local.given, "update_launch_template_default_version", null), true)

        enable_bootstrap_user_data = local.bootstraps
        user_data_template_path    = local.user_template

        pre_bootstrap_user_data  = local.takes_pre_script ? local.pre_script : null
        post_bootstrap_user_data = local.takes_post_script ? local.post_script : null
        bootstrap_extra_args     = local.takes_arguments ? lookup(local.given, "bootstrap_extra_args", null) : null
        cloudinit_pre_nodeadm    = local.takes_pre_parts ? lookup(local.given, "cloudinit_pre_nodeadm", null) : null
        cloudinit_post_nodeadm   = local.takes_post_parts ? lookup(local.given, "cloudinit_post_nodeadm", null) : null

        attach_cluster_primary_security_group = local.has_primary_group
        extra_security_groups                 = toset(lookup(local.given, "vpc_security_group_ids", null))
        own_security_group                    = local.has_own_group
        given_interfaces                      = lookup(local.given, "network_interfaces", null)
        given_placement                       = lookup(local.given, "placement", null)

        kernel_id               = lookup(local.given, "kernel_id", null)
        ram_disk_id             = lookup(local.given, "ram_disk_id", null)
        disable_api_termination = lookup(local.given, "disable_api_termination", null)
        enable_efa_support      = lookup(local.given, "enable_efa_support", null)

        given_reservation = lookup(local.given, "capacity_reservation_specification", null)
        given_credits     = lookup(local.given, "credit_specification", null)
        given_enclave     = lookup(local.given, "enclave_options", null)
        given_market      = lookup(local.given, "instance_market_options", null)
        given_licenses    = lookup(local.given, "license_specifications", null)
        given_maintenance = local.from_19 ? lookup(local.given, "maintenance_options", null) : null
        given_dns_names   = local.from_19 ? lookup(local.given, "private_dns_name_options", null) : null

        monitoring { enabled = local.is_monitored }
        metadata_options {
          http_endpoint               = lookup(local.metadata_options, "http_endpoint", null)
          http_tokens                 = lookup(local.metadata_options, "http_tokens", null)
          http_put_response_hop_limit = lookup(local.metadata_options, "http_put_response_hop_limit", null)
          instance_metadata_tags      = lookup(local.metadata, "instance_metadata_tags", null)
        }
        cpu_options {
          core_count       = try(local.given.cpu_options.core_count, null)
          threads_per_core = try(local.given.cpu_options.threads_per_core, null)
        }
        dynamic "tag_specifications" {
          for_each = toset(local.tagged_kinds)
          content {
            resource_type = tag_specifications.key
            tags          = merge(var.tags, local.tags, { Name = local.name }, local.template_tags)
          }
        }
        dynamic "block_device_mappings" {
          for_each = [for devices in [local.devices, {}] : devices if devices != null][0]
          content {
            device_name = block_device_mappings.value.device_name
            dynamic "ebs" {
              for_each = [for disk in flatten([lookup(block_device_mappings.value, "ebs", [])]) : disk if disk != null]
              content {
                volume_size = lookup(ebs.value, "volume_size", null)
                volume_type = lookup(ebs.value, "volume_type", null)
                iops        = lookup(ebs.value, "iops", null)
                throughput  = lookup(ebs.value, "throughput", null)
                encrypted   = lookup(ebs.value, "encrypted", null)
                kms_key_id  = lookup(ebs.value, "kms_key_id", null)
              }
            }
          }
        }
      }

      resource "aws_eks_node_group" "this" {
        count = local.is_made ? 1 : 0

        cluster_name           = coalesce(var.cluster_name)
        region                 = var.region
        node_group_name        = local.has_prefix ? null : local.name
        node_group_name_prefix = local.has_prefix ? "${local.name}-" : null
        node_role_arn          = local.makes_role ? one(aws_iam_role.this[*].arn) : local.given.iam_role_arn
        subnet_ids             = local.filters_subnets ? data.aws_subnets.in_one_zone.ids : local.listed_subnets
        ami_type               = local.has_image ? null : local.image_type
        version                = local.has_image ? null : local.version
        release_version        = local.has_image || local.takes_newest ? null : local.image_release
        capacity_type          = local.capacity_type
        instance_types         = local.capacity_type == "CAPACITY_BLOCK" ? null : local.instance_types
        disk_size              = local.uses_template ? null : lookup(local.given, "disk_size", null)

        dynamic "launch_template" {
          for_each = local.uses_template ? [1] : []
          content {
            id      = local.makes_template ? one(aws_launch_template.this[*].id) : local.given.launch_template_id
            version = local.template_version
          }
        }
        dynamic "remote_access" {
          for_each = length(local.remote_access) > 0 ? [1] : []
          content {
            ec2_ssh_key               = lookup(local.remote_access, "ec2_ssh_key", null)
            source_security_group_ids = lookup(local.remote_access, "source_security_group_ids", null)
          }
        }
        lifecycle { create_before_destroy = true }
      }

  # A null ami_id counts as an image, and a null version as one that is given.
  - inner: eks_managed_node_group
    when: {releases: "< 21.0.3"}
    source: |
      locals {
        has_image = local.image != ""
        version   = local.own_version
      }

  # Entries have no type, so a key that is written as null is given. Fewer arguments have defaults.
  - inner: eks_managed_node_group
    when: {releases: "< 21.0.0"}
    source: |
      locals {
        image               = lookup(local.given, "ami_id", "")
        image_type          = lookup(local.given, "ami_type", null)
        takes_newest        = lookup(local.given, "use_latest_ami_release_version", false)
        capacity_type       = lookup(local.given, "capacity_type", null)
        own_version         = lookup(local.given, "cluster_version", var.cluster_version)
        has_efa             = lookup(local.given, "enable_efa_support", false)
        filters_subnets     = local.has_efa || lookup(local.given, "create_placement_group", false)
        given_template_name = lookup(local.given, "launch_template_name", var.key)
        description         = lookup(local.given, "launch_template_description", local.usual_description)
        is_monitored        = lookup(local.given, "enable_monitoring", true)
        usual_metadata      = { http_endpoint = "enabled", http_tokens = "required", http_put_response_hop_limit = 2 }
        metadata_options    = lookup(local.given, "metadata_options", local.usual_metadata)
      }

  # The type of the image does not yet choose the form of the user data.
  - inner: eks_managed_node_group
    when: {releases: "< 20.9.0"}
    source: |
      locals { system = local.platform }

  # Windows gets user data only to bootstrap.
  - inner: eks_managed_node_group
    when: {releases: "< 20.0.0"}
    source: |
      locals { takes_pre_script = local.takes_post_script || local.system == "linux" }

  - inner: eks_managed_node_group
    when: {releases: ">= 19.4.0, < 19.4.2"}
    source: |
      locals { usual_tagged_kinds = ["instance", "volume", "network-interface", "spot-instances-request"] }

  - inner: eks_managed_node_group
    when: {releases: ">= 19.2.0, < 19.4.0"}
    source: |
      locals { tagged_kinds = ["instance", "volume", "elastic-gpu", "network-interface", "spot-instances-request"] }

  - inner: eks_managed_node_group
    when: {releases: "< 19.2.0"}
    source: |
      locals { tagged_kinds = local.usual_tagged_kinds }

  # A group names its launch template, and has none only if that name is empty. It has a security group of its own.
  - inner: eks_managed_node_group
    when: {releases: "< 19.0.0"}
    source: |
      locals {
        uses_template = local.makes_template || local.given_template_name != ""
        has_own_group = coalesce(lookup(local.given, "create_security_group", null), true)
        from_19       = false
      }

      resource "aws_eks_node_group" "this" {
        dynamic "launch_template" {
          for_each = local.uses_template ? [1] : []
          content {
            name    = local.makes_template ? one(aws_launch_template.this[*].name) : local.given_template_name
            version = local.template_version
          }
        }
      }

  - inner: eks_managed_node_group
    when: {releases: "< 18.13.0"}
    source: |
      locals { has_primary_group = false }

  - inner: eks_managed_node_group
    when: {releases: "< 18.11.0"}
    source: |
      locals { given_template_name = lookup(var.entry, "launch_template_name", var.key) }

  - inner: eks_managed_node_group
    when: {releases: "< 18.5.0"}
    source: |
      locals { is_made = var.has_cluster }

  - inner: eks_managed_node_group
    when: {releases: "< 18.3.0"}
    source: |
      locals { template_tags = {} }

  - inner: eks_managed_node_group
    when: {releases: "< 18.2.5"}
    source: |
      locals { uses_template = local.given_template_name != "" }

  # The group's submodule, called directly. Its inputs take the place of an entry.
  - inner: eks_managed_node_group
    when: {submodules: *group_alone}
    inputs:
      "*": [$name]
      node_group_name: [name, use_name_prefix]
      node_group_name_prefix: [name, use_name_prefix]
      node_role_arn: [iam_role_arn, create_iam_role]
      version: [kubernetes_version, cluster_version]
      release_version: [ami_release_version]
      launch_template: [use_custom_launch_template]
      launch_template.id: [launch_template_id]
      launch_template.version: [launch_template_version]
      aws_iam_role.name: [iam_role_name, iam_role_use_name_prefix, name]
      aws_iam_role.name_prefix: [iam_role_name, iam_role_use_name_prefix, name]
      aws_iam_role.path: [iam_role_path]
      aws_launch_template.name: [launch_template_name, launch_template_use_name_prefix, name]
      aws_launch_template.name_prefix: [launch_template_name, launch_template_use_name_prefix, name]
      description: [launch_template_description]
      image_id: [ami_id]
      monitoring: [enable_monitoring]
      extra_security_groups: [vpc_security_group_ids]
      attach_cluster_primary_security_group: [cluster_primary_security_group_id]
      given_interfaces: [network_interfaces]
      given_placement: [placement]
      given_reservation: [capacity_reservation_specification]
      given_credits: [credit_specification]
      given_enclave: [enclave_options]
      given_market: [instance_market_options]
      given_licenses: [license_specifications]
      given_maintenance: [maintenance_options]
      given_dns_names: [private_dns_name_options]
      tag_specifications: [launch_template_tags, tags]
    source: |
      variable "create" { default = true }
      variable "ami_id" { default = "" }

      locals {
        is_made             = var.create
        name                = var.name
        listed_subnets      = var.subnet_ids
        given_template_name = var.launch_template_name
        description         = var.launch_template_description
        has_primary_group   = var.cluster_primary_security_group_id

        given = {
          ami_id                                 = var.ami_id
          ami_release_version                    = var.ami_release_version
          ami_type                               = var.ami_type
          block_device_mappings                  = var.block_device_mappings
          bootstrap_extra_args                   = var.bootstrap_extra_args
          capacity_reservation_specification     = var.capacity_reservation_specification
          capacity_type                          = var.capacity_type
          cloudinit_post_nodeadm                 = var.cloudinit_post_nodeadm
          cloudinit_pre_nodeadm                  = var.cloudinit_pre_nodeadm
          cluster_version                        = var.cluster_version
          cpu_options                            = var.cpu_options
          create_iam_role                        = var.create_iam_role
          create_launch_template                 = var.create_launch_template
          create_placement_group                 = var.create_placement_group
          credit_specification                   = var.credit_specification
          disable_api_termination                = var.disable_api_termination
          disk_size                              = var.disk_size
          ebs_optimized                          = var.ebs_optimized
          enable_bootstrap_user_data             = var.enable_bootstrap_user_data
          enable_efa_support                     = var.enable_efa_support
          enable_monitoring                      = var.enable_monitoring
          enclave_options                        = var.enclave_options
          iam_role_arn                           = var.iam_role_arn
          iam_role_name                          = var.iam_role_name
          iam_role_path                          = var.iam_role_path
          iam_role_use_name_prefix               = var.iam_role_use_name_prefix
          instance_market_options                = var.instance_market_options
          instance_types                         = var.instance_types
          kernel_id                              = var.kernel_id
          key_name                               = var.key_name
          kubernetes_version                     = var.kubernetes_version
          launch_template_default_version        = var.launch_template_default_version
          launch_template_id                     = var.launch_template_id
          launch_template_tags                   = var.launch_template_tags
          launch_template_use_name_prefix        = var.launch_template_use_name_prefix
          launch_template_version                = var.launch_template_version
          license_specifications                 = var.license_specifications
          maintenance_options                    = var.maintenance_options
          metadata_options                       = var.metadata_options
          network_interfaces                     = var.network_interfaces
          placement                              = var.placement
          platform                               = var.platform
          post_bootstrap_user_data               = var.post_bootstrap_user_data
          pre_bootstrap_user_data                = var.pre_bootstrap_user_data
          private_dns_name_options               = var.private_dns_name_options
          ram_disk_id                            = var.ram_disk_id
          remote_access                          = var.remote_access
          tag_specifications                     = var.tag_specifications
          update_launch_template_default_version = var.update_launch_template_default_version
          use_custom_launch_template             = var.use_custom_launch_template
          use_latest_ami_release_version         = var.use_latest_ami_release_version
          use_name_prefix                        = var.use_name_prefix
          user_data_template_path                = var.user_data_template_path
          vpc_security_group_ids                 = var.vpc_security_group_ids
        }
      }

  - inner: eks_managed_node_group
    when: {releases: "< 21.0.0", submodules: *group_alone}
    source: |
      variable "create_placement_group" { default = false }
      variable "enable_efa_support" { default = false }
      variable "enable_monitoring" { default = true }
      variable "use_latest_ami_release_version" { default = false }
      variable "metadata_options" {
        default = { http_endpoint = "enabled", http_tokens = "required", http_put_response_hop_limit = 2 }
      }

  - inner: eks_managed_node_group
    when: {releases: ">= 20.37.1, < 21.0.0", submodules: *group_alone}
    source: |
      provider "aws" { version = "< 6.0.0" }

  # The inputs that the model reads, in the releases that do not have them yet.
  - when: {releases: "< 21.3.0"}
    refused: [input: create_auto_mode_iam_resources]
  - when: {releases: "< 21.1.0"}
    refused: [input: deletion_protection]
  - when: {releases: "< 21.0.0"}
    refused:
      - input: region
      - {input: (ip_family|service_ipv4_cidr|encryption_config|remote_network_config), use: cluster_$1}
  - when: {releases: "< 20.31.0"}
    refused: [input: cluster_compute_config|cluster_remote_network_config|create_node_iam_role]
  - when: {releases: "< 20.18.0"}
    refused: [input: bootstrap_self_managed_addons]
  - when: {releases: "< 20.0.0"}
    refused: [input: authentication_mode]
  - when: {releases: "< 19.0.0"}
    refused: [input: outpost_config]
  - when: {releases: "< 18.24.0"}
    refused: [input: control_plane_subnet_ids]
  - when: {releases: "< 18.1.0"}
    refused: [input: cluster_ip_family]
  - when: {releases: "< 18.0.3"}
    refused: [input: prefix_separator]

  # The inputs that are gone. A release past the table may have any of them again.
  - when: {releases: ">= 19.0.0, < 22.0.0"}
    refused:
      - input: node_security_group_ntp_ipv[46]_cidr_block
  - when: {releases: ">= 20.0.0, < 22.0.0"}
    refused:
      - input: cluster_iam_role_dns_suffix|(manage|create)_aws_auth_configmap|aws_auth_.+
  - when: {releases: ">= 20.31.4, < 22.0.0"}
    refused:
      - input: enable_node_custom_tags_permissions|node_iam_role_policy_statements
  - when: {releases: ">= 21.0.0, < 22.0.0"}
    refused:
      - {input: cluster_version, use: kubernetes_version}
      - {input: cluster_(.+), except: cluster_tags, use: $1}
      - {input: attach_cluster_encryption_policy, use: attach_encryption_policy}
      - {input: create_cluster_(security_group|primary_security_group_tags), use: create_$1}
      - input: (eks_managed_node_group|self_managed_node_group|fargate_profile)_defaults
      - input: bootstrap_self_managed_addons|enable_efa_support|enable_security_groups_for_pods
