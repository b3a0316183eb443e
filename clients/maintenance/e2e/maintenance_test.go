package e2e

import (
	"context"
	"errors"
	"log/slog"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
	"github.com/plumbline-k8s/plumbline/server"
)

const timeout = 12 * time.Second

func TestAnAnnotatedMachineOutlivesItsTimeouts(t *testing.T) {
	t.Parallel()
	l := startLandscape(t)
	// The flag stays at 10m, so the controller must read each Machine's own timeout.
	for _, name := range []string{"held", "neighbour", "healthy", "vanishing"} {
		testkit.Must(t, l.add(t.Context(), name, timeout.String()))
	}
	untouched := l.machine(t, "healthy").GetResourceVersion()
	l.runMCM(t, time.Hour)
	first := l.startController(t)
	for _, name := range []string{"held", "vanishing"} {
		l.annotate(t, name, `"true"`)
		await(t, "the record", func() bool { return l.machine(t, name).isRecorded() })
		l.powerOff(t, name)
	}
	record := l.machine(t, "held").GetAnnotations()[recordAnnotation]
	l.powerOff(t, "neighbour")

	down := l.awaitPhase(t, "neighbour", "Unknown").updated()
	neighbour := l.awaitPhase(t, "neighbour", "Failed")
	if took := neighbour.updated().Sub(down); took < timeout || took > timeout+timeout/3 || neighbour.isRecorded() {
		t.Errorf("the neighbour failed after %s: %v", took, neighbour.GetAnnotations())
	}
	first.awaitMetric(t, "held_machines", 2)

	first.stop(t)
	second := l.startController(t)
	testkit.Must(t, l.shoot.Delete(t.Context(), nodeNamed("vanishing")))
	if l.awaitPhase(t, "vanishing", "Failed").isRecorded() {
		t.Error("a Machine without a Node keeps its record")
	}
	await(t, "three timeouts", func() bool { return time.Since(down) > 3*timeout })
	if held := l.machine(t, "held"); held.phase() != "Unknown" || held.GetAnnotations()[recordAnnotation] != record {
		t.Fatalf("the annotated Machine is %s, with %v", held.phase(), held.GetAnnotations())
	}

	// Lifted late in a period between renewals, so that a timeout which merely ran on would end too early.
	await(t, "an old renewal", func() bool { return time.Since(l.machine(t, "held").updated()) > timeout/4 })
	lifted := time.Now().Truncate(time.Second)
	l.annotate(t, "held", "null")
	held := l.awaitPhase(t, "held", "Failed")
	if took := held.updated().Sub(lifted); took < timeout || held.isRecorded() {
		t.Errorf("it failed %s after the annotation went, with %v", took, held.GetAnnotations())
	}
	if events := l.eventsOf(t, "held"); len(events) != 2 || events["SuspensionStarted"] != 1 || events["SuspensionEnded"] != 1 {
		t.Error(events)
	}
	if l.machine(t, "healthy").GetResourceVersion() != untouched || len(l.eventsOf(t, "neighbour")) > 0 {
		t.Error("a Machine whose Node was never annotated was touched")
	}
	if log := first.log(t) + second.log(t); strings.Contains(log, "forbidden") {
		t.Error("a right is missing")
	}
}

// holding starts with a Machine that is down for maintenance, and has MCM's default timeout. Nothing fails it.
func holding(t *testing.T) *landscape {
	l := startLandscape(t)
	testkit.Must(t, l.add(t.Context(), "held", ""))
	l.annotate(t, "held", `"true"`)
	l.powerOff(t, "held")
	testkit.Must(t, l.setPhase(t.Context(), l.machine(t, "held"), "Unknown"))
	return l
}

func (l *landscape) awaitRenewal(t *testing.T) {
	t.Helper()
	start := time.Now()
	await(t, "a renewal", func() bool { return l.machine(t, "held").updated().After(start) })
}

func TestOutagesOfTheAPIServersAndOfTheLeader(t *testing.T) {
	t.Parallel()
	l, flag := holding(t), "--machine-health-timeout="+timeout.String()
	leader := l.startController(t, flag)
	l.awaitRenewal(t)

	l.shoot.whileDown(t, func() {
		l.awaitRenewal(t)
		l.awaitRenewal(t)
	})
	l.control.whileDown(t, func() {
		leader.awaitMetric(t, "late_machines", 1)
		leader.awaitMetric(t, "leader", 0)
	})
	if !strings.Contains(leader.log(t), "has not been renewed in time") {
		t.Error("the log says nothing of the late renewal")
	}
	l.awaitRenewal(t)
	leader.awaitMetric(t, "late_machines", 0)

	standby := l.startController(t, flag)
	l.awaitRenewal(t)
	l.awaitRenewal(t)
	if made := standby.metric(t, "plumbline_maintenance_renewals_total"); made > 0 {
		t.Errorf("the standby made %v renewals", made)
	}
	testkit.Must(t, leader.Process.Kill())
	standby.awaitMetric(t, "leader", 1)
	l.awaitRenewal(t)
	if events := l.eventsOf(t, "held"); events["SuspensionEnded"] > 0 || !l.machine(t, "held").isRecorded() {
		t.Error("an outage ended the suspension:", events)
	}
}

