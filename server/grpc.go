package server

import (
	"context"
	"slices"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	_ "google.golang.org/grpc/encoding/gzip" // callers may compress
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/reflection"
	reflectionpb "google.golang.org/grpc/reflection/grpc_reflection_v1"
	reflectionalphapb "google.golang.org/grpc/reflection/grpc_reflection_v1alpha"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/transport/contract"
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
)

func (s *server) newGRPCServer() *grpc.Server {
	c := s.config
	options := []grpc.ServerOption{
		grpc.NumStreamWorkers(streamWorkers),
		grpc.StaticStreamWindowSize(streamWindow),
		grpc.StaticConnWindowSize(connectionWindow),
		// gRPC refuses without our details, so its own limit is never below what our clients can send.
		grpc.MaxRecvMsgSize(int(max(c.MaxRequestSize, int64(limit.DefaultRequestSize)))),
		grpc.ForceServerCodecV2(bytesCodec{}),
		// gRPC itself would inflate 64 KiB to the largest message on every stream at once, outside the budget. This
		// option's successor is global, so it would reach the other servers of a program that imports ours.
		grpc.RPCDecompressor(leaveCompressed{}), //nolint:staticcheck // see above
		grpc.MaxHeaderListSize(maxHeaderSize),
		// Above the limit on calls, so that a caller is refused, and not left to queue.
		grpc.MaxConcurrentStreams(uint32(min(2*c.MaxInFlight+100, 1<<30))),
		grpc.ConnectionTimeout(min(handshakeTimeout, c.ReadTimeout)),
		grpc.KeepaliveParams(keepalive.ServerParameters{
			MaxConnectionIdle:     c.IdleTimeout,
			MaxConnectionAge:      c.MaxConnectionAge,
			MaxConnectionAgeGrace: s.longestCall(),
			Time:                  time.Minute,
			Timeout:               20 * time.Second,
		}),
		grpc.KeepaliveEnforcementPolicy(keepalive.EnforcementPolicy{
			MinTime:             5 * time.Second,
			PermitWithoutStream: true,
		}),
		grpc.StreamInterceptor(s.interceptStream),
	}
	if c.TLSCert != "" {
		options = append(options, grpc.Creds(credentials.NewTLS(s.credentials.tlsConfig("h2"))))
	}
	server := grpc.NewServer(options...)
	server.RegisterService(wrapMethods(pb.DecisionService_ServiceDesc, s.serveDecision), nil)
	server.RegisterService(wrapMethods(healthpb.Health_ServiceDesc, s.serveHealth), s.health)
	s.health.SetServingStatus(pb.DecisionService_ServiceDesc.ServiceName, healthpb.HealthCheckResponse_SERVING)
	reflecting := reflection.ServerOptions{Services: server, DescriptorResolver: contract.Resolver{}}
	reflectionpb.RegisterServerReflectionServer(server, reflection.NewServerV1(reflecting))
	// Many tools speak only this version of reflection.
	reflectionalphapb.RegisterServerReflectionServer(server, reflection.NewServer(reflecting))
	return server
}

// longestCall allows for a slow request, its turn in three lanes, the work, and a slow reply.
func (s *server) longestCall() time.Duration {
	return 4*s.config.ReadTimeout + 2*time.Minute + s.config.WriteTimeout
}

type unaryHandler func(ctx context.Context, method *grpc.MethodDesc, read func(any) error) (any, error)

// wrapMethods replaces a service's handlers, because a grpc.UnaryInterceptor runs only after the
// request has been read, when it is too late to refuse it for its size or its caller.
func wrapMethods(description grpc.ServiceDesc, serve unaryHandler) *grpc.ServiceDesc {
	description.Methods = slices.Clone(description.Methods)
	for i, method := range description.Methods {
		description.Methods[i].Handler = func(
			_ any, ctx context.Context, read func(any) error, _ grpc.UnaryServerInterceptor,
		) (any, error) {
			reply, err := serve(ctx, &method, read)
			if err != nil {
				return nil, service.Status(err).Err()
			}
			return reply, nil
		}
	}
	return &description
}

func (s *server) serveDecision(ctx context.Context, method *grpc.MethodDesc, read func(any) error) (any, error) {
	from := &grpcCaller{server: s, ctx: ctx, read: read}
	err := s.intercept(ctx, method, telemetry.GRPC, from)
	return from.reply, err
}
