package testkit

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// Server is a running `plumbline serve`.
type Server struct {
	*exec.Cmd
	GRPCAddr, HTTPAddr string
	Log                *Log
	exited             chan struct{}
}

// CleanEnvironment is this process's, without the variables that would configure Plumbline.
func CleanEnvironment() []string {
	return slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "OTEL_") || strings.HasPrefix(v, "PLUMBLINE_")
	})
}

// StartServer runs a command line that ends in `plumbline serve` and its flags, on free ports unless
// those say otherwise. It returns once the server is serving, and kills it when ctx is done.
func StartServer(ctx context.Context, env []string, command ...string) (*Server, error) {
	s := &Server{Cmd: exec.CommandContext(ctx, command[0], command[1:]...), Log: &Log{}, exited: make(chan struct{})}
	freePorts := []string{"PLUMBLINE_GRPC_ADDR=127.0.0.1:0", "PLUMBLINE_HTTP_ADDR=127.0.0.1:0"}
	s.Env = slices.Concat(CleanEnvironment(), freePorts, env)
	s.Stderr = s.Log
	if err := s.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = s.Wait() // ProcessState has the outcome
		close(s.exited)
	}()
	timeout := time.After(time.Minute)
	for {
		for line := range strings.Lines(s.Log.String()) {
			var entry struct{ Msg, GRPC, HTTP string }
			err := json.Unmarshal([]byte(line), &entry)
			if err == nil && entry.Msg == "serving" {
				s.GRPCAddr = entry.GRPC
				s.HTTPAddr = entry.HTTP
				return s, nil
			}
		}
		select {
		case <-s.exited:
			return nil, fmt.Errorf("the server ended: %s", s.Log)
		case <-timeout:
			return nil, errors.New("the server did not start")
		case <-time.After(2 * time.Millisecond):
		}
	}
}

// Terminate sends SIGTERM, and returns the exit code.
func (s *Server) Terminate() int { return s.end(syscall.SIGTERM) }

// Kill ends the server at once.
func (s *Server) Kill() { s.end(syscall.SIGKILL) }

func (s *Server) end(signal os.Signal) int {
	_ = s.Process.Signal(signal) // it may have ended already
	<-s.exited
	return s.ProcessState.ExitCode()
}
