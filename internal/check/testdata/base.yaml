# A change, judged against the files as they were.
rpc: Check
evidence: model-labelled
cases:
  - name: a-new-name-replaces-the-cluster
    request:
      files:
        - {name: main.tf, text: 'resource "aws_eks_cluster" "this" { name = "store" }'}
      base:
        files:
          - {name: main.tf, text: 'resource "aws_eks_cluster" "this" { name = "shop" }'}
    rules: [eks/cluster-replaced]
    expect:
      verdict: VERDICT_FAIL
      harms: [{effect: EFFECT_REPLACE, cluster: shop, cause: name changes from "shop" to "store", folder: .}]
      scope: {roots: 1, changedRoots: 1}

  - name: every-file-is-deleted
    request:
      base:
        files:
          - {name: prod/main.tf, text: 'resource "aws_eks_cluster" "this" { name = "shop" }'}
    rules: [eks/cluster-deleted]

  - name: nothing-is-ours
    request:
      files: [{name: values.yaml, text: "a: 2", discovered: true}]
      base:
        files: [{name: values.yaml, text: "a: 1", discovered: true}]
    expect: {verdict: VERDICT_PASS}

  - name: an-environment-is-deleted
    request:
      files:
        - &root
          name: main.tf
          text: |
            variable "name" {}
            resource "aws_eks_cluster" "this" { name = var.name }
        - &prod {name: prod.tfvars, text: name = "prod"}
      base:
        files: [*root, *prod, {name: demo.tfvars, text: name = "demo"}]
    rules: []
    fires: [terraform/environment-removed]

  - name: a-manifest-was-broken
    request:
      files: [{name: nth.yaml, text: "nodeTerminationHandler: {enabled: true}"}]
      base:
        files: [{name: nth.yaml, text: "nodeTerminationHandler: {enabled: true"}]
    rules: [input/base-unreadable]
    expect: {verdict: VERDICT_INCOMPLETE}

  - name: a-severity-passes-nothing-unseen
    request:
      files: [{name: nth.yaml, text: "nodeTerminationHandler: {enabled: true"}]
      severities: {input/unreadable: SEVERITY_INFO}
    rules: [input/unreadable]
    expect: {verdict: VERDICT_INCOMPLETE}

  - name: a-severity-of-no-rule
    request:
      files: [{name: nth.yaml, text: "nodeTerminationHandler: {enabled: true}"}]
      severities: {gke/pool-repainted: SEVERITY_ERROR}
    error: INVALID_ARGUMENT

  - name: unchanged-names-no-file
    request:
      files: [{name: nth.yaml, text: "nodeTerminationHandler: {enabled: true}"}]
      base:
        files: [{name: other.yaml, unchanged: true}]
    error: INVALID_ARGUMENT

  - name: a-malformed-fingerprint
    request:
      files: [{name: nth.yaml, text: "nodeTerminationHandler: {enabled: true}"}]
      waivers: [{rule: eks/cluster-deleted, fingerprint: 3fa9, reason: it is meant}]
    error: INVALID_ARGUMENT

  - name: the-provider-gets-another-region
    request:
      files:
        - &passes-provider
          name: main.tf
          text: |
            provider "aws" { region = "eu-west-1" }
            provider "aws" {
              alias  = "shop"
              region = var.region
            }
            variable "region" {}
            resource "aws_eks_cluster" "stays" { name = "maps" }
            module "shop" {
              source    = "./cluster"
              providers = { aws = aws.shop }
            }
        - &inherits-provider {name: cluster/main.tf, text: 'resource "aws_eks_cluster" "this" { name = "shop" }'}
        - {name: terraform.tfvars, text: region = "us-east-1"}
      base:
        files: [*passes-provider, *inherits-provider, {name: terraform.tfvars, text: region = "eu-west-1"}]
    rules: [terraform/may-disrupt]
    expect:
      harms: [{cluster: shop, cause: its provider's region changes from "eu-west-1" to "us-east-1"}]

  - name: the-provider-gets-another-project-that-the-cluster-does-not-take
    request:
      files:
        - &own-project
          name: main.tf
          text: |
            resource "google_container_cluster" "this" {
              name    = "shop"
              project = "shop"
            }
        - {name: provider.tf, text: 'provider "google" { project = "b" }'}
      base:
        files: [*own-project, {name: provider.tf, text: 'provider "google" { project = "a" }'}]
    rules: []

  - name: a-downloaded-module-serves-the-base-under-its-earlier-name
    request:
      files:
        - {name: main.tf, text: 'module "new" { source = "git::https://example.com/platform.git?ref=v1" }'}
        - &manifest
          name: .terraform/modules/modules.json
          text: '{"Modules": [{"Key": "new", "Source": "git::https://example.com/platform.git?ref=v1", "Dir": ".terraform/modules/new"}]}'
          discovered: true
        - &download {name: .terraform/modules/new/main.tf, text: 'resource "aws_eks_cluster" "this" { name = "shop" }', discovered: true}
      base:
        files:
          - {name: main.tf, text: 'module "old" { source = "git::https://example.com/platform.git?ref=v1" }'}
          - *manifest
          - *download
    rules: [eks/cluster-deleted]

  - name: calls-are-removed-whose-code-is-not-there
    request:
      files: [{name: main.tf, text: 'provider "aws" {}'}]
      base:
        files:
          - name: main.tf
            text: |
              provider "aws" {}
              module "cluster" { source = "git::https://example.com/modules.git//aws/eks?ref=v1" }
              module "roles" { source = "git::https://example.com/modules.git//iam-for-eks?ref=v1" }
              module "database" { source = "git::https://example.com/rds-cluster.git" }
    rules: [terraform/may-disrupt]
    expect:
      harms: [{effect: EFFECT_DELETE}]

  - name: a-variable-file-beside-the-root-changes
    request:
      files:
        - &root-beside-variables
          name: infra/main.tf
          discovered: true
          text: |
            provider "aws" {}
            variable "name" { default = "test" }
            resource "aws_eks_cluster" "this" { name = var.name }
        - {name: envs/prod.tfvars, text: name = "store", discovered: true}
      base:
        files: [*root-beside-variables, {name: envs/prod.tfvars, text: name = "shop", discovered: true}]
    expect:
      findings: [{rule: terraform/not-checked, existing: false, location: {file: envs/prod.tfvars}}]

  - name: a-group-is-named-without-the-hyphen-of-its-prefix
    request:
      files: [{name: main.tf, text: 'provider "aws" {}'}]
      base:
        files:
          - {name: main.tf, text: 'resource "aws_eks_node_group" "web" { node_group_name_prefix = "web-" }'}
    rules: [eks/pool-deleted]
    expect:
      harms: [{effect: EFFECT_DELETE, pool: web}]

  - name: empty-state-does-not-hide-that-the-base-has-the-cluster
    request:
      files:
        - {name: main.tf, text: 'resource "aws_eks_cluster" "this" { name = "store" }'}
        - &empty-state {name: state.json, text: '{"version": 4, "terraform_version": "1.9.0", "lineage": "x", "resources": []}'}
      base:
        files: [{name: main.tf, text: 'resource "aws_eks_cluster" "this" { name = "shop" }'}, *empty-state]
    rules: []
    fires: [terraform/no-state]

  - name: a-module-without-a-version-forbids-no-provider
    request:
      files:
        - name: main.tf
          text: |
            module "gke" {
              source = "terraform-google-modules/kubernetes-engine/google"
              name   = "shop"
            }
      base:
        files: [{name: main.tf, text: 'provider "google" {}'}]
      options: {googleProviderVersion: 4.15.0}
    rules: []
