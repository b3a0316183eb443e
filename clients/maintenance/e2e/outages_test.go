package e2e

// Holding a Machine when the controller and MCM see different things, or an API server is out.

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

func TestAMachineIsHeldThoughItsNodeLooksHealthy(t *testing.T) {
	t.Parallel()
	l := startLandscape(t)
	l.addMachines(t, "extra-condition", "unseen", "later", witness)
	l.startMCM(t)
	relayedKubeconfig, cutRelay := l.shoot.startRelay(t)
	leader := l.startController(t, "--target-kubeconfig", relayedKubeconfig)
	leader.awaitMetric(t, "shoot_visible", 1)
	l.suspend(t, "extra-condition")
	l.suspend(t, "unseen")

	l.setCondition(t, "extra-condition", extraCondition, corev1.ConditionTrue)
	l.awaitPhase(t, "extra-condition", "Unknown")
	l.awaitRenewal(t, "extra-condition")

	cutRelay()
	l.powerOff(t, "unseen")
	l.powerOff(t, witness)
	leader.awaitShootOutOfSight(t)
	l.awaitPhase(t, witness, "Failed")
	l.expectHeld(t, "extra-condition")
	l.expectHeld(t, "unseen")

	// A replica that sees the shoot starts and ends suspensions, although the one that is cut off has the Lease.
	leader.awaitMetric(t, "leader", 1)
	standby := l.startController(t)
	l.suspend(t, "later")
	l.removeAnnotation(t, "extra-condition")
	l.awaitEvent(t, "extra-condition", "SuspensionEnded")

	leader.stop(t)
	standby.awaitMetric(t, "leader", 1)
	l.awaitRenewal(t, "unseen")
	l.awaitPhase(t, "extra-condition", "Failed")
	l.expectEvents(t, "extra-condition", "SuspensionStarted", "SuspensionEnded")
	l.expectEvents(t, "unseen", "SuspensionStarted")
}

func TestAStoredSuspensionIsHeldByAControllerThatStartsWithoutTheShoot(t *testing.T) {
	t.Parallel()
	l := startLandscape(t)
	l.addMachines(t, witness)
	// Release 6138ce4 wrote this Machine's annotation, beside MCM 0.62.1.
	stored := l.addStoredMachine(t, "suspended-by-6138ce4.json")
	name := stored.GetName()
	// The stored Machine has no timeout of its own.
	timeoutFlag := "--machine-health-timeout=" + healthTimeout.String()

	expiredKubeconfig := l.shoot.kubeconfigWithToken(t, "expired")
	refused := l.launchController(t, timeoutFlag, "--target-kubeconfig", expiredKubeconfig)
	l.awaitRenewal(t, name)
	refused.awaitShootOutOfSight(t)
	refused.stop(t)

	var controller *process
	l.shoot.whileDown(t, func() {
		controller = l.launchController(t, timeoutFlag)
		controller.awaitShootOutOfSight(t)
		// This takes away what the first controller wrote, so that the hold is the second's alone.
		l.setPhase(t, name, "Unknown")
		l.setPhase(t, witness, "Unknown")
		l.startMCM(t)
		l.awaitPhase(t, witness, "Failed")
		l.expectHeld(t, name)
		controller.awaitMetric(t, "held_machines", 1)
	})

	controller.awaitReady(t)
	controller.awaitMetric(t, "shoot_visible", 1)
	l.awaitRenewal(t, name)
	if l.machine(t, name).record() != stored.record() {
		t.Errorf("the record %q has become %q", stored.record(), l.machine(t, name).record())
	}
	l.removeAnnotation(t, name)
	l.awaitEvent(t, name, "SuspensionEnded")
	if len(l.eventsOf(t, name)["SuspensionStarted"]) > 0 {
		t.Error("the stored suspension was announced as a new one")
	}
}

// addStoredMachine makes the Machine that a file in testdata has, just turned Unknown, and its annotated Node.
func (l *landscape) addStoredMachine(t *testing.T, file string) machine {
	data, err := os.ReadFile(filepath.Join("testdata", file))
	testkit.Must(t, err)
	stored := machine{&unstructured.Unstructured{}}
	testkit.Must(t, stored.UnmarshalJSON(data))
	name := stored.GetName()
	testkit.Must(t, l.shoot.Create(t.Context(), readyNode(name)))
	l.annotate(t, name)
	l.powerOff(t, name)
	testkit.Must(t, l.control.Create(t.Context(), stored.DeepCopy()))
	l.setPhase(t, name, "Unknown")
	return stored
}

func TestAHoldOutlivesAPauseOfTheControlCluster(t *testing.T) {
	t.Parallel()
	l := startLandscape(t)
	l.addMachines(t, "held", witness)
	l.startMCM(t)
	controller := l.startController(t)
	l.suspend(t, "held")
	l.powerOff(t, "held")
	l.awaitPhase(t, "held", "Unknown")
	l.awaitRenewal(t, "held")
	l.powerOff(t, witness)
	l.awaitPhase(t, witness, "Unknown")

	l.control.whilePaused(t, func() {
		overdue := time.Now().Add(healthTimeout)
		controller.awaitMetric(t, "late_machines", 1)
		controller.awaitLog(t, "has not been renewed in time")
		controller.awaitMetric(t, "leader", 0)
		time.Sleep(time.Until(overdue))
		// The controller stays frozen for longer than the API server, so that MCM acts first.
		controller.signal(t, syscall.SIGSTOP)
	})
	l.awaitPhase(t, witness, "Failed")
	l.expectHeld(t, "held")

	l.control.kubectl(t, "patch", "lease", "plumbline-maintenance", "--namespace", namespace,
		"--patch", `{"spec":{"holderIdentity":"another-replica","leaseDurationSeconds":3600}}`)
	controller.signal(t, syscall.SIGCONT)
	// A request from before the pause may still arrive, so only the second renewal shows that none needs the Lease.
	l.awaitRenewal(t, "held")
	l.awaitRenewal(t, "held")
	controller.awaitMetric(t, "leader", 0)
	controller.awaitMetric(t, "late_machines", 0)

	l.control.kubectl(t, "delete", "lease", "plumbline-maintenance", "--namespace", namespace)
	controller.awaitMetric(t, "leader", 1)
	l.expectEvents(t, "held", "SuspensionStarted")
}
