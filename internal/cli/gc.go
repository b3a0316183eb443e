package cli

// How much garbage the process leaves uncollected. Go's own rule, as much as is live, would collect hundreds of times a
// second with a heap as small as ours usually is. A fixed larger multiple would multiply a large heap too.

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
)

// checkMemoryLimit is where the collector of `check` starts to work harder. A larger input still gets what it needs.
const checkMemoryLimit = limit.GiB

// gcPolicy is GOGC as a function of the live heap: what leaves so much garbage, within two bounds.
type gcPolicy struct {
	garbage                   limit.Size
	leastPercent, mostPercent int
}

// A command pays for each fresh page of memory that it touches; a server uses its pages again and again.
var (
	checkGCPolicy = gcPolicy{garbage: 64 * limit.MiB, leastPercent: 100, mostPercent: 400}
	serveGCPolicy = gcPolicy{garbage: 40 * limit.MiB, leastPercent: 75, mostPercent: 800}
)

// percentFor rounds down to a step, so that a steady heap keeps one percentage.
func (p gcPolicy) percentFor(live limit.Size) int {
	const step = 25
	percent := int(min(100*p.garbage/max(live, 1), limit.Size(p.mostPercent)))
	return max(percent/step*step, p.leastPercent)
}

var startPacing sync.Once

// tuneCollector trades memory for CPU while the heap is small, up to a soft limit. GOGC and GOMEMLIMIT in the
// environment win.
func tuneCollector(policy gcPolicy, softLimit limit.Size) {
	if os.Getenv("GOGC") == "" {
		startPacing.Do((&pacer{policy: policy}).adjust)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(softLimit))
	}
}

// pacer keeps GOGC at what a policy says.
type pacer struct {
	policy  gcPolicy
	percent int
}

// collectionMarker is garbage from the start, so the next collection finds it.
type collectionMarker struct{ pacer *pacer }

// adjust sets GOGC, and has itself called again after the next collection.
func (p *pacer) adjust() {
	percent := p.policy.percentFor(liveHeap())
	if percent != p.percent { // setting it stops the world
		p.percent = percent
		debug.SetGCPercent(percent)
	}
	// A cleanup would run only once the whole heap is swept, which on busy cores is late.
	runtime.SetFinalizer(&collectionMarker{p}, func(m *collectionMarker) { m.pacer.adjust() })
}

// liveHeap is what the last collection found in use.
func liveHeap() limit.Size {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	return limit.Size(samples[0].Value.Uint64())
}
