package main

import (
	"io"
	"testing"
)

func Example() {
	main()
	// Output:
	// 07:55:00 the Node is annotated
	// 08:00:00 the VM is powered off
	// 08:00:00   the Machine is Unknown: NODE_UNHEALTHY
	// 12:00:00 the annotation is removed, but the VM does not come back
	// 12:00:00   the Machine is Unknown: SUSPENSION_ENDED
	// 12:10:01   the Machine is Failed: HEALTH_TIMEOUT
}

func TestNoCrashShortensTheTimeout(t *testing.T) {
	for write := 1; write <= 5; write++ {
		cluster := &simulation{crashAtWrite: write}
		failed, err := play(cluster, io.Discard)
		if err != nil || cluster.writes <= write || !failed.After(at(12, 10)) || failed.After(at(12, 11)) || cluster.record != "" {
			t.Errorf("with a crash before write %d: failed at %s, %v, %+v", write, failed, err, cluster)
		}
	}
}
