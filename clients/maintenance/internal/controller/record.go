package controller

// What the controller stores in a Machine's annotations.

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	sinceAnnotation   = "plumbline/suspended-since"
	notHeldAnnotation = "plumbline/not-held"
)

// record is a suspension as it is stored on the Machine. The zero record stands for none.
type record struct {
	// since is when the suspension was first seen, in RFC 3339.
	since string
	// obstacle is what keeps the Machine from being held, if anything does. It is stored so that the user hears when it
	// has gone, whichever replica sees that, and even after a restart.
	obstacle obstacle
}

func hasRecord(machine *unstructured.Unstructured) bool {
	_, exists := machine.GetAnnotations()[sinceAnnotation]
	return exists
}

func recordOf(machine *unstructured.Unstructured) record {
	annotations := machine.GetAnnotations()
	return record{
		since:    annotations[sinceAnnotation],
		obstacle: obstacle(annotations[notHeldAnnotation]),
	}
}

// storeRecord replaces a Machine's record. It fails if the Machine has changed since it was read. So of several
// replicas only one succeeds, and only that one announces the change.
func storeRecord(ctx context.Context, writer client.Writer, machine *unstructured.Unstructured, next record) error {
	annotations := machine.GetAnnotations()
	if annotations == nil {
		annotations = map[string]string{}
	}
	setOrDelete(annotations, sinceAnnotation, next.since)
	setOrDelete(annotations, notHeldAnnotation, string(next.obstacle))
	edited := machine.DeepCopy()
	edited.SetAnnotations(annotations)

	patch := client.MergeFromWithOptions(machine, client.MergeFromWithOptimisticLock{})
	if err := writer.Patch(ctx, edited, patch); err != nil {
		return fmt.Errorf("writing the annotation %s: %w", sinceAnnotation, err)
	}
	return nil
}

func setOrDelete(annotations map[string]string, key, value string) {
	if value == "" {
		delete(annotations, key)
		return
	}
	annotations[key] = value
}
