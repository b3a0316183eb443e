locals {
  token = "hunter2"
}
