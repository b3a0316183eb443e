resource "google_container_node_pool" "work" {
  name = "work"
  node_config {
    kubelet_config {
      cpu_cfs_quota  = true
      pod_pids_limit = 512
    }
  }
}
