package cli

// The garbage collector's settings. GOGC and GOMEMLIMIT in the environment win.

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// headroom is how much garbage may pile up between collections, however little is live. Go's own
// rule, twice the live heap, would collect hundreds of times a second with a heap as small as ours.
const headroom = 32 << 20

// collectLessOften keeps at least that headroom, and Go's own rule for a large heap.
var collectLessOften = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		adjustAfterEachCollection(struct{}{})
	}
})

func adjustAfterEachCollection(struct{}) {
	const smallestHeap = 4 << 20 // Go's, at GOGC=100
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(100, 100*headroom/max(live[0].Value.Uint64(), smallestHeap))))
	runtime.AddCleanup(new(*byte), adjustAfterEachCollection, struct{}{})
}

// limitMemory makes the collector work harder before a server outgrows its container.
func limitMemory(budget int64) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(budget + budget/4 + 4*headroom)
	}
}
