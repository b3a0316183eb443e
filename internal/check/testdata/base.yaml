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
