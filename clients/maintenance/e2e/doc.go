// Package e2e tests the real command against two real API servers, under the rights that deploy/maintenance gives it.
// KUBEBUILDER_ASSETS must name a folder with kube-apiserver, etcd and kubectl; without it those tests are skipped.
package e2e
