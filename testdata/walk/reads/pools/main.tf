variable "folder" {}

resource "aws_eks_node_group" "all" {
  for_each        = yamldecode(file("${var.folder}/pools.yaml"))
  cluster_name    = "shop"
  node_group_name = each.key
  node_role_arn   = "arn:aws:iam::111122223333:role/node"
  subnet_ids      = ["subnet-0a"]
  instance_types  = [each.value.size]
  labels          = { team = trimspace(file("${path.module}/team.txt")) }
}
