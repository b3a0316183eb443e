package server

// gRPC's own services, health and reflection, whose requests are small.

import (
	"compress/gzip"
	"context"
	"io"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/transport/decode"
)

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
		plain, err = gzip.NewReader(plain)
		if err != nil {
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
func (s *server) interceptStream(
	srv any, stream grpc.ServerStream, info *grpc.StreamServerInfo, handler grpc.StreamHandler,
) error {
	if !strings.HasPrefix(info.FullMethod, "/"+healthpb.Health_ServiceDesc.ServiceName+"/") {
		if err := s.credentials.authenticate(&grpcCaller{ctx: stream.Context()}); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithCancel(stream.Context())
	defer cancel()
	stopWatching := context.AfterFunc(s.draining, cancel)
	defer stopWatching()
	err := handler(srv, smallStream{stream, ctx})
	switch {
	case s.draining.Err() != nil:
		return status.Error(codes.Unavailable, "the server is stopping")
	case err != nil:
		return service.Status(err).Err()
	default:
		return nil
	}
}
