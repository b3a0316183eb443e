provider "google" {}

module "pools" {
  source = "./pools"
}
