module "a" {
  source = "../modules/a"
}

module "no_source" {
  source = "../secrets"
}

module "pool" {
  source  = "acme/pool/google"
  version = "1.4.0"
}
