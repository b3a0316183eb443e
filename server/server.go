// Package server serves DecisionService over gRPC and JSON, with TLS, authentication, limits and telemetry.
package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/health"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/buildinfo"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/transport/telemetry"
)

// server is what the two ports share.
type server struct {
	config      Config
	newService  func(limit.Limits) pb.DecisionServiceServer
	credentials *credentialFiles
	telemetry   *telemetry.Telemetry
	health      *health.Server
	// grpcPort is set once the port is bound, before any request is served.
	grpcPort int

	inFlight, largeInFlight atomic.Int64
	uploads                 uploads
	readers                 readers
	// The memory budget is in three parts.
	requests, replies *pool
	lanes             []*lane

	notReady atomic.Bool
	// draining is done once no new call is accepted.
	draining context.Context
	// stopped is done when the connections that remain are to be closed.
	stopped context.Context
}

// Run serves until ctx is done. It then reports not ready, keeps serving for ShutdownDelay, lets
// the calls in flight finish, and returns nil. It returns an error if the server cannot start, or a port fails.
func Run(ctx context.Context, config Config) error {
	newService := func(limits limit.Limits) pb.DecisionServiceServer { return service.New(limits) }
	return run(ctx, config.withDefaults(), newService)
}

func run(ctx context.Context, config Config, newService func(limit.Limits) pb.DecisionServiceServer) error {
	if err := config.validate(); err != nil {
		return err
	}
	credentials, err := loadCredentials(config)
	if err != nil {
		return err
	}
	var ruleIDs []string
	for _, r := range service.Catalogue("").GetRules() {
		ruleIDs = append(ruleIDs, r.GetId())
	}
	measures, err := telemetry.Start(ctx, ruleIDs, config.Logger)
	if err != nil {
		return fmt.Errorf("telemetry: %w", err)
	}
	defer measures.Stop(ctx)

	draining, drain := context.WithCancel(context.WithoutCancel(ctx))
	defer drain()
	stopped, cutOff := context.WithCancel(context.WithoutCancel(ctx))
	defer cutOff()
	s := &server{
		config:      config,
		newService:  newService,
		credentials: credentials,
		telemetry:   measures,
		health:      health.NewServer(),
		readers:     startReaders(stopped),
		requests:    &pool{free: config.MemoryBudget / 4},
		replies:     &pool{free: config.MemoryBudget / 8},
		lanes:       newLanes(config.MemoryBudget),
		draining:    draining,
		stopped:     stopped,
	}
	grpcServer := s.newGRPCServer()
	defer grpcServer.Stop()
	defer cutOff() // first: Stop waits for every handshake, even one that has not begun
	httpServer, err := s.newHTTPServer(ctx)
	if err != nil {
		return err
	}
	failed, err := s.listen(ctx, grpcServer, httpServer)
	if err != nil {
		return err
	}
	go credentials.watch(draining)

	select {
	case err = <-failed:
	case <-ctx.Done():
		s.notReady.Store(true)
		s.health.Shutdown()
		config.Logger.Info("stopping", "delay", config.ShutdownDelay.String())
		time.Sleep(config.ShutdownDelay) // load balancers need time to notice
	}
	drain()
	s.finishCalls(ctx, grpcServer, httpServer)
	return err
}

// listen binds both ports before it serves either.
func (s *server) listen(ctx context.Context, grpcServer *grpc.Server, httpServer *http.Server) (<-chan error, error) {
	grpcListener, err := s.listenAt(ctx, s.config.GRPCAddr)
	if err != nil {
		return nil, fmt.Errorf("--grpc-addr: %w", err)
	}
	httpListener, err := s.listenAt(ctx, s.config.HTTPAddr)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("--http-addr: %w", err), grpcListener.Close())
	}
	if bound, ok := grpcListener.Addr().(*net.TCPAddr); ok {
		s.grpcPort = bound.Port
	}
	failed := make(chan error, 2)
	go func() { failed <- grpcServer.Serve(meteredListener{grpcListener, s}) }()
	go func() {
		if s.config.TLSCert != "" {
			failed <- httpServer.ServeTLS(httpListener, "", "")
		} else {
			failed <- httpServer.Serve(httpListener)
		}
	}()
	s.announce(grpcListener.Addr(), httpListener.Addr())
	return failed, nil
}

func (s *server) announce(grpcAddr, httpAddr net.Addr) {
	c := s.config
	c.Logger.Info("serving",
		"grpc", grpcAddr.String(), "http", httpAddr.String(), "tls", c.TLSCert != "", "version", buildinfo.Version())
	switch {
	case isLoopback(grpcAddr) && isLoopback(httpAddr):
	case c.TokenFile == "" && c.TLSClientCA == "":
		c.Logger.Warn("listening beyond loopback with no authentication: set --token-file or --tls-client-ca")
	case c.TLSCert == "":
		c.Logger.Warn("listening beyond loopback without TLS, so tokens and requests travel in clear: " +
			"set --tls-cert and --tls-key")
	}
	if c.OnReady != nil {
		c.OnReady(grpcAddr, httpAddr)
	}
}

func isLoopback(addr net.Addr) bool {
	tcp, ok := addr.(*net.TCPAddr)
	return ok && tcp.IP.IsLoopback()
}

func (s *server) finishCalls(ctx context.Context, grpcServer *grpc.Server, httpServer *http.Server) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.config.ShutdownTimeout)
	defer cancel()
	var stopping sync.WaitGroup
	stopping.Go(grpcServer.GracefulStop)
	stopping.Go(func() { _ = httpServer.Shutdown(ctx) }) // it fails only at the timeout, which is reported below
	finished := make(chan struct{})
	go func() {
		stopping.Wait()
		close(finished)
	}()
	select {
	case <-finished:
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		s.config.Logger.Warn("cutting off the connections that outlasted --shutdown-timeout",
			"calls", s.inFlight.Load())
		_ = httpServer.Close() // the process is leaving; there is nothing to do about a failed close
	}
	s.config.Logger.Info("stopped")
}

func (s *server) logUnreadReply() {
	s.config.Logger.Info("closing a connection whose caller did not read its reply in time",
		"limit", limit.WriteTimeoutFlag)
}
