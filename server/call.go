package server

// The one path that every call takes, whichever port it came by.

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"go.opentelemetry.io/otel/trace"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/proto"

	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/service"
	"github.com/plumbline-k8s/plumbline/internal/transport/telemetry"
)

// caller is a call whose request has not been read yet.
type caller interface {
	peer
	// receive reads and decodes the request, within the limits.
	receive(ctx context.Context, memory *callMemory, request proto.Message) error
}

// intercept measures, authenticates and admits a call, and only then reads its request.
func (s *server) intercept(ctx context.Context, method *grpc.MethodDesc, transport string, from caller) (reply any, err error) {
	route := telemetry.Route{Method: method.MethodName, Transport: transport}
	ctx, measured := s.telemetry.Begin(ctx, route, from)
	defer func() {
		code, passedLimit := outcomeOf(err)
		s.logCall(ctx, route, code, passedLimit, err, measured.End(ctx, reply, code, passedLimit))
	}()
	defer service.Recover(&err)

	if err := s.credentials.authenticate(from); err != nil {
		return nil, err
	}
	defer s.inFlight.Add(-1)
	if s.inFlight.Add(1) > int64(s.config.MaxInFlight) {
		return nil, &limit.Exceeded{Flag: limit.InFlightFlag, Busy: true,
			Problem: fmt.Sprintf("the server is at its limit of %d calls in flight: try again shortly", s.config.MaxInFlight)}
	}
	memory := s.newCallMemory()
	defer memory.release()
	ctx = limit.WithLease(ctx, &memory.work)
	return method.Handler(s.service, ctx, func(request any) error { return from.receive(ctx, memory, request.(proto.Message)) }, nil)
}

func outcomeOf(err error) (code codes.Code, passedLimit string) {
	if err == nil {
		return codes.OK, ""
	}
	if exceeded, ok := errors.AsType[*limit.Exceeded](err); ok {
		passedLimit = exceeded.Flag
	}
	return service.Status(err).Code(), passedLimit
}

// logCall leaves out an error's message, which can name a key of the request.
func (s *server) logCall(ctx context.Context, route telemetry.Route, code codes.Code, passedLimit string, err error, took time.Duration) {
	level := slog.LevelInfo
	switch code {
	case codes.OK:
		level = slog.LevelDebug
	case codes.Internal:
		level = slog.LevelError
	default:
	}
	if !s.config.Logger.Enabled(ctx, level) {
		return
	}
	attrs := []slog.Attr{
		slog.String("method", route.Method), slog.String("transport", route.Transport),
		slog.String("code", telemetry.CodeName(code)), slog.Float64("seconds", took.Seconds()),
	}
	if span := trace.SpanContextFromContext(ctx); span.IsValid() {
		attrs = append(attrs, slog.String("trace_id", span.TraceID().String()), slog.String("span_id", span.SpanID().String()))
	}
	if passedLimit != "" {
		attrs = append(attrs, slog.String("limit", passedLimit))
	}
	if p, ok := errors.AsType[*service.Panic](err); ok {
		attrs = append(attrs, slog.String("panic", p.Kind), slog.String("stack", p.Stack))
	}
	s.config.Logger.LogAttrs(ctx, level, "call", attrs...)
}
