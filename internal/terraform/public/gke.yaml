# What terraform-google-modules/kubernetes-engine makes of its inputs. The first layer describes the newest release of
# the module itself, and the later ones how submodules and older releases differ. An input that the model does not
# declare is null unless it is given. In a model, for_each takes a list, whose entries are keyed by their names.
#
# The kubelet's settings are not modelled here: NormalizeKubeletConfig takes the module's inputs as they are.
tool: terraform-google-modules/kubernetes-engine
registry: terraform-google-modules/kubernetes-engine/google
repository: terraform-google-modules/terraform-google-kubernetes-engine
makes: [google_container_cluster, google_container_node_pool]
releases: [32.0.0, 33.0.0, 34.0.0, 36.0.0, 37.0.0, 38.1.0]
covers:
  - {releases: ">= 32.0.0", submodules: "^(modules/(beta-)?(private|public)-cluster(-update-variant)?)?$"}
  - {releases: ">= 36.0.0", submodules: "^modules/beta-autopilot-(private|public)-cluster$"}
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

  - when: {submodules: ^modules/beta-}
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

  - when: {releases: "< 38.1.0"}
    source: |
      provider "google" { version = "< 7.0.0" }
      provider "google-beta" { version = "< 7.0.0" }

  - when: {releases: "< 33.0.0"}
    source: |
      provider "google" { version = "< 6.0.0" }
      provider "google-beta" { version = "< 6.0.0" }
