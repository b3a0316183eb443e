# The aws_eks_cluster lives in ../eks.
// resource "aws_eks_node_group" "old" {}
/*
resource "google_container_cluster" "old" {}
module "eks" {
  source = "terraform-aws-modules/eks/aws"
}
*/
variable "cluster" {
  description = "The resource aws_eks_cluster that the zone is for" # compute_config = {}
}
# source = "terraform-aws-modules/eks/aws"
