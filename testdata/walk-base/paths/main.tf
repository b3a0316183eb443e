provider "aws" {}

variable "pools" {}

variable "password_file" {}

locals {
  all = {
    pools    = yamldecode(templatefile(var.pools, {}))
    password = file("password.txt")
  }
}

resource "aws_db_instance" "shop" {
  password = file(var.password_file)
}

resource "aws_eks_node_group" "all" {
  for_each        = local.all.pools
  cluster_name    = "shop"
  node_group_name = each.key
  instance_types  = [each.value.size]
}
