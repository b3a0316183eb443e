package controller

// What the controller reads of a Machine, and how it finds Machines in its cache.

import (
	"cmp"
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	runningPhase = "Running"
	unknownPhase = "Unknown"
)

// The indexes of the cache.
const (
	byNode  = "node"
	byPhase = "phase"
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

// listMachines returns the Machines that an index has under a value. They are the cache's own, and must not be changed.
func listMachines(ctx context.Context, cache client.Reader, index, value string) ([]unstructured.Unstructured, error) {
	list := newMachineList()
	err := cache.List(ctx, list, client.MatchingFields{index: value}, client.UnsafeDisableDeepCopy)
	return list.Items, err
}

func indexMachines(ctx context.Context, indexer client.FieldIndexer) error {
	if err := indexer.IndexField(ctx, newMachine(), byNode, indexBy(nodeNameOf)); err != nil {
		return err
	}
	return indexer.IndexField(ctx, newMachine(), byPhase, indexBy(phaseOf))
}

func indexBy(keyOf func(*unstructured.Unstructured) string) client.IndexerFunc {
	return func(object client.Object) []string {
		return []string{keyOf(object.(*unstructured.Unstructured))}
	}
}

// textAt returns a field of a Machine, or nothing if the field is missing or is no string.
func textAt(machine *unstructured.Unstructured, path ...string) string {
	text, _, _ := unstructured.NestedString(machine.Object, path...)
	return text
}

// nodeNameOf returns the name of a Machine's Node. It is a label, but old releases of MCM keep it in the status.
func nodeNameOf(machine *unstructured.Unstructured) string {
	return cmp.Or(textAt(machine, "metadata", "labels", "node"), textAt(machine, "status", "node"))
}

func phaseOf(machine *unstructured.Unstructured) string {
	return textAt(machine, "status", "currentStatus", "phase")
}

// timeoutStartOf returns the time from which MCM counts the health timeout. It is zero if the Machine has none, and MCM
// then takes the timeout to have run out.
func timeoutStartOf(machine *unstructured.Unstructured) time.Time {
	start, _ := time.Parse(time.RFC3339, textAt(machine, "status", "currentStatus", "lastUpdateTime"))
	return start
}

func isBeingDeleted(machine *unstructured.Unstructured) bool {
	return machine.GetDeletionTimestamp() != nil || phaseOf(machine) == "Terminating"
}

// isSuspended reports whether either the Machine or its Node, which may be nil, shows a suspension. The record is
// enough, since the Node may not have been seen since this process started.
func isSuspended(machine *unstructured.Unstructured, node *corev1.Node) bool {
	return hasRecord(machine) || isAnnotated(node)
}

// isHeld reports whether a Machine needs renewals. The Node's health plays no part: MCM may judge it by other
// conditions or by newer facts, and the phase is its verdict.
func isHeld(machine *unstructured.Unstructured, node *corev1.Node) bool {
	return isSuspended(machine, node) && phaseOf(machine) == unknownPhase && !isBeingDeleted(machine)
}
