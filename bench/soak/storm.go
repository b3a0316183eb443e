package main

import (
	"context"
	"fmt"
	"log"
	"sync"
	"time"

	"google.golang.org/grpc"

	"github.com/plumbline-k8s/plumbline/bench/internal/proc"
	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// storm has 20 callers, half on each port, go round the heavy requests, while two more make small calls.
func storm(ctx context.Context, server *testkit.Server) {
	requests := heavyRequests()
	var (
		mu        sync.Mutex
		callers   sync.WaitGroup
		failures  []error
		latencies []float64
	)
	end := time.Now().Add(*stormTime)
	repeat := func(pause time.Duration, call func(conn *grpc.ClientConn, turn int) error) {
		callers.Go(func() {
			conn := dial(server)
			defer func() { _ = conn.Close() }()
			for turn := 0; time.Now().Before(end) && ctx.Err() == nil; turn++ {
				if err := call(conn, turn); err != nil {
					mu.Lock()
					failures = append(failures, err)
					mu.Unlock()
					return
				}
				time.Sleep(pause)
			}
		})
	}
	for caller := range 20 {
		repeat(0, func(conn *grpc.ClientConn, turn int) error {
			return requests[(caller+turn)%len(requests)].send(ctx, server, conn, caller%2 == 0)
		})
	}
	small := []*request{
		newRequest("ValidateNTH", &pb.ValidateNTHRequest{}, &pb.ValidateNTHResponse{}),
		checkOf("nodeTerminationHandler: {}"),
	}
	for caller := range 2 {
		repeat(10*time.Millisecond, func(conn *grpc.ClientConn, turn int) error {
			start := time.Now()
			err := small[turn%2].verify(ctx, server, conn, caller == 0)
			mu.Lock()
			defer mu.Unlock()
			latencies = append(latencies, time.Since(start).Seconds()*1000)
			return err
		})
	}
	callers.Wait()
	if len(failures) > 0 {
		log.Panic(failures)
	}

	fmt.Print("\n| Request | Answered | Refused as too large | Refused as busy |\n|---|---|---|---|\n")
	for _, r := range requests {
		fmt.Printf("| %s | %d | %d | %d |\n", r.name, r.answered.Load(), r.tooLarge.Load(), r.busy.Load())
	}
	fmt.Printf("\n%d small calls were all answered: p50 %.0f ms, p99 %.0f ms, slowest %.0f ms. "+
		"Peak memory was %.0f MB, and %.0f goroutines were left.\n",
		len(latencies), proc.Quantile(latencies, 0.5), proc.Quantile(latencies, 0.99), proc.Quantile(latencies, 1),
		proc.PeakMB(server.Process.Pid), usageOf(ctx, server).goroutines)
	conn := dial(server)
	defer func() { _ = conn.Close() }()
	for _, largest := range requests[:2] {
		reply := &pb.CheckResponse{}
		proc.Must(conn.Invoke(ctx, pb.DecisionService_Check_FullMethodName, largest.message, reply))
		if reply.GetVerdict() != pb.Verdict_VERDICT_FAIL && reply.GetVerdict() != pb.Verdict_VERDICT_WARN {
			log.Panicf("after the storm, %s: %v", largest.name, reply.GetFiles())
		}
	}
}
