/* a
resource "aws_eks_cluster" "a" {}
