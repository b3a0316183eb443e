# One small sample of each kind of input, from which coverage_test.go writes docs/coverage.md.
#
# A sample gives each question every chance. As far as its kind allows, it has a fault, a defect that a later release
# fixes, and a harmful change: the base is the same files with `was` in the place of `now`.

- input: Terraform or OpenTofu source
  leftOut: Values that only the cloud knows. Most defects of the providers show only with state or a base.
  change: {was: "name    = \"web\"", now: "name    = \"shop\""}
  files:
    main.tf: |
      provider "google" {}
      resource "google_container_node_pool" "web" {
        name    = "shop"
        cluster = "prod"
        node_config {
          kubelet_config {
            cpu_manager_policy = "none"
            pod_pids_limit     = 1
            image_gc_high_threshold_percent = 80
          }
        }
      }

- input: Source with its state
  leftOut: What was changed by hand since the state was written.
  files:
    main.tf: |
      resource "google_container_node_pool" "web" {
        name    = "web"
        cluster = "prod"
        node_config { service_account = "nodes@shop.iam.gserviceaccount.com" }
      }
      resource "google_container_node_pool" "batch" {
        name    = "batch"
        cluster = "prod"
        node_config {}
      }
    state.json: |
      {"version": 4, "terraform_version": "1.15.5", "resources": [
        {"mode": "managed", "type": "google_container_node_pool", "name": "web", "instances": [{"attributes":
          {"name": "web", "cluster": "prod", "node_config": [{"service_account": "default"}]}}]},
        {"mode": "managed", "type": "google_container_node_pool", "name": "batch", "instances": [{"attributes":
          {"name": "batch", "cluster": "prod", "node_config": [{"kubelet_config": [{"cpu_manager_policy": ""}]}]}}]}]}

- input: A call of the public EKS module
  leftOut: Self-managed groups, Fargate profiles, and releases before 18.0.0.
  change: {was: ON_DEMAND, now: SPOT}
  arguments: [--aws-provider-version, 5.75.0]
  files:
    main.tf: |
      provider "aws" {}
      module "eks" {
        source                  = "terraform-aws-modules/eks/aws"
        version                 = "20.31.0"
        cluster_name            = "shop"
        cluster_compute_config  = { enabled = true, node_pools = ["general"] }
        eks_managed_node_groups = { web = { capacity_type = "SPOT" } }
      }

- input: A call of the public GKE module
  leftOut: Releases before 27.0.0.
  change: {was: "spot = false", now: "spot = true"}
  files:
    main.tf: |
      provider "google" {}
      module "gke" {
        source     = "terraform-google-modules/kubernetes-engine/google"
        version    = "32.0.0"
        name       = "prod"
        node_pools = [{ name = "web", spot = true, pod_pids_limit = 1 }, { name = "batch", cpu_manager_policy = "static" }]
      }

- input: A call of another remote module, not downloaded
  leftOut: All of it. After `terraform init -backend=false` it is source like any other.
  change: {was: '"shop"', now: '"store"'}
  files:
    main.tf: |
      provider "aws" {}
      module "cluster" {
        source = "git::https://git.example.com/platform/eks-cluster.git?ref=v3.1.0"
        name   = "store"
      }

- input: A Terragrunt unit
  leftOut: Outputs of dependencies, `generate` blocks, stacks, and remote sources other than the public modules.
  change: {was: '"web"', now: '"shop"'}
  files:
    prod/terragrunt.hcl: |
      terraform { source = "../pool" }
      inputs = { name = "shop", pids = 1 }
    pool/main.tf: |
      variable "name" {}
      variable "pids" {}
      resource "google_container_node_pool" "this" {
        name    = var.name
        cluster = "prod"
        node_config {
          kubelet_config {
            cpu_manager_policy = "none"
            pod_pids_limit     = var.pids
            image_gc_high_threshold_percent = 80
          }
        }
      }

- input: A plan as JSON
  leftOut: Auto Mode blocks that were removed, which only the source shows.
  files:
    plan.json: |
      {"format_version": "1.2", "resource_changes": [
        {"address": "google_container_node_pool.web", "mode": "managed", "type": "google_container_node_pool",
          "change": {"actions": ["delete"], "before": {"name": "web", "cluster": "prod"}, "after": null}},
        {"address": "google_container_node_pool.batch", "mode": "managed", "type": "google_container_node_pool",
          "change": {"actions": ["update"],
            "before": {"name": "batch", "cluster": "prod", "node_config": [{"kubelet_config": [{"cpu_manager_policy": ""}]}]},
            "after": {"name": "batch", "cluster": "prod", "node_config": [{"kubelet_config": []}]}}}]}

- input: The text that `terraform plan` prints
  leftOut: Rolls, and all that the text hides. It never passes, and you must name its file.
  arguments: [plan.txt]
  files:
    plan.txt: |2
        # aws_eks_cluster.this must be replaced
      -/+ resource "aws_eks_cluster" "this" {
            ~ name = "shop" -> "store" # forces replacement
          }

