package e2e

import (
	"context"
	"fmt"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// BenchmarkFleet holds 500 of 5,000 Machines for three timeouts. These are short, so it renews six times as often as with MCM's default.
func BenchmarkFleet(b *testing.B) {
	const machines, suspended, timeout = 5000, 500, 30 * time.Second
	l := startLandscape(b)
	var adding errgroup.Group
	adding.SetLimit(16)
	for i := range machines {
		adding.Go(func() error { return l.add(b.Context(), fmt.Sprint("m-", i), timeout.String()) })
	}
	testkit.Must(b, adding.Wait())
	controller := l.startController(b)
	for i := range suspended {
		l.annotate(b, fmt.Sprint("m-", i), `"true"`)
		l.powerOff(b, fmt.Sprint("m-", i))
	}
	await(b, "the records", func() bool { return l.machine(b, fmt.Sprint("m-", suspended-1)).isRecorded() })
	for i := range suspended {
		await(b, "the outage", func() bool { return l.setPhase(b.Context(), l.machine(b, fmt.Sprint("m-", i)), "Unknown") == nil })
	}

	const requestsMetric, cpuMetric = "rest_client_requests_total", "process_cpu_seconds_total"
	requests, cpu := controller.metric(b, requestsMetric), controller.metric(b, cpuMetric)
	var oldest time.Duration
	for b.Loop() {
		oldest = max(oldest, l.oldestRenewal(b, 3*timeout))
	}
	if oldest > timeout*2/3 || controller.metric(b, "plumbline_maintenance_held_machines") != suspended {
		b.Fatalf("a renewal came after %s, or not every Machine is held", oldest)
	}
	b.ReportMetric(oldest.Seconds(), "s-oldest-renewal")
	b.ReportMetric((controller.metric(b, requestsMetric)-requests)/b.Elapsed().Seconds(), "requests/s")
	b.ReportMetric((controller.metric(b, cpuMetric)-cpu)/b.Elapsed().Seconds(), "cores")
	b.ReportMetric(controller.metric(b, "process_resident_memory_bytes")/1e6, "MB")
}

// oldestRenewal watches for a while, and returns the most that any Unknown Machine's timeout had run.
func (l *landscape) oldestRenewal(b *testing.B, duration time.Duration) (oldest time.Duration) {
	ctx, cancel := context.WithTimeout(b.Context(), duration)
	defer cancel()
	watcher, err := l.control.Watch(ctx, newMachineList(), client.InNamespace(namespace))
	testkit.Must(b, err)
	started := map[string]time.Time{}
	for event := range watcher.ResultChan() {
		if object, isMachine := event.Object.(*unstructured.Unstructured); isMachine && (machine{object}).phase() == "Unknown" {
			if start, found := started[object.GetName()]; found {
				oldest = max(oldest, time.Since(start))
			}
			started[object.GetName()] = machine{object}.updated()
		}
	}
	for _, start := range started {
		oldest = max(oldest, time.Since(start))
	}
	if len(started) == 0 || ctx.Err() == nil {
		b.Fatal("the watch ended early")
	}
	return oldest
}
