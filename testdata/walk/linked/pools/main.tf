module "work" {
  source = "../pool"
}
