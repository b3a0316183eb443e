provider "aws" {
  region = "eu-west-1"
}

variable "auto_mode" {
  type    = bool
  default = true
}

module "shop" {
  source  = "terraform-aws-modules/eks/aws"
  version = "~> 21.0"

  name               = "shop"
  kubernetes_version = "1.32"
  compute_config     = var.auto_mode ? { enabled = true, node_pools = ["general-purpose"] } : null
}
