module "eks" {
  source = "terraform-aws-modules/eks/aws"
}
