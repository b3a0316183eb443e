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
	"github.com/plumbline-k8s/plumbline/internal/text/phrase"
	"github.com/plumbline-k8s/plumbline/internal/transport/telemetry"
)

// caller is one call, as its port sees it.
type caller interface {
	peer
	// receive reads the request's body. It stops with the cause of ctx.
	receive(ctx context.Context, into *body) error
	decode(ctx context.Context, data []byte, request proto.Message, limits limit.Limits) error
	encode(reply service.Measured, limits limit.Limits) ([]byte, error)
	// hold charges an encoded reply until it is written.
	hold(encoded []byte) error
}

// intercept measures, authenticates and admits a call, and only then reads its request. It leaves the reply with the
// caller.
func (s *server) intercept(ctx context.Context, method *grpc.MethodDesc, transport string, from caller) (err error) {
	route := telemetry.Route{Method: method.MethodName, Transport: transport}
	ctx, call := s.telemetry.Begin(ctx, route, from)
	var reply any
	defer func() {
		code, passedLimit := outcomeOf(err)
		took := call.End(ctx, reply, code, passedLimit)
		s.logCall(ctx, route, code, passedLimit, err, took)
	}()
	defer service.Recover(&err)

	if err := s.credentials.authenticate(from); err != nil {
		return err
	}
	if err := s.admit(s.inFlight.Load() + 1); err != nil {
		return err
	}
	request := &body{memory: holding{pool: s.requests}}
	defer request.memory.release()
	if err := s.upload(ctx, from, request); err != nil {
		return err
	}
	defer s.inFlight.Add(-1)
	inFlight := s.inFlight.Add(1)
	if err := s.admit(inFlight); err != nil {
		return err
	}

	var encoded []byte
	err = s.inSmallestLane(ctx, request.size, func(ctx context.Context, limits limit.Limits) (err error) {
		decode := func(into any) error { return from.decode(ctx, request.bytes(), into.(proto.Message), limits) }
		reply, err = method.Handler(s.newService(limits), ctx, decode, nil)
		if err != nil {
			return err
		}
		// The size is checked before encoding, which repeats a name for each of the findings that share it.
		measured := service.Measure(reply.(proto.Message))
		if err := limits.CheckReply(limit.Size(measured.Size)); err != nil {
			return err
		}
		encoded, err = from.encode(measured, limits)
		return err
	})
	if err != nil {
		return err
	}
	return from.hold(encoded)
}

// admit refuses a call that would make so many in flight.
func (s *server) admit(inFlight int64) error {
	if inFlight > int64(s.config.MaxInFlight) {
		most := phrase.Count(s.config.MaxInFlight, "call")
		return busy(limit.InFlightFlag, fmt.Sprintf("the server is at its limit of %s in flight", most))
	}
	return nil
}

func (s *server) upload(ctx context.Context, from caller, into *body) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	end := s.uploads.begin(cancel, s.config.MaxInFlight)
	defer end()
	return from.receive(ctx, into)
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
func (s *server) logCall(
	ctx context.Context, route telemetry.Route, code codes.Code, passedLimit string, err error, took time.Duration,
) {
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
		attrs = append(attrs, slog.String("trace_id", span.TraceID().String()))
		attrs = append(attrs, slog.String("span_id", span.SpanID().String()))
	}
	if passedLimit != "" {
		attrs = append(attrs, slog.String("limit", passedLimit))
	}
	if p, ok := errors.AsType[*service.Panic](err); ok {
		attrs = append(attrs, slog.String("panic", p.Kind), slog.String("stack", p.Stack))
	}
	s.config.Logger.LogAttrs(ctx, level, "call", attrs...)
}
