package main

import (
	"context"
	"fmt"

	"github.com/plumbline-k8s/plumbline/bench/internal/proc"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
	"github.com/plumbline-k8s/plumbline/internal/testkit/load"
)

// runLoads gives each load a fresh server on each port, so that its peak memory is its own.
func runLoads(ctx context.Context) {
	fmt.Print("| Load | gRPC | JSON |\n|---|---|---|\n")
	for _, l := range load.All {
		fmt.Printf("| %s | %s | %s |\n", l.Name,
			runLoad(ctx, l, func(s *testkit.Server) *load.Port { return load.GRPC(testkit.Command, s.GRPCAddr) }),
			runLoad(ctx, l, func(s *testkit.Server) *load.Port { return load.HTTP(testkit.Command, s.HTTPAddr) }))
	}
	fmt.Println()
}

func runLoad(ctx context.Context, l load.Load, portOf func(*testkit.Server) *load.Port) string {
	server := startCapped(ctx)
	defer mustEndWell(server)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	port := portOf(server)
	defer port.Close()
	saw := l.Run(ctx, port, 1)
	return fmt.Sprintf("%s; %.0f MB", saw, proc.PeakMB(server.Process.Pid))
}
