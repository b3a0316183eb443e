# What terraform-aws-modules/eks makes of its inputs. The first layer describes the newest release, and the later ones
# how older releases differ. An input that the model does not declare is null unless it is given.
tool: terraform-aws-modules/eks
registry: terraform-aws-modules/eks/aws
repository: terraform-aws-modules/terraform-aws-eks
makes: [aws_eks_cluster]
releases: [20.30.1, 20.31.6, 20.37.2, 21.0.1, 21.2.0, 21.3.2]
tellingInputs: [compute_config, cluster_compute_config]
covers:
  - {releases: ">= 20.0.0, <= 20.30.1", submodules: ^$}
  - {releases: ">= 20.31.6, <= 20.37.2", submodules: ^$}
  - {releases: ">= 21.0.1", submodules: ^$}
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
      locals {
        given      = var.compute_config
        settings   = merge(local.given, {})
        enabled    = tobool(coalesce(lookup(local.settings, "enabled", null), false))
        listed     = lookup(local.settings, "node_pools", null)
        given_role = lookup(local.settings, "node_role_arn", null)

        has_compute_block = local.given != null
        has_other_blocks  = local.has_compute_block
        pools             = local.listed

        may_make_role = tobool(coalesce(var.create_node_iam_role, true))
        needs_role    = local.enabled ? true : tobool(coalesce(var.create_auto_mode_iam_resources, false))
        makes_role    = local.may_make_role ? local.needs_role : false
        own_role      = one(aws_iam_role.eks_auto[*].arn)
        role          = local.pools == null ? null : local.makes_role ? local.own_role : local.given_role
      }

      resource "aws_iam_role" "eks_auto" {
        count = local.makes_role ? 1 : 0
      }

      resource "aws_eks_cluster" "this" {
        count = coalesce(var.create, true) ? 1 : 0

        name                          = var.name
        version                       = var.kubernetes_version
        bootstrap_self_managed_addons = false

        access_config {
          authentication_mode                         = coalesce(var.authentication_mode, "API_AND_CONFIG_MAP")
          bootstrap_cluster_creator_admin_permissions = false
        }
        dynamic "compute_config" {
          for_each = local.has_compute_block ? [1] : []
          content {
            enabled       = local.enabled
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

  - when: {releases: ">= 21.0.0"}
    refused: [cluster_compute_config, cluster_name, cluster_version]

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

  # The inputs have longer names, and a role that is given wins over the module's own.
  - when: {releases: "< 21.0.0"}
    refused: [compute_config, name, kubernetes_version]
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

  # There is no Auto Mode.
  - when: {releases: "< 20.31.0"}
    inputs:
      kubernetes_network_config.elastic_load_balancing: [cluster_compute_config]
      storage_config: [cluster_compute_config]
      storage_config.block_storage: [cluster_compute_config]
    source: |
      locals { given = null }
