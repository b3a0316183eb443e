# What terraform-google-modules/kubernetes-engine makes of its inputs. The first layer describes the newest release of
# the module itself, and the later ones how submodules and older releases differ. An input that the model does not
# declare is null unless it is given. In a model, for_each takes a list, whose entries are keyed by their names.
#
# The kubelet's settings are not modelled here: NormalizeKubeletConfig takes the module's inputs as they are.
tool: terraform-google-modules/kubernetes-engine
registry: terraform-google-modules/kubernetes-engine/google
repository: terraform-google-modules/terraform-google-kubernetes-engine
makes: [google_container_cluster, google_container_node_pool]
clusterSubmodules: ^$|cluster|node-pool
covers:
  - {releases: ">= 27.0.0", submodules: "^(modules/((beta-)?(private|public)|safer)-cluster(-update-variant)?)?$"}
  - {releases: ">= 27.0.0", submodules: "^modules/beta-autopilot-(private|public)-cluster$"}
layers:
  - source: |
      variable "node_pools" {
        default  = [{ name = "default-node-pool" }]
        nullable = false
      }

      resource "google_container_cluster" "primary" {
        name    = var.name
        project = var.project_id
      }

      resource "google_container_node_pool" "pools" {
        for_each = var.node_pools
        name     = each.key
        cluster  = var.name
        project  = var.project_id
      }

      resource "google_container_node_pool" "windows_pools" {
        for_each = var.windows_node_pools
        name     = each.key
        cluster  = var.name
        project  = var.project_id
      }

  # These call beta-private-cluster, or its update variant.
  - when: {submodules: ^modules/safer-}
    within: module.gke

  - when: {releases: "< 32.0.0", submodules: "^(modules/(private|public)-.*)?$"}
    ignoresKubeletKeys: true

  - when: {submodules: ^modules/(beta|safer)-}
    source: |
      resource "google_container_cluster" "primary" { provider = google-beta }
      resource "google_container_node_pool" "pools" { provider = google-beta }
      resource "google_container_node_pool" "windows_pools" { provider = google-beta }

  # A pool's name ends in a random suffix.
  - when: {submodules: -update-variant$}
    source: |
      resource "random_id" "name" {}
      resource "google_container_node_pool" "pools" { name = random_id.name.hex }
      resource "google_container_node_pool" "windows_pools" { name = random_id.name.hex }

  - when: {submodules: autopilot}
    source: |
      resource "google_container_cluster" "primary" { enable_autopilot = true }
      resource "google_container_node_pool" "pools" { for_each = [] }
      resource "google_container_node_pool" "windows_pools" { for_each = [] }

  - when: {releases: "< 45.0.0"}
    source: |
      provider "google" { version = "< 8.0.0" }
      provider "google-beta" { version = "< 8.0.0" }

  - when: {releases: "< 38.1.0"}
    source: |
      provider "google" { version = "< 7.0.0" }
      provider "google-beta" { version = "< 7.0.0" }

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
  - when: {releases: ">= 42.0.0, < 45.0.0"}
    refused: [input: default_compute_class_enabled]
  - when: {releases: ">= 43.0.0, < 45.0.0"}
    refused: [input: istio_auth|istio|kalm_config]
  - when: {releases: ">= 34.0.0, < 45.0.0", submodules: autopilot}
    refused: [input: stub_domains|upstream_nameservers]
  - when: {releases: ">= 36.0.0, < 45.0.0", submodules: autopilot}
    refused: [input: enable_gcfs|gcs_fuse_csi_driver|logging_variant]
  - when: {releases: ">= 37.0.0, < 45.0.0", submodules: autopilot}
    refused: [input: configure_ip_masq|non_masquerade_cidrs|ip_masq_resync_interval|ip_masq_link_local]
