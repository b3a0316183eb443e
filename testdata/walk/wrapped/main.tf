module "shop" {
  source = "acme/platform/aws"
}
