package server

import (
	"compress/gzip"
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	_ "google.golang.org/grpc/encoding/gzip" // callers may compress
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/reflection"
	reflectionpb "google.golang.org/grpc/reflection/grpc_reflection_v1"
	reflectionalphapb "google.golang.org/grpc/reflection/grpc_reflection_v1alpha"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/transport/contract"
	"github.com/plumbline-k8s/plumbline/internal/transport/decode"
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
		grpc.RPCDecompressor(leaveCompressed{}), //nolint:staticcheck // its successor is global, and would reach an importer's other servers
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
	server.RegisterService(wrapMethods(pb.DecisionService_ServiceDesc, s.serveDecision), nil)
	server.RegisterService(wrapMethods(healthpb.Health_ServiceDesc, s.serveHealth), s.health)
	s.health.SetServingStatus(pb.DecisionService_ServiceDesc.ServiceName, healthpb.HealthCheckResponse_SERVING)
	reflecting := reflection.ServerOptions{Services: server, DescriptorResolver: contract.Resolver{}}
	reflectionpb.RegisterServerReflectionServer(server, reflection.NewServerV1(reflecting))
	reflectionalphapb.RegisterServerReflectionServer(server, reflection.NewServer(reflecting)) // for older callers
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
		description.Methods[i].Handler = func(_ any, ctx context.Context, read func(any) error, _ grpc.UnaryServerInterceptor) (any, error) {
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

func (s *server) serveHealth(ctx context.Context, method *grpc.MethodDesc, read func(any) error) (any, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, s.config.ReadTimeout, s.tooSlow())
	defer cancel()
	return method.Handler(s.health, ctx, func(request any) error { return receiveSmall(ctx, read, request) }, nil)
}

// receiveSmall reads a request of health or reflection. Anybody may send one, so it gets nothing of the budget.
func receiveSmall(ctx context.Context, read func(any) error, request any) error {
	message, err := connectionOf(ctx).receive(ctx, 0, nil, read)
	if err != nil {
		return err
	}
	var plain io.Reader = message.Reader()
	if isCompressed(message) {
		if plain, err = gzip.NewReader(plain); err != nil {
			return errCutOff
		}
	}
	data, err := io.ReadAll(io.LimitReader(plain, smallBody+1))
	switch {
	case err != nil:
		return errCutOff
	case int64(len(data)) > smallBody:
		return status.Error(codes.ResourceExhausted, "the request is larger than any that this service takes")
	default:
		return decode.Wire(data, request.(proto.Message), limit.Shared())
	}
}

// smallStream is a stream of health or reflection, with a context that shutdown ends.
type smallStream struct {
	grpc.ServerStream
	ctx context.Context
}

func (s smallStream) Context() context.Context { return s.ctx }

func (s smallStream) RecvMsg(request any) error {
	return receiveSmall(s.ctx, s.ServerStream.RecvMsg, request)
}

// interceptStream guards reflection, and ends it and health watches at shutdown, which they would otherwise hold up.
func (s *server) interceptStream(srv any, stream grpc.ServerStream, info *grpc.StreamServerInfo, handler grpc.StreamHandler) error {
	if !strings.HasPrefix(info.FullMethod, "/"+healthpb.Health_ServiceDesc.ServiceName+"/") {
		if err := s.credentials.authenticate(&grpcCaller{ctx: stream.Context()}); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithCancel(stream.Context())
	defer cancel()
	stopWatching := context.AfterFunc(s.draining, cancel)
	defer stopWatching()
	switch err := handler(srv, smallStream{stream, ctx}); {
	case s.draining.Err() != nil:
		return status.Error(codes.Unavailable, "the server is stopping")
	case err != nil:
		return service.Status(err).Err()
	default:
		return nil
	}
}
