package controller

// When the reconciler and the renewer are called for a Machine.

import (
	"context"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

const (
	// workers is how many Machines of one queue are worked on at once.
	workers = 16
	// longestStep is the time limit of one call for one Machine.
	longestStep = 10 * time.Second

	shortestBackoff = 100 * time.Millisecond
	longestBackoff  = 5 * time.Second

	// soon is when to look again at something that is expected to change at any moment.
	soon = time.Second
)

// callOnChanges gives a part a queue of its own, and fills it with each Machine that changes or whose Node does.
func callOnChanges(mgr manager.Manager, shoot *shoot, name string, part reconcile.Reconciler) error {
	nodeChanges := &source.Informer{
		Informer:   shoot.informer,
		Handler:    handler.EnqueueRequestsFromMapFunc(machinesOfNode(mgr.GetCache())),
		Predicates: []predicate.Predicate{predicate.Funcs{UpdateFunc: nodeChangeMatters}},
	}
	backoff := workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](shortestBackoff, longestBackoff)
	options := controller.Options{
		MaxConcurrentReconciles: workers,
		ReconciliationTimeout:   longestStep,
		RateLimiter:             backoff,
	}
	return builder.ControllerManagedBy(mgr).
		Named(name).
		For(newMachine(), builder.WithPredicates(predicate.Funcs{UpdateFunc: machineChangeMatters})).
		WatchesRawSource(nodeChanges).
		WithOptions(options).
		Complete(part)
}

func machinesOfNode(cache client.Reader) handler.MapFunc {
	return func(ctx context.Context, node client.Object) []reconcile.Request {
		machines, err := listMachines(ctx, cache, byNode, node.GetName())
		if err != nil {
			log.FromContext(ctx).Error(err, "finding the Machine of a Node", "node", node.GetName())
		}
		var requests []reconcile.Request
		for _, machine := range machines {
			requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&machine)})
		}
		return requests
	}
}

// machineChangeMatters passes over renewals, and over whatever else of the status is not read here.
func machineChangeMatters(change event.UpdateEvent) bool {
	before := change.ObjectOld.(*unstructured.Unstructured)
	after := change.ObjectNew.(*unstructured.Unstructured)
	return phaseOf(before) != phaseOf(after) ||
		nodeNameOf(before) != nodeNameOf(after) ||
		before.GetGeneration() != after.GetGeneration() ||
		!maps.Equal(before.GetAnnotations(), after.GetAnnotations())
}

// nodeChangeMatters passes over heartbeats, and over Nodes that are not annotated.
func nodeChangeMatters(change event.UpdateEvent) bool {
	before := change.ObjectOld.(*corev1.Node)
	after := change.ObjectNew.(*corev1.Node)
	if isAnnotated(before) != isAnnotated(after) {
		return true
	}
	return isAnnotated(after) && !slices.EqualFunc(before.Status.Conditions, after.Status.Conditions, haveSameStatus)
}

func haveSameStatus(a, b corev1.NodeCondition) bool {
	return a.Type == b.Type && a.Status == b.Status
}

// resultOfWrite says when to look at a Machine again after an attempt to write it. Losing to another writer is no
// error. The API server reports that as a conflict or, if a test of a JSON patch fails, as an invalid request.
func resultOfWrite(ctx context.Context, err error, afterSuccess time.Duration) (reconcile.Result, error) {
	switch {
	case err == nil:
		return reconcile.Result{RequeueAfter: afterSuccess}, nil
	case apierrors.IsConflict(err), apierrors.IsInvalid(err), apierrors.IsNotFound(err):
		log.FromContext(ctx).Info("the Machine has changed; looking again", "cause", err.Error())
		return reconcile.Result{RequeueAfter: soon}, nil
	default:
		return reconcile.Result{}, err
	}
}
