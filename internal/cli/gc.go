package cli

import (
	"os"
	"runtime/debug"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
)

const (
	// checkMemoryLimit is where the collector of `check` starts to work harder. A larger input still gets what
	// it needs.
	checkMemoryLimit = limit.GiB
	// A command pays for each fresh page of memory that it touches; a server uses its pages again and again.
	checkGCPercent = 400
	serveGCPercent = 800
)

// tuneCollector trades memory for CPU, up to a soft limit. GOGC and GOMEMLIMIT in the environment win.
// Go's own rule, twice the live heap, would collect hundreds of times a second with a heap as small as ours.
func tuneCollector(percent int, softLimit limit.Size) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(int64(softLimit))
	}
}
