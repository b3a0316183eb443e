module "pools" {
  source = "../pools"
  folder = path.module
}
