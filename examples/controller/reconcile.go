package main

import (
	"context"
	"time"

	"github.com/plumbline-k8s/plumbline/clients/go/plumbline"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
)

// api is what a controller needs of Kubernetes, for one Machine. The objects are whatever your
// Kubernetes client returns.
type api interface {
	Machine() (machine any, siblings []any, err error)
	// Node says found only after a lookup that worked. A failed lookup is an error.
	Node() (node any, found bool, err error)
	// SetRecord writes the Machine's annotation plumbline/suspended-since, or deletes it if the value is empty.
	SetRecord(value string) error
	SetStatus(phase string, lastUpdateTime time.Time) error
	Delete() error
}

// reconcile makes one step. Call it again after the reply's RecheckAfter, or sooner if the Machine
// or its Node changes; after an error, simply call it again.
func reconcile(ctx context.Context, decisions plumbline.Client, cluster api, now time.Time) (*pb.EvaluateMachineHealthResponse, error) {
	request, err := look(cluster, now)
	if err != nil {
		return nil, err
	}
	step, err := decisions.EvaluateMachineHealth(ctx, request)
	if err != nil {
		return nil, err
	}

	// A new record is written before the status, and an old one deleted after it. A crash in between
	// then repeats a restart of the timeout, and never loses one.
	stored, hasRecord := request.GetMachine().GetMetadata().GetAnnotations()["plumbline/suspended-since"]
	if since := step.GetSuspendedSince(); since != nil && stored != since.AsTime().Format(time.RFC3339Nano) {
		if err := cluster.SetRecord(since.AsTime().Format(time.RFC3339Nano)); err != nil {
			return nil, err
		}
	}
	switch step.GetAction() {
	case pb.MachineHealthAction_MACHINE_HEALTH_ACTION_SET_PHASE, pb.MachineHealthAction_MACHINE_HEALTH_ACTION_RESTART_TIMEOUT:
		err = cluster.SetStatus(step.GetPhase(), step.GetLastUpdateTime().AsTime())
	case pb.MachineHealthAction_MACHINE_HEALTH_ACTION_DELETE:
		return step, cluster.Delete()
	default:
	}
	if err == nil && step.GetSuspendedSince() == nil && hasRecord {
		err = cluster.SetRecord("")
	}
	return step, err
}

func look(cluster api, now time.Time) (*pb.EvaluateMachineHealthRequest, error) {
	machine, siblings, err := cluster.Machine()
	if err != nil {
		return nil, err
	}
	node, found, err := cluster.Node()
	if err != nil {
		return nil, err
	}
	request, err := plumbline.MachineRequest(now, machine, node, siblings...)
	if err != nil {
		return nil, err
	}
	request.NodeMissing = !found
	return request, nil
}
