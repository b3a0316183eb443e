package controller

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

// watchdog says when a renewal is late. It needs only the caches, so it works whatever has stopped the renewals: an API server,
// a right, the Plumbline server or the leader.
type watchdog struct {
	machines, nodes client.Reader
	defaultTimeout  time.Duration
	events          *announcer
	// late holds the names of the Machines that were late at the last look.
	late map[string]bool
}

// Start looks every second.
func (w *watchdog) Start(ctx context.Context) error {
	for ticks := time.Tick(time.Second); ; {
		select {
		case <-ctx.Done():
			return nil
		case now := <-ticks:
			if err := w.look(ctx, now); err != nil && ctx.Err() == nil {
				log.FromContext(ctx).Error(err, "looking for late renewals")
			}
		}
	}
}

func (w *watchdog) look(ctx context.Context, now time.Time) error {
	machines, err := listMachines(ctx, w.machines, byPhase, unknownPhase)
	if err != nil {
		return err
	}
	held, late := 0, map[string]bool{}
	for _, machine := range machines {
		node := &corev1.Node{}
		if err := w.nodes.Get(ctx, client.ObjectKey{Name: nodeNameOf(&machine)}, node); client.IgnoreNotFound(err) != nil {
			return err
		}
		start, err := timeoutStartOf(&machine)
		if err != nil || !isAnnotated(node) || machine.GetDeletionTimestamp() != nil {
			continue
		}
		held++
		if timeout := w.timeoutOf(&machine); now.Sub(start) > timeout/3*2 {
			late[machine.GetName()] = true
			w.reportIfNew(ctx, &machine, start.Add(timeout))
		}
	}
	w.late = late
	heldMachines.Set(float64(held))
	lateMachines.Set(float64(len(late)))
	return nil
}

func (w *watchdog) timeoutOf(machine *unstructured.Unstructured) time.Duration {
	if own, err := time.ParseDuration(textAt(machine, "spec", "healthTimeout")); err == nil {
		return own
	}
	return w.defaultTimeout
}

func (w *watchdog) reportIfNew(ctx context.Context, machine *unstructured.Unstructured, deadline time.Time) {
	if !w.late[machine.GetName()] {
		w.events.announce(ctx, machine, corev1.EventTypeWarning, "RenewalLate",
			"The health timeout has not been renewed in time. MCM will replace the VM after "+deadline.UTC().Format(time.RFC3339)+
				" unless it is renewed, or MCM finds the Node healthy. The controller's log has the cause.")
	}
}
