terraform {
  source = "tfr:///terraform-aws-modules/eks/aws?version=20.31.0"
}
