package e2e

import (
	"context"
	"fmt"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

const (
	fleetSize = 5000
	fleetHeld = 500
	// fleetTimeout is short, so renewals come six times as often as with MCM's default.
	fleetTimeout = 30 * time.Second
)

// BenchmarkFleet holds a tenth of a large fleet for three timeouts.
func BenchmarkFleet(b *testing.B) {
	l := startLandscape(b)
	l.addFleet(b)
	controller := l.startController(b)
	for i := range fleetHeld {
		l.annotate(b, fleetMember(i))
		l.powerOff(b, fleetMember(i))
	}
	for i := range fleetHeld {
		await(b, "the record", func() bool {
			return l.machine(b, fleetMember(i)).record() != ""
		})
		l.setPhase(b, fleetMember(i), "Unknown")
	}
	controller.awaitMetric(b, "held_machines", fleetHeld)

	requestsBefore, _ := controller.metric(b, "rest_client_requests_total")
	cpuBefore, _ := controller.metric(b, "process_cpu_seconds_total")
	var longestGap time.Duration
	for b.Loop() {
		longestGap = max(longestGap, l.longestGapBetweenRenewals(b, 3*fleetTimeout))
	}
	requestsAfter, _ := controller.metric(b, "rest_client_requests_total")
	cpuAfter, _ := controller.metric(b, "process_cpu_seconds_total")
	residentBytes, _ := controller.metric(b, "process_resident_memory_bytes")

	b.ReportMetric(longestGap.Seconds(), "s-between-renewals")
	b.ReportMetric((requestsAfter-requestsBefore)/b.Elapsed().Seconds(), "requests/s")
	b.ReportMetric((cpuAfter-cpuBefore)/b.Elapsed().Seconds(), "cores")
	b.ReportMetric(residentBytes/1e6, "MB")
}

func fleetMember(index int) string {
	return fmt.Sprint("m-", index)
}

func (l *landscape) addFleet(b *testing.B) {
	var adding errgroup.Group
	adding.SetLimit(16)
	for i := range fleetSize {
		adding.Go(func() error {
			return l.createMachine(b.Context(), fleetMember(i), fleetTimeout)
		})
	}
	testkit.Must(b, adding.Wait())
}

// longestGapBetweenRenewals watches for a while, and returns the longest that any held Machine went unwritten.
func (l *landscape) longestGapBetweenRenewals(b *testing.B, duration time.Duration) time.Duration {
	ctx, cancel := context.WithTimeout(b.Context(), duration)
	defer cancel()
	changes := l.watchMachines(ctx, b)
	lastWritten := map[string]time.Time{}
	for i := range fleetHeld {
		lastWritten[fleetMember(i)] = time.Now()
	}

	var longest time.Duration
	for event := range changes {
		object, isMachine := event.Object.(*unstructured.Unstructured)
		if !isMachine {
			continue
		}
		longest = max(longest, time.Since(lastWritten[object.GetName()]))
		lastWritten[object.GetName()] = time.Now()
	}
	if ctx.Err() == nil {
		b.Fatal("the watch ended early")
	}
	for _, written := range lastWritten {
		longest = max(longest, time.Since(written))
	}
	if longest > duration/2 {
		b.Fatalf("a Machine went %s without a renewal, so it is not held", longest)
	}
	return longest
}

// watchMachines returns the changes from now until the context ends. The watch is resumed if the API server drops it,
// as it does when a busy client falls behind.
func (l *landscape) watchMachines(ctx context.Context, b *testing.B) <-chan watch.Event {
	present := newMachineList()
	testkit.Must(b, l.control.List(ctx, present, client.InNamespace(namespace), client.Limit(1)))
	source := &cache.ListWatch{
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return l.control.Watch(ctx, newMachineList(), &client.ListOptions{Namespace: namespace, Raw: &options})
		},
	}
	watcher, err := watchtools.NewRetryWatcherWithContext(ctx, present.GetResourceVersion(), source)
	testkit.Must(b, err)
	return watcher.ResultChan()
}