- input: "`aws eks describe-cluster`"
  leftOut: Everything, if it is alone. Beside a plan or source, it says what is running.
  change: {was: '"1.31"', now: '"1.33"'}
  files:
    cluster.json: |
      {"cluster": {"name": "shop", "arn": "arn:aws:eks:eu-west-1:111122223333:cluster/shop", "version": "1.33",
        "computeConfig": {"enabled": true, "nodePools": ["general"]}}}

- input: "`gcloud container node-pools describe`, or `clusters describe`"
  leftOut: Everything but the kubelet's settings.
  change: {was: e2-standard-4, now: e2-standard-8}
  files:
    pool.yaml: |
      name: web
      selfLink: https://container.googleapis.com/v1/projects/shop/locations/us-central1/clusters/prod/nodePools/web
      config:
        machineType: e2-standard-8
        kubeletConfig: {insecureKubeletReadonlyPortEnabled: true}

- input: A system config file for gcloud
  leftOut: Whether GKE allows a sysctl and its value.
  change: {was: none, now: static}
  files:
    system.yaml: |
      kubeletConfig: {cpuManagerPolicy: static, cpuCfsQuota: true}

- input: kOps Clusters and InstanceGroups
  leftOut: Faults outside the Node Termination Handler, the control plane's groups and etcd's members.
  change: {was: 1.32.4, now: 1.33.4}
  files:
    cluster.yaml: |
      apiVersion: kops.k8s.io/v1alpha2
      kind: Cluster
      metadata: {name: shop.example.com}
      spec:
        cloudProvider: aws
        kubernetesVersion: 1.33.4
        nodeTerminationHandler: {enableScheduledEventDraining: false}

- input: Gardener's Shoots
  leftOut: Faults outside the pools' health settings, and what a new release of Gardener itself rolls.
  change: {was: m6i.large, now: m6i.xlarge}
  files:
    shoot.yaml: |
      apiVersion: core.gardener.cloud/v1beta1
      kind: Shoot
      metadata: {name: shop, namespace: garden-acme}
      spec:
        region: eu-north-1
        provider:
          type: aws
          workers:
          - name: web
            machine: {type: m6i.xlarge}
            machineControllerManager: {machineHealthTimeout: 2d}

- input: A live Shoot with its Nodes
  leftOut: Exact times, which only Machines have.
  change: {was: m6i.large, now: m6i.xlarge}
  files:
    shoot.yaml: |
      apiVersion: core.gardener.cloud/v1beta1
      kind: Shoot
      metadata: {name: shop, namespace: garden-acme}
      spec:
        region: eu-north-1
        provider:
          type: aws
          workers:
          - {name: web, machine: {type: m6i.xlarge}}
      status: {technicalID: shoot--acme--shop}
    nodes.yaml: |
      apiVersion: v1
      kind: Node
      metadata:
        name: node-a
        labels:
          worker.gardener.cloud/pool: web
          node.gardener.cloud/machine-name: shoot--acme--shop-web-z1-5d4f8-abcde
        annotations: {node.machine.sapcloud.io/preserve: now}
      status:
        conditions: [{type: Ready, status: "True"}]

- input: Gardener's MachineDeployments
  leftOut: Everything but the template's health settings.
  change: {was: small, now: large}
  files:
    deployment.yaml: |
      apiVersion: machine.sapcloud.io/v1alpha1
      kind: MachineDeployment
      metadata: {name: web, namespace: shoot--acme--shop}
      spec:
        template:
          spec:
            class: {name: large}
            disableHealthTimeout: true
            nodeConditions: Ready

- input: Gardener's Machines with their Nodes
  leftOut: Creating and draining, and what cluster-autoscaler does.
  change: {was: small, now: large}
  files:
    machines.yaml: |
      apiVersion: machine.sapcloud.io/v1alpha1
      kind: Machine
      metadata: {name: web-a, namespace: shoot--acme--shop, labels: {node: node-a}}
      spec: {class: {name: large}, disableHealthTimeout: true}
      status:
        currentStatus: {phase: Unknown, lastUpdateTime: "2026-09-14T09:55:00Z"}
    nodes.yaml: |
      apiVersion: v1
      kind: Node
      metadata: {name: node-a}
      status:
        conditions: [{type: Ready, status: Unknown}]

- input: A Helm template of a Shoot
  leftOut: All of it. Render both sides, and use `--base-dir`.
  change: {was: m6i.large, now: m6i.xlarge}
  files:
    templates/shoot.yaml: |
      apiVersion: core.gardener.cloud/v1beta1
      kind: Shoot
      metadata:
        {{- include "metadata" . | nindent 2 }}
      spec:
        provider:
          workers:
          - {name: web, machine: {type: m6i.xlarge}, machineControllerManager: {machineHealthTimeout: 2d}}

- input: eksctl's ClusterConfig
  leftOut: All of it, as for CloudFormation, Pulumi, Config Connector and the kOps Terraform provider.
  change: {was: "name: shop", now: "name: store"}
  files:
    cluster.yaml: |
      apiVersion: eksctl.io/v1alpha5
      kind: ClusterConfig
      metadata: {name: store, region: eu-west-1}
      autoModeConfig: {enabled: true, nodePools: [general]}
