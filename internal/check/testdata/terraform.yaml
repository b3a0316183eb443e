rpc: Check
evidence: model-labelled
cases:
  - name: sound
    request:
      files:
        - name: main.tf
          text: &sound |
            resource "aws_eks_cluster" "this" {
              name = "demo"
              bootstrap_self_managed_addons = false
              access_config { authentication_mode = "API" }
              compute_config {
                enabled       = true
                node_pools    = ["system"]
                node_role_arn = "arn:aws:iam::111122223333:role/nodes"
              }
              kubernetes_network_config {
                elastic_load_balancing { enabled = true }
              }
              storage_config {
                block_storage { enabled = true }
              }
            }
        - name: role.tf
          text: &role |
            resource "aws_iam_role" "nodes" {}
        - name: terraform.tfstate
          text: &autoModeOn |
            {"version": 4, "terraform_version": "1.15.5", "lineage": "x", "resources": [
              {"mode": "managed", "type": "aws_eks_cluster", "name": "this", "instances": [{"attributes": {"name": "demo", "arn": "arn:aws:eks:eu-west-1:111122223333:cluster/demo", "version": "1.32", "bootstrap_self_managed_addons": false, "access_config": [{"authentication_mode": "API", "bootstrap_cluster_creator_admin_permissions": false}], "compute_config": [{"enabled": true, "node_pools": ["system"], "node_role_arn": "arn:aws:iam::111122223333:role/nodes"}], "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": true}]}], "storage_config": [{"block_storage": [{"enabled": true}]}]}}]},
              {"mode": "managed", "type": "aws_iam_role", "name": "nodes", "instances": [{"attributes": {"arn": "arn:aws:iam::111122223333:role/nodes"}}]}
            ]}
    expect: {verdict: VERDICT_PASS, findings: []}

  - name: role-gone-from-source
    request:
      files:
        - name: main.tf
          text: *sound
        - name: terraform.tfstate
          text: *autoModeOn
    rules: [eks/node-role-deleted]

  - name: role-forgotten-by-a-removed-block
    request:
      files:
        - name: main.tf
          text: *sound
        - name: removed.tf
          text: |
            removed {
              from = aws_iam_role.nodes
              lifecycle { destroy = false }
            }
        - name: terraform.tfstate
          text: *autoModeOn
    rules: []

  - name: compute-flag-filled-from-state
    request:
      files:
        - name: main.tf
          text: |
            resource "aws_eks_cluster" "this" {
              name = "demo"
              bootstrap_self_managed_addons = false
              access_config { authentication_mode = "API" }
              kubernetes_network_config {
                elastic_load_balancing { enabled = true }
              }
              storage_config {
                block_storage { enabled = true }
              }
            }
        - name: role.tf
          text: *role
        - name: terraform.tfstate
          text: *autoModeOn
    rules: []

  - name: chain-of-moves-in-any-order
    request:
      files:
        - name: main.tf
          text: |
            resource "aws_eks_cluster" "c" {
              name = "demo"
              bootstrap_self_managed_addons = false
            }
            moved {
              from = aws_eks_cluster.b
              to   = aws_eks_cluster.c
            }
            moved {
              from = aws_eks_cluster.this
              to   = aws_eks_cluster.b
            }
        - name: role.tf
          text: *role
        - name: terraform.tfstate
          text: *autoModeOn
    rules: [eks/provider-keeps-auto-mode]

  - name: renamed-without-a-move
    request:
      files:
        - name: main.tf
          text: |
            resource "aws_eks_cluster" "other" {
              name = "demo"
              bootstrap_self_managed_addons = true
              access_config { authentication_mode = "API" }
              compute_config {
                enabled       = true
                node_pools    = ["system"]
                node_role_arn = "arn:aws:iam::111122223333:role/nodes"
              }
              kubernetes_network_config {
                elastic_load_balancing { enabled = true }
              }
              storage_config {
                block_storage { enabled = true }
              }
            }
        - name: role.tf
          text: *role
        - name: terraform.tfstate
          text: *autoModeOn
    rules: [eks/cluster-deleted]
    fires: [terraform/if-created, terraform/no-state]
    says: ["`from = aws_eks_cluster.this` and `to = aws_eks_cluster.other`"]

  - name: imported
    request:
      files:
        - name: main.tf
          text: |
            resource "aws_eks_cluster" "this" {
              name = "demo"
              bootstrap_self_managed_addons = true
              access_config { authentication_mode = "API" }
              compute_config {
                enabled       = true
                node_pools    = ["system"]
                node_role_arn = "arn:aws:iam::111122223333:role/nodes"
              }
              kubernetes_network_config {
                elastic_load_balancing { enabled = true }
              }
              storage_config {
                block_storage { enabled = true }
              }
            }
            import {
              to = aws_eks_cluster.this
              id = "demo"
            }
        - name: terraform.tfstate
          text: &empty |
            {"version": 4, "terraform_version": "1.15.5", "lineage": "x", "resources": [
            ]}
    rules: []
    fires: [terraform/if-created]

  - name: tainted
    request:
      files:
        - name: main.tf
          text: |
            resource "aws_eks_cluster" "this" {
              name = "demo"
              bootstrap_self_managed_addons = true
              access_config { authentication_mode = "API" }
              compute_config {
                enabled       = true
                node_pools    = ["system"]
                node_role_arn = "arn:aws:iam::111122223333:role/nodes"
              }
              kubernetes_network_config {
                elastic_load_balancing { enabled = true }
              }
              storage_config {
                block_storage { enabled = true }
              }
            }
        - name: terraform.tfstate
          text: |
            {"version": 4, "terraform_version": "1.15.5", "lineage": "x", "resources": [
              {"mode": "managed", "type": "aws_eks_cluster", "name": "this", "instances": [{"status": "tainted", "attributes": {"name": "demo", "arn": "arn:aws:eks:eu-west-1:111122223333:cluster/demo", "version": "1.32", "bootstrap_self_managed_addons": false, "access_config": [{"authentication_mode": "API", "bootstrap_cluster_creator_admin_permissions": false}], "compute_config": [{"enabled": true, "node_pools": ["system"], "node_role_arn": "arn:aws:iam::111122223333:role/nodes"}], "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": true}]}], "storage_config": [{"block_storage": [{"enabled": true}]}]}}]}
            ]}
    rules: [eks/bootstrap-addons, eks/cluster-replaced]
    says: [terraform untaint]

  - name: unknown-count-beside-state
    request:
      files:
        - name: main.tf
          text: |
            resource "aws_eks_cluster" "this" {
              name = "demo"
              bootstrap_self_managed_addons = false
              access_config { authentication_mode = "API" }
              compute_config {
                enabled       = true
                node_pools    = ["system"]
                node_role_arn = "arn:aws:iam::111122223333:role/nodes"
              }
              kubernetes_network_config {
                elastic_load_balancing { enabled = true }
              }
              storage_config {
                block_storage { enabled = true }
              }
              count = data.a.b.c
            }
        - name: role.tf
          text: *role
        - name: terraform.tfstate
          text: *autoModeOn
    rules: [terraform/not-evaluated]
    says: [data.a]

  - name: unknown-count-alone
    request:
      files:
        - name: main.tf
          text: |
            resource "aws_eks_cluster" "this" {
              name = "demo"
              bootstrap_self_managed_addons = false
              access_config { authentication_mode = "API" }
              compute_config {
                enabled       = true
                node_pools    = ["sytem"]
                node_role_arn = "arn:aws:iam::111122223333:role/nodes"
              }
              kubernetes_network_config {
                elastic_load_balancing { enabled = true }
              }
              storage_config {
                block_storage { enabled = true }
              }
              count = data.a.b.c
            }
    rules: [eks/node-pool-unknown]

  - name: unknown-mode-version-and-bootstrap
    request:
      files:
        - name: main.tf
          text: |
            resource "aws_eks_cluster" "this" {
              name = "demo"
              bootstrap_self_managed_addons = data.a.b.c
              access_config { authentication_mode = data.a.b.c }
              compute_config {
                enabled       = true
                node_pools    = ["system"]
                node_role_arn = "arn:aws:iam::111122223333:role/nodes"
              }
              kubernetes_network_config {
                elastic_load_balancing { enabled = true }
              }
              storage_config {
                block_storage { enabled = true }
              }
              version = data.a.b.c
            }
        - name: terraform.tfstate
          text: *empty
    rules: []
    fires: [terraform/not-checked]

  - name: version-as-a-number
    request:
      files:
        - name: main.tf
          text: |
            resource "aws_eks_cluster" "this" {
              name = "demo"
              bootstrap_self_managed_addons = false
              access_config { authentication_mode = "API" }
              compute_config {
                enabled       = true
                node_pools    = ["system"]
                node_role_arn = "arn:aws:iam::111122223333:role/nodes"
              }
              kubernetes_network_config {
                elastic_load_balancing { enabled = true }
              }
              storage_config {
                block_storage { enabled = true }
              }
              version = 1.30
            }
    rules: [eks/kubernetes-too-old]
    says: ['1.3']

  - name: ignored-version-may-not-hold
    request:
      files:
        - name: main.tf
          text: |
            resource "aws_eks_cluster" "this" {
              name = "demo"
              bootstrap_self_managed_addons = false
              access_config { authentication_mode = "API" }
              compute_config {
                enabled       = true
                node_pools    = ["system"]
                node_role_arn = "arn:aws:iam::111122223333:role/nodes"
              }
              kubernetes_network_config {
                elastic_load_balancing { enabled = true }
              }
              storage_config {
                block_storage { enabled = true }
              }
              version = "1.28"
              lifecycle { ignore_changes = [version] }
            }
    rules: []
    fires: [terraform/if-created]

  - name: block-written-as-an-argument
    request:
      files:
        - name: main.tf
          text: |
            resource "aws_eks_cluster" "this" {
              name = "demo"
              bootstrap_self_managed_addons = false
              access_config { authentication_mode = "API" }
              compute_config = { enabled = true }
              kubernetes_network_config {
                elastic_load_balancing { enabled = true }
              }
              storage_config {
                block_storage { enabled = true }
              }
            }
        - name: role.tf
          text: *role
        - name: terraform.tfstate
          text: *autoModeOn
    rules: [terraform/not-evaluated]

  - name: description-in-place-of-state
    request:
      files:
        - name: main.tf
          text: &noBlocks |
            resource "aws_eks_cluster" "this" {
              name = "demo"
              bootstrap_self_managed_addons = false
            }
        - name: cluster.json
          text: |
            {"cluster": {"name": "demo", "arn": "arn:aws:eks:eu-west-1:111122223333:cluster/demo", "version": "1.32", "accessConfig": {"authenticationMode": "API"}, "computeConfig": {"enabled": true, "nodePools": ["system"], "nodeRoleArn": "arn:aws:iam::111122223333:role/nodes"}, "kubernetesNetworkConfig": {"elasticLoadBalancing": {"enabled": true}}, "storageConfig": {"blockStorage": {"enabled": true}}}}
    rules: [eks/provider-keeps-auto-mode]
    silent: [terraform/no-state]

  - name: workspace
    request:
      files:
        - name: main.tf
          text: |
            resource "aws_eks_cluster" "this" {
              name = "demo"
              bootstrap_self_managed_addons = false
              access_config { authentication_mode = "API" }
              compute_config {
                enabled       = true
                node_pools    = [terraform.workspace]
                node_role_arn = "arn:aws:iam::111122223333:role/nodes"
              }
              kubernetes_network_config {
                elastic_load_balancing { enabled = true }
              }
              storage_config {
                block_storage { enabled = true }
              }
            }
      options: {terraform: {workspace: blue}}
    rules: [eks/node-pool-unknown]

  - name: no-workspace
    request:
      files:
        - name: main.tf
          text: |
            resource "aws_eks_cluster" "this" {
              name = "demo"
              bootstrap_self_managed_addons = false
              access_config { authentication_mode = "API" }
              compute_config {
                enabled       = true
                node_pools    = [terraform.workspace]
                node_role_arn = "arn:aws:iam::111122223333:role/nodes"
              }
              kubernetes_network_config {
                elastic_load_balancing { enabled = true }
              }
              storage_config {
                block_storage { enabled = true }
              }
            }
    rules: [terraform/not-evaluated]
    says: [--workspace]

  - name: waived-source-passes
    request:
      files:
        - name: main.tf
          text: |
            resource "aws_eks_cluster" "this" {
              name = "demo"
              bootstrap_self_managed_addons = false
              access_config { authentication_mode = "API" }
              compute_config {
                enabled       = true
                node_pools    = var.pools
                node_role_arn = "arn:aws:iam::111122223333:role/nodes"
              }
              kubernetes_network_config {
                elastic_load_balancing { enabled = true }
              }
              storage_config {
                block_storage { enabled = true }
              }
            }
      waivers: [{rule: terraform/not-evaluated, reason: a plan is checked later}]
    expect: {verdict: VERDICT_PASS}

  - name: var-wins-over-files
    request:
      files:
        - name: main.tf
          text: &pids |
            variable "pids" {
              default = 4096
            }
            resource "google_container_node_pool" "work" {
              name    = "work"
              cluster = "demo"
              node_config {
                kubelet_config {
                  cpu_cfs_quota  = true
                  pod_pids_limit = var.pids
                }
              }
            }
        - name: terraform.tfvars
          text: |
            pids = 2048
      options: {terraform: {vars: {pids: '512'}}}
    expect: {findings: [{rule: terraform/no-state}, {rule: kubelet/out-of-range, location: {file: main.tf, line: 10}}]}

  - name: files-win-over-env-vars
    request:
      files:
        - name: main.tf
          text: *pids
        - name: terraform.tfvars
          text: |
            pids = 2048
      options: {terraform: {envVars: {pids: '512'}}}
    rules: []

  - name: var-file-of-any-name
    request:
      files:
        - name: main.tf
          text: *pids
        - name: prod.vars
          text: |
            pids = 512
      options: {terraform: {varFiles: [./prod.vars]}}
    rules: [kubelet/out-of-range]

  - name: var-file-not-sent
    request:
      files:
        - name: main.tf
          text: *pids
      options: {terraform: {varFiles: [prod.tfvars]}}
    error: INVALID_ARGUMENT

  - name: var-file-of-another-root
    request:
      files:
        - name: a/main.tf
          text: *pids
        - name: a/prod.tfvars
          text: |
            pids = 512
        - name: b/main.tf
          text: *pids
        - name: b/terraform.tfvars
          text: |
            pids = 2048
      options: {terraform: {varFiles: [a/prod.tfvars]}}
    expect: {subjects: [{decision: {kubeletConfig: {verdict: VERDICT_FAIL}}}, {decision: {kubeletConfig: {verdict: VERDICT_PASS}}}]}

  - name: equal-in-two-environments
    request:
      files:
        - name: main.tf
          text: |
            variable "name" {}
            resource "google_container_node_pool" "work" {
              name    = "work"
              cluster = "demo"
              node_config {
                kubelet_config {
                  pod_pids_limit = 512
                }
              }
            }
        - name: a.tfvars
          text: |
            name = "a"
        - name: b.tfvars
          text: |
            name = "b"
    expect:
      findings: [{rule: terraform/no-state}, {rule: kubelet/out-of-range}]
      subjects: [{environment: a.tfvars, findingIndexes: [1]}, {environment: b.tfvars, findingIndexes: [1]}]
    says: [b.tfvars]

  - name: layers-are-not-alternatives
    request:
      files:
        - name: main.tf
          text: |
            variable "name" {}
            variable "pids" {
              default = 512
            }
            resource "google_container_node_pool" "work" {
              name    = "work"
              cluster = "demo"
              node_config {
                kubelet_config {
                  cpu_cfs_quota  = true
                  pod_pids_limit = var.pids
                }
              }
            }
        - name: a.tfvars
          text: |
            name = "a"
        - name: sizes.tfvars
          text: |
            pids = 2048
    rules: []
    fires: [terraform/not-checked]

  - name: default-is-named
    request:
      files:
        - name: main.tf
          text: |
            provider "google" {}
            variable "pids" {
              default = 512
            }
            resource "google_container_node_pool" "work" {
              name    = "work"
              cluster = "demo"
              node_config {
                kubelet_config {
                  cpu_cfs_quota  = true
                  pod_pids_limit = var.pids
                }
              }
            }
    says: [The value is a default]
    expect: {findings: [{rule: kubelet/out-of-range, location: {line: 3}}, {}]}

  - name: each-value-is-followed
    request:
      files:
        - name: main.tf
          text: |
            variable "pools" {}
            resource "google_container_node_pool" "work" {
              name    = "work"
              cluster = "demo"
              for_each = var.pools
              node_config {
                kubelet_config {
                  pod_pids_limit = each.value.pids
                }
              }
            }
        - name: terraform.tfvars
          text: |
            pools = {
              a = {
                pids = 512
              }
            }
    expect: {findings: [{}, {location: {file: terraform.tfvars, line: 3, subject: 'google_container_node_pool.work["a"]'}}]}

  - name: port-as-a-boolean
    request:
      files:
        - name: main.tf
          text: |
            resource "google_container_node_pool" "work" {
              name    = "work"
              cluster = "demo"
              node_config {
                kubelet_config {
                  insecure_kubelet_readonly_port_enabled = false
                }
              }
            }
    rules: [kubelet/provider-rejects]

  - name: unknown-value-leaves-the-other-rules
    request:
      files:
        - name: main.tf
          text: |
            resource "google_container_node_pool" "work" {
              name    = "work"
              cluster = "demo"
              node_config {
                kubelet_config {
                  cpu_cfs_quota  = data.a.b.c
                  pod_pids_limit = 512
                }
              }
            }
    rules: [kubelet/out-of-range, terraform/not-evaluated]

  - name: unknown-port-is-not-that-of-state
    request:
      files:
        - name: main.tf
          text: |
            resource "google_container_node_pool" "work" {
              name    = "work"
              cluster = "demo"
              node_config {
                kubelet_config {
                  insecure_kubelet_readonly_port_enabled = data.a.b.c
                }
              }
            }
        - name: terraform.tfstate
          text: &openPort |
            {"version": 4, "terraform_version": "1.15.5", "lineage": "x", "resources": [
              {"mode": "managed", "type": "google_container_node_pool", "name": "work", "instances": [{"attributes": {"name": "work", "cluster": "demo", "project": "p", "location": "europe-west1", "node_config": [{"kubelet_config": [{"cpu_cfs_quota": true, "cpu_manager_policy": "", "insecure_kubelet_readonly_port_enabled": "TRUE"}]}]}}]}
            ]}
    rules: [terraform/not-evaluated]

  - name: one-ignored-key
    request:
      files:
        - name: main.tf
          text: |
            resource "google_container_node_pool" "work" {
              name    = "work"
              cluster = "demo"
              node_config {
                kubelet_config {
                  pod_pids_limit = 512
                }
              }
              lifecycle { ignore_changes = [node_config[0].kubelet_config[0].pod_pids_limit] }
            }
        - name: terraform.tfstate
          text: &pool |
            {"version": 4, "terraform_version": "1.15.5", "lineage": "x", "resources": [
              {"mode": "managed", "type": "google_container_node_pool", "name": "work", "instances": [{"attributes": {"name": "work", "cluster": "demo", "project": "p", "location": "europe-west1", "node_config": [{"kubelet_config": [{"cpu_cfs_quota": true, "cpu_manager_policy": "", "insecure_kubelet_readonly_port_enabled": "FALSE"}]}]}}]}
            ]}
    rules: []
    fires: [terraform/not-checked]

  - name: quota-of-a-pool-that-may-exist
    request:
      files:
        - name: main.tf
          text: |
            resource "google_container_node_pool" "work" {
              name    = "work"
              cluster = "demo"
              node_config {
                kubelet_config {
                  cpu_manager_policy = ""
                }
              }
            }
      options: {googleProviderVersion: 6.18.0}
    rules: [kubelet/cfs-quota-unstated]

  - name: inline-pool
    request:
      files:
        - name: main.tf
          text: |
            resource "google_container_cluster" "c" {
              name = "demo"
              dynamic "node_pool" {
                for_each = ["a"]
                iterator = pool
                content {
                  name = pool.value
                  node_config {
                    kubelet_config { pod_pids_limit = 512 }
                  }
                }
              }
            }
    expect: {findings: [{}, {rule: kubelet/out-of-range, field: node_pool.node_config.kubelet_config.pod_pids_limit}]}

  - name: empty-auto-config
    request:
      files:
        - name: main.tf
          text: |
            resource "google_container_cluster" "c" {
              name = "demo"
              node_pool_auto_config {}
            }
        - name: terraform.tfstate
          text: |
            {"version": 4, "terraform_version": "1.15.5", "lineage": "x", "resources": [
              {"mode": "managed", "type": "google_container_cluster", "name": "c", "instances": [{"attributes": {"name": "demo"}}]}
            ]}
    rules: [kubelet/phantom-update]

  - name: beta-provider-constraint
    request:
      files:
        - name: main.tf
          text: |
            terraform {
              required_providers {
                google      = { version = "7.1.0" }
                google-beta = { version = "~> 5" }
              }
            }
            resource "google_container_node_pool" "work" {
              name    = "work"
              cluster = "demo"
              provider = google-beta
              node_config {
                kubelet_config {
                  cpu_cfs_quota = true
                  cpu_manager_policy = ""
                }
              }
            }
    expect: {subjects: [{release: 5.45.2, releaseOrigin: RELEASE_ORIGIN_ASSUMED}]}

  - name: state-alone
    request:
      files:
        - name: terraform.tfstate
          text: *openPort
    rules: [kubelet/readonly-port-enabled]

  - name: state-alone-and-found
    request:
      files:
        - name: terraform.tfstate
          discovered: true
          text: *openPort
    expect: {files: [{status: FILE_STATUS_SKIPPED}]}

  - name: source-on-standard-input
    request:
      files:
        - name: <stdin>
          text: *sound
        - name: state.json
          text: *autoModeOn
    rules: []
    silent: [terraform/no-state]

  - name: plan-finding-moves-to-the-source
    request:
      files:
        - name: main.tf
          text: *pids
        - name: prod/plan.json
          text: |
            {"format_version": "1.2", "variables": {"pids": {"value": 512}}, "resource_changes": [{"address": "google_container_node_pool.work", "mode": "managed", "type": "google_container_node_pool", "change": {"actions": ["create"], "before": null, "after": {"name": "work", "cluster": "demo", "project": "p", "location": "europe-west1", "node_config": [{"kubelet_config": [{"cpu_cfs_quota": true, "cpu_manager_policy": "", "insecure_kubelet_readonly_port_enabled": "FALSE", "pod_pids_limit": 512}]}]}}}]}
        - name: terraform.tfvars
          text: |
            pids = 512
    expect:
      findings: [{rule: kubelet/out-of-range, location: {file: terraform.tfvars}}]
      subjects: [{location: {file: prod/plan.json}}]

  - name: planned-value-is-in-no-file
    request:
      files:
        - name: main.tf
          text: *pids
        - name: plan.json
          text: |
            {"format_version": "1.2", "variables": {"pids": {"value": 512}}, "resource_changes": [{"address": "google_container_node_pool.work", "mode": "managed", "type": "google_container_node_pool", "change": {"actions": ["create"], "before": null, "after": {"name": "work", "cluster": "demo", "project": "p", "location": "europe-west1", "node_config": [{"kubelet_config": [{"cpu_cfs_quota": true, "cpu_manager_policy": "", "insecure_kubelet_readonly_port_enabled": "FALSE", "pod_pids_limit": 512}]}]}}}]}
        - name: terraform.tfvars
          text: |
            pids = 2048
    expect: {findings: [{rule: kubelet/out-of-range, location: {file: main.tf, line: 10}}]}

  - name: waiver-by-the-path-of-the-plan
    request:
      files:
        - name: main.tf
          text: *pids
        - name: prod/plan.json
          text: |
            {"format_version": "1.2", "variables": {"pids": {"value": 512}}, "resource_changes": [{"address": "google_container_node_pool.work", "mode": "managed", "type": "google_container_node_pool", "change": {"actions": ["create"], "before": null, "after": {"name": "work", "cluster": "demo", "project": "p", "location": "europe-west1", "node_config": [{"kubelet_config": [{"cpu_cfs_quota": true, "cpu_manager_policy": "", "insecure_kubelet_readonly_port_enabled": "FALSE", "pod_pids_limit": 512}]}]}}}]}
      waivers: [{rule: kubelet/out-of-range, path: prod, reason: known}]
    expect: {verdict: VERDICT_PASS}

  - name: cluster-that-an-errored-plan-left-out
    request:
      files:
        - name: main.tf
          text: |
            resource "aws_eks_cluster" "this" {
              name = "demo"
              bootstrap_self_managed_addons = false
              access_config { authentication_mode = "API" }
              compute_config {
                enabled       = true
                node_pools    = ["sytem"]
                node_role_arn = "arn:aws:iam::111122223333:role/nodes"
              }
              kubernetes_network_config {
                elastic_load_balancing { enabled = true }
              }
              storage_config {
                block_storage { enabled = true }
              }
            }
        - name: plan.json
          text: |
            {"format_version": "1.2", "variables": {}, "resource_changes": [], "errored": true}
    rules: [eks/node-pool-unknown, input/plan-incomplete]

  - name: mode-off
    request:
      files:
        - name: main.tf
          text: *sound
      options: {terraform: {mode: TERRAFORM_MODE_OFF}}
    rules: [input/unreadable]

  - name: broken-source-beside-other-files
    request:
      files:
        - name: main.tf
          discovered: true
          text: |
            provider "aws" {
        - name: terraform.tfvars
          discovered: true
          text: |
            a = 
        - name: terraform.tfstate
          discovered: true
          text: |
            {"version": 4,
        - name: nth.yaml
          discovered: true
          text: |
            nodeTerminationHandler: {}
    expect: {verdict: VERDICT_PASS}
    fires: [terraform/not-checked]

  - name: declared-twice
    request:
      files:
        - name: a.tf
          text: *sound
        - name: b.tf
          text: *sound
    expect: {findings: [{rule: input/unreadable, location: {file: b.tf}}]}

  - name: stale-download
    request:
      files:
        - name: main.tf
          discovered: true
          text: |
            module "p" {
              source  = "acme/pool/google"
              version = "~> 2.0"
            }
        - name: .terraform/modules/modules.json
          discovered: true
          text: |
            {"Modules": [{"Key": "p", "Source": "acme/pool/google", "Version": "1.0.0", "Dir": ".terraform/modules/p"}]}
        - name: .terraform/modules/p/main.tf
          discovered: true
          text: |
            resource "google_container_node_pool" "work" {
              name    = "work"
              cluster = "demo"
              node_config {
                kubelet_config {
                  pod_pids_limit = 512
                }
              }
            }
    rules: []
    fires: [terraform/not-checked]

  - name: eks-module-turned-off
    request:
      files:
        - name: main.tf
          text: |
            module "eks" {
              source = "git::https://example.test/terraform-aws-modules/terraform-aws-eks.git?ref=v21.19.0"
              name   = "demo"
              authentication_mode = "API"
            }
        - name: terraform.tfstate
          text: &moduleOn |
            {"version": 4, "terraform_version": "1.15.5", "lineage": "x", "resources": [
              {"mode": "managed", "type": "aws_eks_cluster", "name": "this", "instances": [{"index_key": 0, "attributes": {"name": "demo", "arn": "arn:aws:eks:eu-west-1:111122223333:cluster/demo", "version": "1.32", "bootstrap_self_managed_addons": false, "access_config": [{"authentication_mode": "API", "bootstrap_cluster_creator_admin_permissions": false}], "compute_config": [{"enabled": true, "node_pools": ["system"], "node_role_arn": "arn:aws:iam::111122223333:role/nodes"}], "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": true}]}], "storage_config": [{"block_storage": [{"enabled": true}]}]}}], "module": "module.eks"},
              {"mode": "managed", "type": "aws_iam_role", "name": "eks_auto", "instances": [{"index_key": 0, "attributes": {"arn": "arn:aws:iam::111122223333:role/nodes"}}], "module": "module.eks"}
            ]}
    rules: [eks/node-role-deleted, eks/provider-keeps-auto-mode]
    says: ['compute_config = { enabled = false }']
    neverSays: [write all three flags]

  - name: eks-module-with-an-empty-list-of-pools
    request:
      files:
        - name: main.tf
          text: |
            module "eks" {
              source = "terraform-aws-modules/eks/aws"
              compute_config = { enabled = true, node_pools = [] }
            }
        - name: terraform.tfstate
          text: *empty
    rules: [eks/node-role-needs-pools]
    says: [even an empty list]

  - name: gke-module-port
    request:
      files:
        - name: main.tf
          text: |
            module "gke" {
              source     = "terraform-google-modules/kubernetes-engine/google//modules/beta-private-cluster"
              node_pools = [{ name = "a", insecure_kubelet_readonly_port_enabled = true, cpu_manager_policy = "", cpu_cfs_quota = true }]
            }
    rules: [kubelet/readonly-port-enabled]
    says: [insecure_kubelet_readonly_port_enabled = false]
    neverSays: [kubelet_config, 'FALSE']

  - name: gke-module-with-unknown-pools
    request:
      files:
        - name: main.tf
          text: |
            module "gke" {
              source     = "terraform-google-modules/kubernetes-engine/google"
              node_pools = data.a.b.c
            }
    rules: [terraform/not-evaluated]

  - name: plan-text-of-an-update-and-a-destroy
    request:
      files:
        - name: plan.txt
          text: |
            # module.a["b c"].google_container_node_pool.p will be updated in-place
            ~ node_config {
                - kubelet_config {
            # google_container_node_pool.q will be destroyed
                - kubelet_config {
    expect: {findings: [{rule: kubelet/permadiff, location: {line: 3}}, {rule: gke/pool-deleted}, {rule: input/unreadable}]}

  - name: disabled-in-opentofu
    request:
      files:
        - name: main.tofu
          text: |
            resource "google_container_node_pool" "off" {
              lifecycle { enabled = false }
              node_config {
                kubelet_config { pod_pids_limit = 1 }
              }
            }
            resource "google_container_node_pool" "on" {
              lifecycle { enabled = true }
              node_config {
                kubelet_config { pod_pids_limit = 1 }
              }
            }
    expect: {subjects: [{location: {subject: google_container_node_pool.on}}]}

  - name: two-files-of-one-name
    request:
      files:
        - {name: main.tf, text: 'resource "aws_eks_cluster" "lost" {}'}
        - {name: main.tf, text: *sound}
    says: [a later file has the same name]
    expect: {verdict: VERDICT_INCOMPLETE}

  - name: one-file-given-twice
    request:
      files: [{name: main.tf, text: *sound}, {name: ./main.tf, text: *sound}]
    expect: {verdict: VERDICT_PASS}

  - name: public-module-of-an-unknown-release
    request:
      files:
        - name: main.tf
          text: |
            module "eks" {
              source         = "terraform-aws-modules/eks/aws"
              version        = "17.24.0"
              compute_config = { enabled = true }
            }
    says: [does not know the inputs of that release]
    expect: {verdict: VERDICT_INCOMPLETE}

  - name: module-holds-the-provider-back
    request:
      options: {googleProviderVersion: 6.50.0, terraform: {assumeNew: true}}
      files:
        - name: main.tf
          text: |
            module "gke" {
              source     = "terraform-google-modules/kubernetes-engine/google"
              version    = "37.0.0"
              node_pools = [{ name = "work", cpu_manager_policy = "", pod_pids_limit = 4096 }]
            }
    says: [upgrade the module to 38.1.0]

  - name: description-of-another-clusters-pool
    request:
      files:
        - name: main.tf
          text: |
            resource "google_container_cluster" "this" { name = "shop" }
            resource "google_container_node_pool" "work" {
              name    = "work"
              cluster = google_container_cluster.this.name
              node_config {
                kubelet_config { pod_pids_limit = 4096 }
              }
            }
        - name: pool.yaml
          text: |
            name: work
            selfLink: https://container.googleapis.com/v1/projects/p/locations/l/clusters/other/nodePools/work
            config: {kubeletConfig: {podPidsLimit: '2048'}}
    neverSays: [curl]

  - name: module-release-assumed
    request:
      options: {awsProviderVersion: 5.100.0}
      files:
        - name: main.tf
          text: |
            module "eks" {
              source                 = "terraform-aws-modules/eks/aws"
              version                = "~> 20.0"
              cluster_name           = "shop"
              cluster_compute_config = { enabled = true, node_pools = [] }
            }
    fires: [terraform/release-assumed]
    says: [20.37.2]

  - name: variable-file-of-git-crypt
    request:
      files:
        - &poolWithVariable
          name: infra/main.tf
          text: |
            variable "pids" { default = 4096 }
            resource "google_container_node_pool" "work" {
              node_config {
                kubelet_config { pod_pids_limit = var.pids }
              }
            }
        - {name: infra/terraform.tfvars, text: "\0GITCRYPT\0\x01\x02"}
    expect: {verdict: VERDICT_INCOMPLETE}
    says: [git-crypt unlock]

  - name: variable-file-of-sops
    request:
      files:
        - *poolWithVariable
        - name: infra/terraform.tfvars
          text: '{"data": "ENC[AES256_GCM,data:AAAA,type:str]", "sops": {"mac": "ENC[AES256_GCM,data:AAAA,type:str]"}}'
    expect: {verdict: VERDICT_INCOMPLETE}
    says: [sops --decrypt]

  - name: variable-file-outside-its-root
    request:
      files:
        - *poolWithVariable
        - {name: envs/prod.tfvars, text: "pids = 512\n"}
        - {name: envs/dns.tfvars, text: "pids = 1\nzone = 2\nttl = 3\n"}
    says: [--var-file envs/prod.tfvars]
    neverSays: [--var-file envs/dns.tfvars]

  - name: eks-module-with-depends-on
    request:
      files:
        - name: main.tf
          text: |
            module "eks" {
              source     = "terraform-aws-modules/eks/aws"
              version    = "21.3.2"
              name       = "shop"
              depends_on = [module.vpc]
            }
    rules: []
    fires: [eks/module-depends-on]
