package controller

import (
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// checkAccess makes a wrong namespace, credential or right an error at the start. The caches would try for ever.
//
// Holding a suspended Machine needs only the control cluster. So a shoot that does not answer is no error, and one
// that refuses is an error only while there is no suspension.
func checkAccess(ctx context.Context, namespace string, control client.Reader, shoot *shoot) error {
	machines := newMachineList()
	listing, cancel := context.WithTimeout(ctx, longestStep)
	defer cancel()
	if err := control.List(listing, machines, client.InNamespace(namespace)); err != nil {
		return fmt.Errorf("the control cluster's Machines: %w", err)
	}
	for _, machine := range machines.Items {
		if hasRecord(&machine) {
			return nil
		}
	}
	err := shoot.probe(ctx)
	if apierrors.IsUnauthorized(err) || apierrors.IsForbidden(err) {
		return fmt.Errorf("the shoot's Nodes: %w", err)
	}
	return nil
}
