// Package terraform reads Terraform's and OpenTofu's files, and says what applying them would change.
//
// Plans, state, source and the inputs of the public modules all become one type, Change. Pairing source with state,
// moved blocks, ignore_changes and the precedence of a plan are settled here. The package knows no decision.
package terraform

import (
	"slices"
	"strings"

	"github.com/plumbline-k8s/plumbline/internal/release"
)

// The types of resource that are read.
const (
	EKSCluster     = "aws_eks_cluster"
	EKSNodeGroup   = "aws_eks_node_group"
	GKECluster     = "google_container_cluster"
	GKENodePool    = "google_container_node_pool"
	IAMRole        = "aws_iam_role"
	LaunchTemplate = "aws_launch_template"

	serviceAccount = "google_service_account"
	randomID       = "random_id"
)

// JudgedTypes are the types of the clusters and pools.
var JudgedTypes = []string{EKSCluster, EKSNodeGroup, GKENodePool, GKECluster}

func isJudged(resourceType string) bool { return slices.Contains(JudgedTypes, resourceType) }

// writtenTypes are those whose arguments are kept from source.
var writtenTypes = slices.Concat(JudgedTypes, []string{IAMRole, LaunchTemplate, serviceAccount})

// isStored reports whether a type's instances are kept from state.
func isStored(resourceType string) bool {
	return slices.Contains(writtenTypes, resourceType) || resourceType == randomID
}

// isRead reports whether a type's changes are kept from plans.
func isRead(resourceType string) bool {
	return isJudged(resourceType) || resourceType == IAMRole || resourceType == LaunchTemplate
}

// ProviderOf returns the provider of a type that is read.
func ProviderOf(resourceType string) *release.Tool {
	if strings.HasPrefix(resourceType, "aws_") {
		return release.AWSProvider
	}
	return release.GoogleProvider
}

// NameArgument returns the argument that holds the name of a cluster or a pool.
func NameArgument(resourceType string) string {
	if resourceType == EKSNodeGroup {
		return "node_group_name"
	}
	return "name"
}
