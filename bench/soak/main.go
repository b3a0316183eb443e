// Command soak holds a server, capped at 2 GiB, to single loads, to a million mixed calls and then to a storm of the
// worst requests. It fails if memory or goroutines grow, the server dies, or a small call is refused.
// It needs Linux and prlimit.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"time"

	"github.com/plumbline-k8s/plumbline/bench/internal/proc"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

var (
	mixedCalls = flag.Int("calls", 1_000_000, "mixed calls")
	withLoads  = flag.Bool("loads", true, "run the single loads first")
	stormTime  = flag.Duration("storm", 2*time.Minute, "length of the storm")
)

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, *stormTime+20*time.Minute)
	defer cancel()

	if *withLoads {
		runLoads(ctx)
	}
	server := startCapped(ctx)
	defer mustEndWell(server)
	soakInMixedCalls(ctx, server)
	storm(ctx, server)
}

// startCapped caps the data segment, which is stricter than a container's cap on resident memory.
func startCapped(ctx context.Context) *testkit.Server {
	command := []string{"prlimit", fmt.Sprint("--data=", 2<<30), testkit.Path("bin", "plumbline"), "serve"}
	return proc.Value(testkit.StartServer(ctx, nil, command...))
}

func mustEndWell(server *testkit.Server) {
	if code := server.Terminate(); code != 0 {
		log := server.Log.String()
		panic(fmt.Sprintf("the server ended with exit code %d:\n%s", code, log[max(len(log)-4000, 0):]))
	}
}
