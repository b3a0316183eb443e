# hunter2
resource "google_container_node_pool" "work" {
  name = "wor