package e2e

// A suspension from its start to its end, while both API servers are up.

import (
	"context"
	"log/slog"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
	"github.com/plumbline-k8s/plumbline/server"
)

func TestAnAnnotatedMachineOutlivesItsTimeoutAndTheController(t *testing.T) {
	t.Parallel()
	l := startLandscape(t)
	l.addMachines(t, "held", "healthy", "vanishing", witness)
	healthyVersion := l.machine(t, "healthy").GetResourceVersion()
	l.startMCM(t)
	first := l.startController(t)
	for _, name := range []string{"held", "vanishing"} {
		l.suspend(t, name)
		l.powerOff(t, name)
	}
	record := l.machine(t, "held").record()
	first.awaitMetric(t, "held_machines", 2)
	l.awaitRenewal(t, "held")
	l.awaitRenewal(t, "vanishing")

	first.signal(t, syscall.SIGKILL)
	l.powerOff(t, witness)
	l.awaitPhase(t, witness, "Failed")
	l.expectHeld(t, "held")
	l.expectHeld(t, "vanishing")

	// The killed controller still has the Lease, so the second leads without one, and announces any finding.
	second := l.startController(t, "--leader-elect=false")
	l.awaitRenewal(t, "held")
	if l.machine(t, "held").record() != record {
		t.Error("the restart changed the record")
	}
	testkit.Must(t, l.shoot.Delete(t.Context(), nodeNamed("vanishing")))
	l.expectWholeTimeoutAfterLifting(t, "held")
	l.expectEvents(t, "held", "SuspensionStarted", "SuspensionEnded")
	if l.awaitPhase(t, "vanishing", "Failed").record() != "" {
		t.Error("a Machine without a Node keeps its record")
	}

	l.expectEvents(t, witness)
	if l.machine(t, "healthy").GetResourceVersion() != healthyVersion || l.machine(t, witness).record() != "" {
		t.Error("a Machine whose Node was never annotated was written")
	}
	if strings.Contains(first.log(t)+second.log(t), "forbidden") {
		t.Error("a right is missing")
	}
}

// expectWholeTimeoutAfterLifting removes the annotation from a Node that is still down. The Machine must then fail,
// and not before a whole timeout has run.
func (l *landscape) expectWholeTimeoutAfterLifting(t *testing.T, name string) {
	t.Helper()
	lifted := time.Now().Truncate(time.Second)
	l.removeAnnotation(t, name)
	failed := l.awaitPhase(t, name, "Failed")
	took := failed.lastUpdateTime().Sub(lifted)
	if took < healthTimeout {
		t.Errorf("%s failed only %s after the annotation went", name, took)
	}
	if failed.record() != "" {
		t.Errorf("%s keeps its record", name)
	}
}

func TestEventsSayWhetherAMachineIsHeld(t *testing.T) {
	t.Parallel()
	l := startLandscape(t)
	l.addMachines(t, "joining", "failed", "updated", "scaled-down")
	// The Nodes are ready, so Plumbline expects the first two to be Running next. MCM need not agree.
	phases := map[string]string{"joining": "Pending", "failed": "Failed", "updated": "InPlaceUpdateFailed"}
	for name, phase := range phases {
		l.setPhase(t, name, phase)
		l.annotate(t, name)
	}
	first := l.startController(t)
	for name, phase := range phases {
		note := l.awaitEvent(t, name, "NotHeld")
		if !strings.Contains(note, "its Machine is "+phase) {
			t.Errorf("%s: %s", name, note)
		}
		l.expectEvents(t, name, "NotHeld")
	}

	// The Machine joins while no controller runs, so only what is stored can tell that it was not held before.
	first.stop(t)
	l.setPhase(t, "joining", "Running")
	l.startController(t)
	l.awaitEvent(t, "joining", "SuspensionStarted")
	l.expectEvents(t, "joining", "NotHeld", "SuspensionStarted")

	l.suspend(t, "scaled-down")
	testkit.Must(t, l.control.Delete(t.Context(), newMachine("scaled-down").Unstructured))
	note := l.awaitEvent(t, "scaled-down", "NotHeld")
	if !strings.Contains(note, "the VM will be deleted") || strings.Contains(note, "Running") {
		t.Error(note)
	}

	l.removeAnnotation(t, "updated")
	l.awaitEvent(t, "updated", "SuspensionEnded")
	annotations := l.machine(t, "updated").GetAnnotations()
	if len(annotations) > 0 {
		t.Error("the suspension left annotations behind:", annotations)
	}
}

func TestRefusalsDryRunAndALateServer(t *testing.T) {
	t.Parallel()
	l := startLandscape(t)
	l.addMachines(t, "held")
	l.annotate(t, "held")
	l.powerOff(t, "held")
	l.setPhase(t, "held", "Unknown")

	t.Run("a refusal at the start is an error", func(t *testing.T) {
		expectExit(t, l.controllerArgs("--namespace", "misspelt"), 1, "forbidden")
		expired := l.shoot.kubeconfigWithToken(t, "expired")
		expectExit(t, l.controllerArgs("--target-kubeconfig", expired), 1, "the shoot's Nodes")
	})

	t.Run("a dry run writes nothing", func(t *testing.T) {
		version := l.machine(t, "held").GetResourceVersion()
		controller := l.startController(t, "--dry-run")
		controller.awaitLog(t, "SuspensionStarted")
		controller.awaitLog(t, "would renew")
		controller.stop(t)
		leases := l.control.kubectl(t, "get", "leases", "--namespace", namespace, "--output", "name")
		if l.machine(t, "held").GetResourceVersion() != version || len(l.eventsOf(t, "held")) > 0 || leases != "" {
			t.Error("the dry run wrote something")
		}
	})

	t.Run("renewals do not wait for the server", func(t *testing.T) {
		address := freeAddress(t)
		controller := l.startController(t, "--server", address, "--suspension-warn-after", "1s")
		l.awaitRenewal(t, "held")
		if l.machine(t, "held").lastUpdateTime().After(time.Now()) {
			t.Error("a Machine without a record got a head start, which nothing would take back")
		}
		startPlumblineServer(t, address)
		l.awaitEvent(t, "held", "SuspensionStarted")
		note := l.awaitEvent(t, "held", "Finding")
		if !strings.Contains(note, "machine/suspended-too-long") {
			t.Error(note)
		}
		controller.stop(t)
	})

	t.Run("renewals that are refused are reported as late", func(t *testing.T) {
		controller := l.startController(t)
		controller.awaitMetric(t, "leader", 1)
		l.awaitRenewal(t, "held")
		removeStatusRule := `[{"op":"test","path":"/rules/1/resources","value":["machines/status"]},{"op":"remove","path":"/rules/1"}]`
		l.control.kubectl(t, "patch", "role", "plumbline-maintenance", "--namespace", namespace, "--type", "json", "--patch", removeStatusRule)
		controller.awaitLog(t, "forbidden")
		controller.awaitMetric(t, "late_machines", 1)
		l.awaitEvent(t, "held", "RenewalLate")
	})
}

func startPlumblineServer(t *testing.T, address string) {
	config := server.Config{GRPCAddr: address, HTTPAddr: "127.0.0.1:0", Logger: slog.New(slog.DiscardHandler)}
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		ended <- server.Run(ctx, config)
	}()
	t.Cleanup(func() {
		stop()
		testkit.Must(t, <-ended)
	})
}
