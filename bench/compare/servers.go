package main

import (
	"context"
	"log"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/plumbline-k8s/plumbline/bench/internal/proc"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

type target struct {
	pid                int
	grpcAddr, httpAddr string
	stop               func()
}

// startPlumbline runs it as it ships, with metrics and limits on.
func startPlumbline(ctx context.Context) *target {
	s := proc.Value(testkit.StartServer(ctx, nil, plumblineBinary, "serve"))
	return &target{s.Process.Pid, s.GRPCAddr, s.HTTPAddr, s.Kill}
}

// opaStarter runs OPA without its version check and its log of requests.
func opaStarter(binary string) func(context.Context) *target {
	return func(ctx context.Context) *target {
		listener := proc.Value((&net.ListenConfig{}).Listen(ctx, "tcp", "127.0.0.1:0"))
		address := listener.Addr().String()
		proc.Must(listener.Close())
		command := exec.CommandContext(ctx, binary, "run", "--server", "--addr", address,
			"--skip-version-check", "--log-level", "error", filepath.Join(policy, "nth.rego"))
		proc.Must(command.Start())
		stop := func() {
			_ = command.Process.Kill()
			_ = command.Wait()
		}
		for range 1000 {
			if status, _, _ := proc.Fetch(ctx, "http://"+address+"/health", nil); status == http.StatusOK {
				return &target{pid: command.Process.Pid, httpAddr: address, stop: stop}
			}
			time.Sleep(10 * time.Millisecond)
		}
		stop()
		log.Panic("OPA did not start")
		return nil
	}
}
