rpc: PlanUpgrade
evidence: model-labelled
cases:
  - name: karpenter-loses-nth
    request:
      options: {kopsVersion: 1.33.0}
      files:
        - name: shop.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: Cluster
            metadata: {name: shop.example.com}
            spec: {cloudProvider: aws, karpenter: {enabled: true}}
    rules: [upgrade/nth-changes]
    says: [will remove the Node Termination Handler]
    expect:
      verdict: VERDICT_WARN
      upgrades:
        - {tool: kops, current: 1.33.0, currentOrigin: RELEASE_ORIGIN_OPTION, recommended: '', objectCount: 1,
           spans: [{first: 1.33.0, warnings: 0}, {first: 1.34.0, warnings: 1}],
           findings: [{effect: UPGRADE_EFFECT_INTRODUCED, spans: [1.34.0]}]}

  - name: nth-is-installed
    request:
      options: {kopsVersion: '1.27'}
      targets: {kopsVersion: '1.28'}
      files: &noBlock
        - name: shop.yaml
          text: '{apiVersion: kops.k8s.io/v1alpha2, kind: Cluster, metadata: {name: shop}, spec: {cloudProvider: aws}}'
    says: [will install the Node Termination Handler]
    expect: {upgrades: [{current: '1.27', target: '1.28', spans: [{first: '1.27'}, {first: 1.28.0}]}]}

  - name: imds-drains-more
    request:
      options: {kopsVersion: 1.35.1}
      files: [{name: nth.yaml, text: 'nodeTerminationHandler: {enableSQSTerminationDraining: false}'}]
    says: [will also drain a node that its Auto Scaling group terminates]

  - name: waived-is-listed-and-not-counted
    request:
      options: {kopsVersion: 1.27.0}
      waivers: [{rule: upgrade/nth-changes, reason: wanted}]
      files: *noBlock
    expect:
      verdict: VERDICT_PASS
      upgrades: [{spans: [{warnings: 0}, {warnings: 0}], findings: [{finding: {waiverReason: wanted}}]}]

  - name: two-releases-in-one-fleet
    request:
      files:
        - {name: b.yaml, options: {kopsVersion: 1.36.0}, text: &off 'nodeTerminationHandler: {enableScheduledEventDraining: false}'}
        - {name: a.yaml, options: {kopsVersion: 1.30.4}, text: *off}
    expect:
      verdict: VERDICT_PASS
      upgrades:
        - {current: 1.30.4, recommended: 1.36.0, findings: [{effect: UPGRADE_EFFECT_FIXED}, {effect: UPGRADE_EFFECT_REMAINS}]}
        - {current: 1.36.0, recommended: '', spans: [{first: 1.36.0}]}

  - name: current-unknown
    request: {files: *noBlock}
    rules: [upgrade/current-unknown]
    says: [--kops-version]
    expect: {verdict: VERDICT_INCOMPLETE, upgrades: []}

  - name: current-unknown-waived
    request: {files: *noBlock, waivers: [{rule: upgrade/current-unknown, reason: retired}]}
    expect: {verdict: VERDICT_PASS, upgrades: []}

  - name: target-unused
    request: {files: *noBlock, targets: {mcmVersion: 0.62.0}}
    rules: [upgrade/target-unused]
    expect: {verdict: VERDICT_INCOMPLETE}

  - name: downgrade-is-not-compared
    request: {files: *noBlock, options: {kopsVersion: 1.33.0}, targets: {kopsVersion: 1.27.0}}
    rules: [upgrade/downgrade]
    expect: {verdict: VERDICT_INCOMPLETE, upgrades: [{target: 1.33.0, spans: [{first: 1.33.0}]}]}

  - name: target-past-the-verified
    request: {files: *noBlock, options: {kopsVersion: 1.33.0}, targets: {kopsVersion: 1.99.0}}
    fires: [release/unverified]
    expect: {verdict: VERDICT_PASS, upgrades: [{target: 1.99.0}]}

  - name: unreadable-file
    request:
      options: {kopsVersion: 1.33.0}
      files: [{name: a.yaml, text: *off}, {name: cut.yaml, text: 'nodeTerminationHandler: {'}]
    fires: [input/unreadable]
    expect: {verdict: VERDICT_INCOMPLETE, upgrades: [{recommended: 1.36.0}]}

  - name: malformed-target
    request: {files: *noBlock, targets: {kopsVersion: latest}}
    error: INVALID_ARGUMENT

  - name: target-without-a-patch-that-matters
    request: {files: *noBlock, targets: {kopsVersion: '1.35'}}
    error: INVALID_ARGUMENT

  - name: nth-turned-off-stays-off
    request:
      options: {kopsVersion: 1.27.0}
      files:
        - name: shop.yaml
          text: |
            apiVersion: kops.k8s.io/v1alpha2
            kind: Cluster
            metadata: {name: shop.example.com}
            spec: {cloudProvider: aws, karpenter: {enabled: true}, nodeTerminationHandler: {enabled: false}}
    silent: [upgrade/nth-changes]
    expect: {verdict: VERDICT_PASS}

  - name: target-brings-an-error-back
    request:
      files: &poolWithoutBlock
        - name: main.tf
          text: |
            resource "google_container_node_pool" "a" {
              node_config {}
            }
        - name: terraform.tfstate
          text: |
            {"version": 4, "terraform_version": "1.15.5", "resources": [{"mode": "managed", "type": "google_container_node_pool", "name": "a",
              "instances": [{"attributes": {"name": "a", "node_config": [{"kubelet_config": [{"cpu_cfs_quota": false}]}]}}]}]}
      options: {googleProviderVersion: 5.38.0}
      targets: {googleProviderVersion: 6.2.0}
    rules: [kubelet/permadiff, upgrade/target-to-avoid]
    says: [Move to 5.44.2 instead]
    expect: {verdict: VERDICT_FAIL}

  - name: target-that-the-error-never-left-for
    request: {files: *poolWithoutBlock, options: {googleProviderVersion: 6.0.0}, targets: {googleProviderVersion: 6.2.0}}
    rules: [kubelet/permadiff]
    expect: {verdict: VERDICT_PASS}

  - name: target-that-a-local-module-forbids
    request:
      files:
        - name: main.tf
          text: |
            module "cluster" { source = "./cluster" }
        - name: cluster/main.tf
          text: |
            terraform {
              required_providers {
                aws = { version = "~> 5.80" }
              }
            }
            resource "aws_eks_cluster" "this" {}
      options: {awsProviderVersion: 5.95.0}
      targets: {awsProviderVersion: 6.0.0}
    expect:
      verdict: VERDICT_FAIL
      upgrades: [{spans: [{first: 5.95.0}, {first: 6.0.0}], findings: [{finding: {rule: terraform/version-conflict}}]}]
