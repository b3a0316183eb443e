# Boundaries that a typed request cannot show, because the provider would refuse it first.
rpc: Check
evidence: model-labelled
cases:
  - name: closed-port-default
    request:
      options: {}
      files:
        - name: plan.json
          text: |
            {"resource_changes": [{"address": "google_container_cluster.a", "mode": "managed", "type": "google_container_cluster",
              "change": {"actions": ["create"], "after": {
                "node_pool_defaults": [{"node_config_defaults": [{"insecure_kubelet_readonly_port_enabled": "FALSE"}]}]}}}]}
    releaseField: googleProviderVersion
    releases:
      5.99.99: {fires: [kubelet/port-default-dropped]}
      6.0.0: {silent: [kubelet/port-default-dropped]}

  - name: eks-module-is-judged
    request:
      files:
        - name: main.tf
          text: |
            module "eks" {
              source  = "terraform-aws-modules/eks/aws"
              version = "$RELEASE"
              subnet_ids = []
            }
    releases:
      17.24.0: {rules: [terraform/not-evaluated]}
      $unverified(eks-module): {fires: [release/unverified], expect: {subjects: [{release: $newest(aws)}]}}
      18.0.0: {expect: {subjects: [{release: $newest(aws)}]}}
      20.31.5: {expect: {subjects: [{release: $newest(aws)}]}}
      21.0.0: {expect: {subjects: [{release: $newest(aws)}]}}
      20.0.0: {expect: {subjects: [{release: $newest(aws)}]}}
      20.30.1: {expect: {subjects: [{release: $newest(aws)}]}}
      20.31.6: {expect: {subjects: [{release: $newest(aws)}]}}
      20.37.0: {expect: {subjects: [{release: $newest(aws)}]}}
      21.0.1: {expect: {subjects: [{release: $newest(aws)}]}}
      $newest(eks-module): {expect: {subjects: [{release: $newest(aws)}]}}
      20.37.1: {expect: {subjects: [{release: 5.100.0}]}}
      20.37.2: {expect: {subjects: [{release: 5.100.0}]}}

  - name: eks-module-newest
    request:
      files:
        - name: main.tf
          text: |
            module "eks" {
              source  = "terraform-aws-modules/eks/aws"
              version = ">= 20.0"
              cluster_name = "demo"
            }
    rules: [terraform/version-conflict]
    says: [release $newest(eks-module), Rename it to "name"]

  - name: eks-module-without-compute-config
    request:
      files:
        - name: main.tf
          text: |
            module "eks" {
              source  = "terraform-aws-modules/eks/aws"
              version = "$RELEASE"
              name = "demo"
              authentication_mode = "API"
            }
        - name: terraform.tfstate
          text: |
            {"version": 4, "terraform_version": "1.15.5", "lineage": "x", "resources": [
              {"mode": "managed", "type": "aws_eks_cluster", "name": "this", "instances": [{"index_key": 0, "attributes": {"name": "demo", "arn": "arn:aws:eks:eu-west-1:111122223333:cluster/demo", "version": "1.32", "bootstrap_self_managed_addons": false, "access_config": [{"authentication_mode": "API", "bootstrap_cluster_creator_admin_permissions": false}], "compute_config": [], "kubernetes_network_config": [], "storage_config": []}}], "module": "module.eks"}
            ]}
    releases:
      21.2.99: {rules: []}
      21.3.2: {rules: []}
      21.3.0: {rules: [eks/provider-redundant-request]}
      21.3.1: {rules: [eks/provider-redundant-request]}

  - name: eks-module-set-to-off
    request:
      files:
        - name: main.tf
          text: |
            module "eks" {
              source  = "terraform-aws-modules/eks/aws"
              version = "$RELEASE"
              name = "demo"
              authentication_mode = "API"
              compute_config = { enabled = false }
            }
        - name: terraform.tfstate
          text: |
            {"version": 4, "terraform_version": "1.15.5", "lineage": "x", "resources": [
              {"mode": "managed", "type": "aws_eks_cluster", "name": "this", "instances": [{"index_key": 0, "attributes": {"name": "demo", "arn": "arn:aws:eks:eu-west-1:111122223333:cluster/demo", "version": "1.32", "bootstrap_self_managed_addons": false, "access_config": [{"authentication_mode": "API", "bootstrap_cluster_creator_admin_permissions": false}], "compute_config": [{"enabled": true, "node_pools": ["system"], "node_role_arn": "arn:aws:iam::111122223333:role/nodes"}], "kubernetes_network_config": [{"elastic_load_balancing": [{"enabled": true}]}], "storage_config": [{"block_storage": [{"enabled": true}]}]}}], "module": "module.eks"},
              {"mode": "managed", "type": "aws_iam_role", "name": "eks_auto", "instances": [{"index_key": 0, "attributes": {"arn": "arn:aws:iam::111122223333:role/nodes"}}], "module": "module.eks"}
            ]}
    releases:
      21.2.99: {fires: [eks/provider-plan-fails]}
      21.3.0: {rules: [eks/disable-destroys]}

  - name: gke-module-is-judged
    request:
      files:
        - name: main.tf
          text: |
            module "gke" {
              source  = "terraform-google-modules/kubernetes-engine/google"
              version = "$RELEASE"
              node_pools = [{ name = "a", cpu_cfs_quota = true }]
            }
    releases:
      31.99.99: {fires: [terraform/not-checked]}
      $unverified(gke-module): {fires: [release/unverified], silent: [terraform/not-checked]}
      32.0.0: {expect: {subjects: [{release: 5.45.2}]}}
      32.99.99: {expect: {subjects: [{release: 5.45.2}]}}
      33.0.0: {expect: {subjects: [{release: 6.50.0}]}}
      38.0.99: {expect: {subjects: [{release: 6.50.0}]}}
      38.1.0: {expect: {subjects: [{release: $newest(google)}]}}
      $newest(gke-module): {expect: {subjects: [{release: $newest(google)}]}}

  - name: gardener-validates-pool-timeouts
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec: {provider: {workers: [{name: web, machine: {}, machineControllerManager: {machineHealthTimeout: -1m}}]}}
            status: {gardener: {version: v$RELEASE}}
    releases:
      1.125.99: {rules: [machine/timeout-not-positive]}
      1.126.0: {rules: [machine/pool-setting-refused]}

  - name: preservation-is-advised-only-where-gardener-has-it
    request:
      files:
        - name: shoot.yaml
          text: |
            apiVersion: core.gardener.cloud/v1beta1
            kind: Shoot
            metadata: {name: prod}
            spec: {provider: {workers: [{name: web, machine: {}}]}}
            status: {technicalID: shoot--a--prod, gardener: {version: v$RELEASE}}
            ---
            apiVersion: v1
            kind: Node
            metadata:
              name: node-a
              labels: {worker.gardener.cloud/pool: web, node.gardener.cloud/machine-name: shoot--a--prod-web-z1-1}
            status: {conditions: [{type: Ready, status: Unknown}]}
    releases:
      1.146.99: {rules: [machine/node-unhealthy], neverSays: [preserve=now]}
      1.147.0: {rules: [machine/node-unhealthy], says: [preserve=now]}
