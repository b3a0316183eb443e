# What terraform-aws-modules/eks makes of its inputs. The first layer describes the newest release, and the later ones
# how older releases differ. An input that the model does not declare is null unless it is given.
tool: terraform-aws-modules/eks
registry: terraform-aws-modules/eks/aws
repository: terraform-aws-modules/terraform-aws-eks
makes: [aws_eks_cluster]
clusterSubmodules: ^$
tellingInputs: [compute_config, cluster_compute_config]
covers:
  - {releases: ">= 18.0.0", submodules: ^$}
layers:
  - inputs:
      name: [name]
      version: [kubernetes_version]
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

      locals {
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

      resource "aws_eks_cluster" "this" {
        count = var.create ? 1 : 0

        name                          = var.name
        version                       = var.kubernetes_version
        bootstrap_self_managed_addons = false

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
      locals {
        given             = var.cluster_compute_config
        has_compute_block = length(local.settings) > 0
        pools             = local.enabled ? local.listed : null
        has_pool          = local.pools == null ? false : length(local.pools) > 0
        chosen_role       = contains(keys(local.settings), "node_role_arn") ? local.given_role : local.own_role
        role              = local.has_pool ? local.chosen_role : null
        bootstrap         = var.bootstrap_self_managed_addons
      }

      resource "aws_eks_cluster" "this" {
        name                          = var.cluster_name
        version                       = var.cluster_version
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

  # A change to the creator's permissions is not yet ignored.
  - when: {releases: ">= 20.0.0, < 20.11.1"}
    source: |
      resource "aws_eks_cluster" "this" {
        lifecycle { ignore_changes = [tags] } # an override can't empty the list
      }

  - when: {releases: "< 20.0.0"}
    source: |
      locals { has_access_block = false }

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