func TestDryRunAndAServerThatComesLate(t *testing.T) {
	t.Parallel()
	l, flag := holding(t), "--machine-health-timeout="+timeout.String()
	before := l.machine(t, "held").GetResourceVersion()
	dry := l.startController(t, flag, "--dry-run")
	await(t, "the dry run", func() bool { return strings.Contains(dry.log(t), "would renew") })
	dry.stop(t)
	leases := l.control.kubectl(t, "get", "leases", "--namespace", namespace, "--output", "name")
	if l.machine(t, "held").GetResourceVersion() != before || len(l.eventsOf(t, "held")) > 0 || leases != "" {
		t.Error("the dry run wrote something")
	}

	address := freeAddress(t)
	controller := l.startController(t, flag, "--server", address, "--suspension-warn-after", "1s")
	controller.awaitMetric(t, "late_machines", 1)
	await(t, "the Event", func() bool { return l.eventsOf(t, "held")["RenewalLate"] > 0 })
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error)
	go func() {
		done <- server.Run(ctx, server.Config{GRPCAddr: address, HTTPAddr: "127.0.0.1:0", Logger: slog.New(slog.DiscardHandler)})
	}()
	l.awaitRenewal(t)
	await(t, "the warning of a long suspension", func() bool { return l.eventsOf(t, "held")["Finding"] > 0 })
	controller.stop(t)
	stop()
	testkit.Must(t, <-done)
}

func TestWhatCannotBeHeldIsSaid(t *testing.T) {
	t.Parallel()
	l := holding(t)
	output, err := exec.CommandContext(t.Context(), binary, "--namespace", "misspelt", "--metrics-addr", "0", "--probe-addr", "0",
		"--control-kubeconfig", l.control.restricted, "--target-kubeconfig", l.shoot.restricted).CombinedOutput()
	if exit, _ := errors.AsType[*exec.ExitError](err); exit == nil || exit.ExitCode() != 1 || !strings.Contains(string(output), "forbidden") {
		t.Errorf("in a namespace without rights: %v: %s", err, output)
	}

	testkit.Must(t, l.setPhase(t.Context(), l.machine(t, "held"), "InPlaceUpdateFailed"))
	l.startController(t)
	await(t, "the warning", func() bool { return l.machine(t, "held").isRecorded() && l.eventsOf(t, "held")["NotHeld"] > 0 })
	if events := l.eventsOf(t, "held"); events["SuspensionStarted"] > 0 {
		t.Error(events)
	}
}

func TestWrongUsage(t *testing.T) {
	for args, says := range map[string]string{
		"":                                     "--namespace and --target-kubeconfig are required",
		"--namespace a --target-kubeconfig no": "--target-kubeconfig: stat no",
		"--namespace a --target-kubeconfig no --machine-health-timeout 0s": "must be positive",
		"--machine-health-timeout 1d":                                      "unknown unit",
		"serve":                                                            "only flags",
	} {
		output, err := exec.CommandContext(t.Context(), binary, strings.Fields(args)...).CombinedOutput()
		if exit, _ := errors.AsType[*exec.ExitError](err); exit == nil || exit.ExitCode() != 2 || !strings.Contains(string(output), says) {
			t.Errorf("%q: %v: %s", args, err, output)
		}
	}
}

func TestEveryFlagIsDocumented(t *testing.T) {
	help, err := exec.CommandContext(t.Context(), binary, "--help").Output()
	testkit.Must(t, err)
	flags, page := regexp.MustCompile(`(?m)^ +(--[a-z-]+)`).FindAllSubmatch(help, -1), string(testkit.Read(t, "docs", "maintenance.md"))
	for _, flag := range flags {
		if !strings.Contains(page, "`"+string(flag[1])) {
			t.Errorf("maintenance.md lacks %s", flag[1])
		}
	}
	if len(flags) < 10 {
		t.Errorf("only %d flags", len(flags))
	}
}
