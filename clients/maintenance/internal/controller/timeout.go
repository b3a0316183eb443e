package controller

// How the controller moves the start of MCM's health timeout.

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// patchOperation is one step of a JSON patch.
type patchOperation struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	Value string `json:"value"`
}

// ifUnchanged lets a patch through only if nobody has written the Machine since it was read.
func ifUnchanged(machine *unstructured.Unstructured) patchOperation {
	return patchOperation{Op: "test", Path: "/metadata/resourceVersion", Value: machine.GetResourceVersion()}
}

// ifStillRecorded lets a patch through only if the suspension that was read has not ended.
func ifStillRecorded(machine *unstructured.Unstructured) patchOperation {
	escapedKey := strings.ReplaceAll(sinceAnnotation, "/", "~1")
	return patchOperation{Op: "test", Path: "/metadata/annotations/" + escapedKey, Value: recordOf(machine).since}
}

// setTimeoutStart writes the time from which MCM counts the health timeout, and updates machine to the result. It
// fails unless the Machine is still Unknown and the precondition holds.
func setTimeoutStart(
	ctx context.Context,
	writer client.StatusClient,
	machine *unstructured.Unstructured,
	start time.Time,
	precondition patchOperation,
) error {
	body, err := json.Marshal([]patchOperation{
		precondition,
		{Op: "test", Path: "/status/currentStatus/phase", Value: unknownPhase},
		{Op: "add", Path: "/status/currentStatus/lastUpdateTime", Value: start.UTC().Format(time.RFC3339)},
	})
	if err != nil {
		return err
	}
	return writer.Status().Patch(ctx, machine, client.RawPatch(types.JSONPatchType, body))
}
