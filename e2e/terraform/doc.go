// Package terraform holds a test that reads whole roots with both Plumbline and Terraform. It has the build tag
// terraform, and `.ci/run terraform` runs it.
package terraform
