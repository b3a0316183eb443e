package controller

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// soon is when to look again at a Machine that had changed, or as a replica that may have become the leader.
const soon = time.Second

type reconciler struct {
	Config
	machines client.Client
	// nodes is a cache, so renewals go on while the shoot's API server is down.
	nodes, liveNodes client.Reader
	leader           *election
	events           *announcer
}

// Reconcile takes one step for a Machine.
func (r *reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	machine := newMachine()
	if err := r.machines.Get(ctx, req.NamespacedName, machine); err != nil {
		r.events.forget(req.Name)
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	_, hasRecord := recordOf(machine)
	node, err := r.nodeOf(ctx, machine, hasRecord)
	switch {
	case err != nil:
		return reconcile.Result{}, err
	case !hasRecord && !isAnnotated(node):
		r.events.forget(req.Name)
		return reconcile.Result{}, nil
	case !r.leader.isLeading():
		return reconcile.Result{RequeueAfter: soon}, nil
	}
	reply, err := r.ask(ctx, machine, node)
	if err != nil {
		return reconcile.Result{}, err
	}
	if reply.GetSuspendedSince() != nil {
		r.events.warnings(ctx, machine, reply)
	}
	switch err := r.apply(ctx, machine, reply); {
	case apierrors.IsConflict(err), apierrors.IsInvalid(err), apierrors.IsNotFound(err): // invalid is what a patch's failed test gives
		log.FromContext(ctx).Info("the Machine has changed; asking again", "cause", err.Error())
		return reconcile.Result{RequeueAfter: soon}, nil
	case err != nil:
		return reconcile.Result{}, err
	default:
		return reconcile.Result{RequeueAfter: reply.GetRecheckAfter().AsDuration()}, nil
	}
}

// nodeOf returns nil if there is no Node. Where that would end a suspension, only the API server's own word counts.
func (r *reconciler) nodeOf(ctx context.Context, machine *unstructured.Unstructured, isSuspended bool) (*corev1.Node, error) {
	key, node := client.ObjectKey{Name: nodeNameOf(machine)}, &corev1.Node{}
	if key.Name == "" {
		return nil, nil
	}
	err := r.nodes.Get(ctx, key, node)
	if apierrors.IsNotFound(err) && isSuspended {
		err = r.liveNodes.Get(ctx, key, node)
	}
	switch {
	case apierrors.IsNotFound(err):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("looking up Node %s: %w", key.Name, err)
	default:
		return node, nil
	}
}

func (r *reconciler) machinesOf(ctx context.Context, node *corev1.Node) (requests []reconcile.Request) {
	machines, err := listMachines(ctx, r.machines, byNode, node.Name)
	if err != nil {
		log.FromContext(ctx).Error(err, "finding the Machine of a Node", "node", node.Name)
	}
	for _, machine := range machines {
		requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&machine)})
	}
	return requests
}

var errOldServer = errors.New("the server gives no maintenance plan: upgrade it, or leave out --server")

func (r *reconciler) ask(
	ctx context.Context, machine *unstructured.Unstructured, node *corev1.Node,
) (*pb.EvaluateMachineHealthResponse, error) {
	req, err := plumbline.MaintenanceRequest(pb.MaintenanceMethod_MAINTENANCE_METHOD_RENEW, time.Now(), machine.Object, node)
	if err != nil {
		return nil, err
	}
	req.NodeMissing = node == nil
	req.Settings = &pb.McmSettings{
		MachineHealthTimeout: r.HealthTimeout.String(), NodeConditions: r.NodeConditions, SuspensionWarnAfter: r.WarnAfter.String(),
	}
	reply, err := r.Decisions.EvaluateMachineHealth(ctx, req)
	if err != nil {
		return nil, fmt.Errorf("asking Plumbline: %w", err)
	}
	isHeld := reply.GetReason() == pb.MachineHealthReason_MACHINE_HEALTH_REASON_SUSPENDED && reply.GetPhase() == unknownPhase
	if isHeld && reply.GetMaintenance() == nil {
		return nil, errOldServer
	}
	return reply, nil
}

// apply writes a new record before the renewal, and deletes an old one after it: a crash in between then repeats a restart
// of the timeout, and never loses one. It never takes the reply's action, which is MCM's to take.
func (r *reconciler) apply(ctx context.Context, machine *unstructured.Unstructured, reply *pb.EvaluateMachineHealthResponse) error {
	if reply.GetSuspendedSince() != nil {
		recordErr := r.writeRecord(ctx, machine, reply)
		return cmp.Or(r.renew(ctx, machine, reply.GetMaintenance().GetDue()), recordErr) // the VM needs the renewal even so
	}
	if err := r.renew(ctx, machine, reply.GetMaintenance().GetDue()); err != nil {
		return err
	}
	return r.deleteRecord(ctx, machine)
}

func (r *reconciler) renew(ctx context.Context, machine *unstructured.Unstructured, due *pb.KubernetesPatch) error {
	if due == nil {
		return nil
	}
	body, err := due.GetBody().MarshalJSON()
	if err != nil {
		return err
	}
	if err := r.machines.Status().Patch(ctx, machine, client.RawPatch(types.JSONPatchType, body)); err != nil {
		failedRenewals.Inc()
		return fmt.Errorf("renewing the health timeout: %w", err)
	}
	if r.DryRun {
		log.FromContext(ctx).Info("would renew the health timeout", "command", due.GetCommand())
	} else {
		madeRenewals.Inc()
	}
	return nil
}

func (r *reconciler) writeRecord(ctx context.Context, machine *unstructured.Unstructured, reply *pb.EvaluateMachineHealthResponse) error {
	since := reply.GetSuspendedSince().AsTime()
	stored, hasRecord := recordOf(machine)
	if at, err := time.Parse(time.RFC3339, stored); err == nil && at.Equal(since) {
		return nil
	}
	err := r.editAnnotations(ctx, machine, func(annotations map[string]string) { annotations[recordAnnotation] = since.Format(time.RFC3339) })
	if err == nil && !hasRecord && reply.GetMaintenance() != nil {
		r.events.announce(ctx, machine, corev1.EventTypeNormal, "SuspensionStarted",
			"Node "+nodeNameOf(machine)+" is annotated, so the health timeout will be renewed while it is down.")
	}
	return err
}

func (r *reconciler) deleteRecord(ctx context.Context, machine *unstructured.Unstructured) error {
	err := r.editAnnotations(ctx, machine, func(annotations map[string]string) { delete(annotations, recordAnnotation) })
	if err == nil {
		r.events.announce(ctx, machine, corev1.EventTypeNormal, "SuspensionEnded",
			"Node "+nodeNameOf(machine)+" is no longer annotated, or is gone, so the health timeout applies again.")
	}
	return err
}

// editAnnotations fails if the Machine has changed since it was read, so that a stale cache repeats no Event.
func (r *reconciler) editAnnotations(ctx context.Context, machine *unstructured.Unstructured, edit func(map[string]string)) error {
	annotations, edited := map[string]string{}, machine.DeepCopy()
	maps.Copy(annotations, machine.GetAnnotations())
	edit(annotations)
	edited.SetAnnotations(annotations)
	if err := r.machines.Patch(ctx, edited, client.MergeFromWithOptions(machine, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("writing the annotation %s: %w", recordAnnotation, err)
	}
	return nil
}
