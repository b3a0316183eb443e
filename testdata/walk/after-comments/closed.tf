/* a
 * b */
resource "aws_eks_cluster" "a" {} # c
