package server

import (
	"context"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	_ "google.golang.org/grpc/encoding/gzip" // callers may compress
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/reflection"
	"google.golang.org/grpc/status"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/transport/telemetry"
)

const (
	maxHeaderSize    = 32 << 10
	handshakeTimeout = 10 * time.Second
	// streamWorkers keep their grown stacks from call to call. More calls than these get new goroutines.
	streamWorkers = 32
	// The window is all that a caller can send before its call is admitted; gRPC widens it for an admitted message.
	streamWindow     = 64 << 10
	connectionWindow = 4 << 20
	// maxOtherMessage bounds the requests that gRPC reads itself: those of health and reflection.
	maxOtherMessage = 1 << 20
)

func (s *server) newGRPCServer() *grpc.Server {
	c := s.config
	options := []grpc.ServerOption{
		grpc.NumStreamWorkers(streamWorkers),
		grpc.StaticStreamWindowSize(streamWindow),
		grpc.StaticConnWindowSize(connectionWindow),
		grpc.MaxRecvMsgSize(maxOtherMessage),
		grpc.MaxHeaderListSize(maxHeaderSize),
		// Above the limit on calls, so that a caller is refused, and not left to queue.
		grpc.MaxConcurrentStreams(uint32(min(2*c.MaxInFlight+100, 1<<30))),
		grpc.ConnectionTimeout(min(handshakeTimeout, c.ReadTimeout)),
		grpc.KeepaliveParams(keepalive.ServerParameters{
			MaxConnectionIdle: c.IdleTimeout, MaxConnectionAge: c.MaxConnectionAge, MaxConnectionAgeGrace: s.longestCall(),
			Time: time.Minute, Timeout: 20 * time.Second,
		}),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{MinTime: 5 * time.Second, PermitWithoutStream: true}),
		grpc.StreamInterceptor(s.interceptStream),
	}
	if c.TLSCert != "" {
		options = append(options, grpc.Creds(credentials.NewTLS(s.credentials.tlsConfig("h2"))))
	}
	server := grpc.NewServer(options...)
	server.RegisterService(s.interceptedService(), s.service)
	healthpb.RegisterHealthServer(server, s.health)
	s.health.SetServingStatus(pb.DecisionService_ServiceDesc.ServiceName, healthpb.HealthCheckResponse_SERVING)
	reflection.Register(server)
	return server
}

// longestCall allows for a slow request, the work, and as slow a reply.
func (s *server) longestCall() time.Duration { return 2*s.config.ReadTimeout + time.Minute }

// interceptedService wraps the handlers, because a grpc.UnaryInterceptor runs only after the
// request has been read, when it is too late to refuse it for its size or its caller.
func (s *server) interceptedService() *grpc.ServiceDesc {
	wrapped := pb.DecisionService_ServiceDesc
	wrapped.Methods = nil
	for _, method := range pb.DecisionService_ServiceDesc.Methods {
		wrapped.Methods = append(wrapped.Methods, grpc.MethodDesc{
			MethodName: method.MethodName,
			Handler: func(_ any, ctx context.Context, decode func(any) error, _ grpc.UnaryServerInterceptor) (any, error) {
				reply, err := s.intercept(ctx, &method, telemetry.GRPC, &grpcCaller{ctx: ctx, decode: decode})
				if err != nil {
					return nil, service.Status(err).Err()
				}
				return reply, nil
			},
		})
	}
	return &wrapped
}

// interceptStream guards reflection, and ends it and health watches at shutdown, which they would otherwise hold up.
func (s *server) interceptStream(srv any, stream grpc.ServerStream, info *grpc.StreamServerInfo, handler grpc.StreamHandler) error {
	if !strings.HasPrefix(info.FullMethod, "/"+healthpb.Health_ServiceDesc.ServiceName+"/") {
		if err := s.credentials.authenticate(&grpcCaller{ctx: stream.Context()}); err != nil {
			return err
		}
	}
	if raw := rawStreamOf(stream.Context()); raw != nil {
		defer context.AfterFunc(s.draining, func() {
			_ = raw.WriteStatus(status.New(codes.Unavailable, "the server is stopping")) // fails only if the stream has ended
		})()
	}
	return handler(srv, stream)
}
