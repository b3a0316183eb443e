package controller

import (
	"context"
	"fmt"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// reconciler starts and ends suspensions: it keeps each Machine's record in step with its Node, and tells the user.
// Every replica runs one, so that a leader which is cut off from the shoot holds up nothing.
type reconciler struct {
	config Config
	// machines reads from the cache, and writes to the API server.
	machines client.Client
	shoot    *shoot
	events   *announcer
}

// Reconcile brings one Machine's record up to date, and says when to look again.
func (r *reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	machine := newMachine()
	if err := r.machines.Get(ctx, req.NamespacedName, machine); err != nil {
		r.events.forgetFindings(req.Name)
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	node := r.shoot.lastSeenNode(nodeNameOf(machine))
	if !isSuspended(machine, node) {
		r.events.forgetFindings(req.Name)
		return reconcile.Result{}, nil
	}
	if !r.shoot.isVisible.Load() {
		return reconcile.Result{RequeueAfter: soon}, nil
	}
	// A suspension starts or ends only on the API server's own word, since another replica may have seen more.
	isUnderWay := isAnnotated(node) && hasRecord(machine) && recordOf(machine).obstacle == noObstacle
	if !isUnderWay {
		live, err := r.shoot.liveNode(ctx, nodeNameOf(machine))
		if err != nil {
			return reconcile.Result{}, err
		}
		node = live
	}

	if !isAnnotated(node) {
		err := r.endSuspension(ctx, machine)
		// The informer reports no change if it lags and the Node is annotated again, so look once more.
		return resultOfWrite(ctx, err, time.Minute)
	}
	reply, err := r.askPlumbline(ctx, machine, node)
	if err != nil {
		return reconcile.Result{}, err
	}
	r.events.announceFindings(ctx, machine, reply.GetFindings())
	err = r.recordSuspension(ctx, machine, reply)
	return resultOfWrite(ctx, err, reply.GetRecheckAfter().AsDuration())
}

// askPlumbline returns Plumbline's view of a suspended Machine. The action in the reply is MCM's to take, never ours.
func (r *reconciler) askPlumbline(
	ctx context.Context,
	machine *unstructured.Unstructured,
	node *corev1.Node,
) (*pb.EvaluateMachineHealthResponse, error) {
	now := time.Now()
	req, err := plumbline.MaintenanceRequest(pb.MaintenanceMethod_MAINTENANCE_METHOD_RENEW, now, machine.Object, node)
	if err != nil {
		return nil, err
	}
	req.Settings = &pb.McmSettings{
		MachineHealthTimeout: r.config.HealthTimeout.String(),
		NodeConditions:       r.config.NodeConditions,
		SuspensionWarnAfter:  r.config.WarnAfter.String(),
	}
	// Plumbline would take a renewal's head start for a wrong clock, and warn of it.
	if phaseOf(machine) == unknownPhase && timeoutStartOf(machine).After(now) {
		req.Machine.Status.CurrentStatus.LastUpdateTime = timestamppb.New(now)
	}
	reply, err := r.config.Decisions.EvaluateMachineHealth(ctx, req)
	if err != nil {
		return nil, fmt.Errorf("asking Plumbline: %w", err)
	}
	return reply, nil
}

// recordSuspension stores the record that a reply calls for. If the suspension is new, or an obstacle has come or
// gone, it tells the user whether the VM may be powered off.
func (r *reconciler) recordSuspension(
	ctx context.Context,
	machine *unstructured.Unstructured,
	reply *pb.EvaluateMachineHealthResponse,
) error {
	stored := recordOf(machine)
	wanted := record{
		since:    reply.GetSuspendedSince().AsTime().Format(time.RFC3339),
		obstacle: obstacleOf(machine, reply),
	}
	if wanted == stored {
		return nil
	}
	isNews := !hasRecord(machine) || wanted.obstacle != stored.obstacle
	if err := storeRecord(ctx, r.machines, machine, wanted); err != nil {
		return err
	}
	if !isNews {
		return nil
	}
	node := nodeNameOf(machine)
	if wanted.obstacle != noObstacle {
		r.events.announce(ctx, machine, corev1.EventTypeWarning, "NotHeld", wanted.obstacle.note(node))
		return nil
	}
	note := "Node " + node + " is annotated, so the health timeout will be renewed while it is down."
	r.events.announce(ctx, machine, corev1.EventTypeNormal, "SuspensionStarted", note)
	return nil
}

// endSuspension starts a whole timeout from now, which takes back the head start, and then deletes the record. In that
// order, a crash in between only repeats the restart. A Machine that is being deleted has no timeout to give back.
func (r *reconciler) endSuspension(ctx context.Context, machine *unstructured.Unstructured) error {
	if !hasRecord(machine) || isBeingDeleted(machine) {
		return nil
	}
	if phaseOf(machine) == unknownPhase {
		// Kubernetes stores whole seconds, and rounding down would shorten the timeout.
		start := time.Now().Truncate(time.Second).Add(time.Second)
		if err := setTimeoutStart(ctx, r.machines, machine, start, ifUnchanged(machine)); err != nil {
			return fmt.Errorf("restarting the health timeout: %w", err)
		}
	}
	if err := storeRecord(ctx, r.machines, machine, record{}); err != nil {
		return err
	}
	note := "Node " + nodeNameOf(machine) + " is no longer annotated, or is gone, so the health timeout applies again."
	r.events.announce(ctx, machine, corev1.EventTypeNormal, "SuspensionEnded", note)
	return nil
}
