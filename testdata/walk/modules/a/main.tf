module "b" {
  source = "../b/"
}
