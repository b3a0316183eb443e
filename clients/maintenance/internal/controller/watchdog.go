package controller

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

// watchdog counts the held Machines, and says when a renewal is late. It reads only the caches, so it works whatever
// has stopped the renewals.
type watchdog struct {
	config   Config
	machines client.Reader
	shoot    *shoot
	events   *announcer
	// holds has an entry, by name, for each Machine that was held at the last look.
	holds map[string]hold
}

// hold is what the watchdog remembers of a held Machine.
type hold struct {
	timeoutStart time.Time
	// renewedAt is when timeoutStart was written. A time in the future does not show that, so it is then the moment
	// when the watchdog first saw it.
	renewedAt time.Time
	isLate    bool
}

// Start looks at the Machines every second, until the context ends.
func (w *watchdog) Start(ctx context.Context) error {
	ticks := time.Tick(time.Second)
	for {
		select {
		case <-ctx.Done():
			return nil
		case now := <-ticks:
			err := w.look(ctx, now)
			if err != nil && ctx.Err() == nil {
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
	holds := map[string]hold{}
	lateCount := 0
	for _, machine := range machines {
		if !isHeld(&machine, w.shoot.lastSeenNode(nodeNameOf(&machine))) {
			continue
		}
		earlier := w.holds[machine.GetName()]
		current := w.holdOf(&machine, earlier, now)
		holds[machine.GetName()] = current
		if current.isLate {
			lateCount++
		}
		if current.isLate && !earlier.isLate {
			w.reportLate(ctx, &machine)
		}
	}
	w.holds = holds
	heldMachines.Set(float64(len(holds)))
	lateMachines.Set(float64(lateCount))
	return nil
}

// holdOf brings what is remembered of a Machine up to date. A renewal is late after two thirds of the timeout.
func (w *watchdog) holdOf(machine *unstructured.Unstructured, earlier hold, now time.Time) hold {
	current := hold{timeoutStart: timeoutStartOf(machine)}
	switch {
	case current.timeoutStart.Equal(earlier.timeoutStart):
		current.renewedAt = earlier.renewedAt
	case current.timeoutStart.After(now):
		current.renewedAt = now
	default:
		current.renewedAt = current.timeoutStart
	}
	current.isLate = now.Sub(current.renewedAt) > w.config.healthTimeoutOf(machine)/3*2
	return current
}

func (w *watchdog) reportLate(ctx context.Context, machine *unstructured.Unstructured) {
	deadline := timeoutStartOf(machine).Add(w.config.healthTimeoutOf(machine))
	note := fmt.Sprintf("The health timeout has not been renewed in time. MCM will replace the VM after %s "+
		"unless it is renewed, or MCM finds the Node healthy. The controller's log has the cause.",
		deadline.UTC().Format(time.RFC3339))
	w.events.warn(ctx, machine, "RenewalLate", note)
}
