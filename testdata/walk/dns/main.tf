# hunter2
data "aws_eks_cluster" "shop" {
  name = "shop"
}

module "b" {
  source = "../modules/b"
}

module "karpenter" {
  source = "terraform-aws-modules/eks/aws//modules/karpenter"
}
