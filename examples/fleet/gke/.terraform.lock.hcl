provider "hashicorp/google" {
  version = "5.38.0"
}
