package controller

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// headStart is how far in the future a renewal puts the start of the health timeout. The hold outlives an outage of
// this controller, or of the control cluster, by that much. It is also the longest that a controller which has been
// removed can delay the replacement of a broken VM.
const headStart = time.Hour

// renewer keeps the health timeout of each held Machine from running out. It waits for nothing but the control
// cluster: not for the shoot, Plumbline or the Lease. A renewal is safe to make twice, so every replica runs one.
type renewer struct {
	config Config
	// machines reads from the cache, and writes to the API server.
	machines     client.Client
	liveMachines client.Reader
	shoot        *shoot
	election     *election
}

// Reconcile renews a Machine's timeout if that is due, and says when to look again.
func (r *renewer) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	machine := newMachine()
	if err := r.machines.Get(ctx, req.NamespacedName, machine); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	node := r.shoot.lastSeenNode(nodeNameOf(machine))
	if !isSuspended(machine, node) || isBeingDeleted(machine) {
		return reconcile.Result{}, nil
	}
	// After an outage the cache can lag for a minute. If it shows a recorded hold, the patch's tests make up for that.
	// Otherwise it could hide a timeout that has begun to run.
	if !hasRecord(machine) || !isHeld(machine, node) {
		live, err := r.liveMachine(ctx, req.NamespacedName)
		if err != nil || live == nil {
			return reconcile.Result{}, err
		}
		machine = live
	}

	period := r.periodOf(machine)
	if !isHeld(machine, node) {
		return reconcile.Result{RequeueAfter: period}, nil
	}
	lastRenewal := timeoutStartOf(machine).Add(-headStartOf(machine))
	untilDue := time.Until(lastRenewal.Add(period))
	if untilDue > 0 {
		return reconcile.Result{RequeueAfter: min(untilDue, period)}, nil
	}
	err := r.renew(ctx, machine)
	return resultOfWrite(ctx, err, period)
}

// liveMachine returns a Machine as the API server has it now, or nil if there is none. It lists by name, because the
// controller has the right to list Machines, and not the right to get one.
func (r *renewer) liveMachine(ctx context.Context, key client.ObjectKey) (*unstructured.Unstructured, error) {
	list := newMachineList()
	byName := client.MatchingFields{"metadata.name": key.Name}
	if err := r.liveMachines.List(ctx, list, client.InNamespace(key.Namespace), byName); err != nil {
		return nil, fmt.Errorf("reading the Machine: %w", err)
	}
	if len(list.Items) == 0 {
		return nil, nil
	}
	return &list.Items[0], nil
}

// periodOf returns the time between a Machine's renewals: a third of its timeout, and at most a minute. A replica
// without the Lease waits half as long again, so that it writes only if the leader has not.
func (r *renewer) periodOf(machine *unstructured.Unstructured) time.Duration {
	third := r.config.healthTimeoutOf(machine) / 3
	period := min(max(third, time.Second), time.Minute)
	if !r.election.isLeading() {
		return period + period/2
	}
	return period
}

// headStartOf gives a head start only to a Machine with a record. The head start is taken back when the record is
// deleted, so without a record it would outlast the suspension.
func headStartOf(machine *unstructured.Unstructured) time.Duration {
	if hasRecord(machine) {
		return headStart
	}
	return 0
}

func (r *renewer) renew(ctx context.Context, machine *unstructured.Unstructured) error {
	precondition := ifUnchanged(machine)
	if hasRecord(machine) {
		precondition = ifStillRecorded(machine)
	}
	start := time.Now().Add(headStartOf(machine))
	if err := setTimeoutStart(ctx, r.machines, machine, start, precondition); err != nil {
		failedRenewals.Inc()
		return fmt.Errorf("renewing the health timeout: %w", err)
	}
	if r.config.DryRun {
		log.FromContext(ctx).Info("would renew the health timeout", "lastUpdateTime", start.UTC().Format(time.RFC3339))
		return nil
	}
	madeRenewals.Inc()
	return nil
}
