package controller

// What the controller reads of a Node.

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
)

const suspendAnnotation = "node.machine.sapcloud.io/disable-health-timeout"

// isAnnotated reports whether a Node asks for a suspension. As in EvaluateMachineHealth, every value but "false" does.
// The Node may be nil.
func isAnnotated(node *corev1.Node) bool {
	if node == nil {
		return false
	}
	value, exists := node.Annotations[suspendAnnotation]
	return exists && !strings.EqualFold(strings.TrimSpace(value), "false")
}

// trimNode drops the bulky parts of a Node before it is cached. Most of a Node is its list of images.
func trimNode(object any) (any, error) {
	if node, isNode := object.(*corev1.Node); isNode {
		node.ManagedFields = nil
		node.Status = corev1.NodeStatus{Conditions: node.Status.Conditions}
	}
	return object, nil
}
