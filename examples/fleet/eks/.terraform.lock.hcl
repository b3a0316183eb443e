provider "hashicorp/aws" {
  version = "5.81.0"
}
