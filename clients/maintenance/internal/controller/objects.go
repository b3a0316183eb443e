package controller

// What the controller reads of Machines and Nodes, and which of their changes matter.

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

const (
	suspendAnnotation = "node.machine.sapcloud.io/disable-health-timeout"
	recordAnnotation  = "plumbline/suspended-since"

	unknownPhase = "Unknown"

	byNode, byPhase = "node", "phase"
)

var machineVersion = schema.GroupVersion{Group: "machine.sapcloud.io", Version: "v1alpha1"}

func newMachine() *unstructured.Unstructured {
	machine := &unstructured.Unstructured{}
	machine.SetGroupVersionKind(machineVersion.WithKind("Machine"))
	return machine
}

func newMachineList() *unstructured.UnstructuredList {
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(machineVersion.WithKind("MachineList"))
	return list
}

// listMachines returns the cache's own objects, which must not be changed.
func listMachines(ctx context.Context, from client.Reader, index, value string) ([]unstructured.Unstructured, error) {
	list := newMachineList()
	err := from.List(ctx, list, client.MatchingFields{index: value}, client.UnsafeDisableDeepCopy)
	return list.Items, err
}

func indexMachines(ctx context.Context, indexer client.FieldIndexer) error {
	index := func(name string, key func(*unstructured.Unstructured) string) error {
		return indexer.IndexField(ctx, newMachine(), name, func(o client.Object) []string {
			return []string{key(o.(*unstructured.Unstructured))}
		})
	}
	return cmp.Or(index(byNode, nodeNameOf), index(byPhase, phaseOf))
}

// textAt is empty for a field that is missing, or no string.
func textAt(machine *unstructured.Unstructured, path ...string) string {
	text, _, _ := unstructured.NestedString(machine.Object, path...)
	return text
}

// nodeNameOf also knows where old releases of MCM keep it.
func nodeNameOf(machine *unstructured.Unstructured) string {
	return cmp.Or(textAt(machine, "metadata", "labels", "node"), textAt(machine, "status", "node"))
}

func phaseOf(machine *unstructured.Unstructured) string {
	return textAt(machine, "status", "currentStatus", "phase")
}

func timeoutStartOf(machine *unstructured.Unstructured) (time.Time, error) {
	return time.Parse(time.RFC3339, textAt(machine, "status", "currentStatus", "lastUpdateTime"))
}

func recordOf(machine *unstructured.Unstructured) (record string, exists bool) {
	record, exists = machine.GetAnnotations()[recordAnnotation]
	return record, exists
}

// isAnnotated only selects the Machines to ask about and to watch over. node may be nil.
func isAnnotated(node *corev1.Node) bool {
	if node == nil {
		return false
	}
	value, exists := node.Annotations[suspendAnnotation]
	return exists && !strings.EqualFold(strings.TrimSpace(value), "false")
}

// trimNode keeps a large shoot's cache small: most of a Node is its list of images.
func trimNode(object any) (any, error) {
	if node, isNode := object.(*corev1.Node); isNode {
		node.ManagedFields, node.Status = nil, corev1.NodeStatus{Conditions: node.Status.Conditions}
	}
	return object, nil
}

// machineChanges passes over a renewal, which would otherwise call for the next at once.
var machineChanges = predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
	before, after := e.ObjectOld.(*unstructured.Unstructured), e.ObjectNew.(*unstructured.Unstructured)
	return phaseOf(before) != phaseOf(after) || nodeNameOf(before) != nodeNameOf(after) ||
		before.GetGeneration() != after.GetGeneration() || !maps.Equal(before.GetAnnotations(), after.GetAnnotations())
}}

// nodeChanges passes over heartbeats.
var nodeChanges = predicate.TypedFuncs[*corev1.Node]{UpdateFunc: func(e event.TypedUpdateEvent[*corev1.Node]) bool {
	sameStatus := func(a, b corev1.NodeCondition) bool { return a.Type == b.Type && a.Status == b.Status }
	return isAnnotated(e.ObjectOld) != isAnnotated(e.ObjectNew) ||
		isAnnotated(e.ObjectNew) && !slices.EqualFunc(e.ObjectOld.Status.Conditions, e.ObjectNew.Status.Conditions, sameStatus)
}}
