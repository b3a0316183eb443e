resource "google_container_node_pool" "web" {
  name    = "web"
  cluster = "prod"

  node_config {
    machine_type    = "e2-standard-4"
    service_account = "nodes@shop.iam.gserviceaccount.com"
  }
}

resource "google_container_node_pool" "batch" {
  name    = "batch"
  cluster = "prod"

  node_config {
    machine_type = "e2-standard-16"
  }
}
