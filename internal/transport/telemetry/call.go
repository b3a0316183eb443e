package telemetry

import (
	"context"
	"time"

	"go.opentelemetry.io/otel/attribute"
	otelcodes "go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
	"google.golang.org/genproto/googleapis/rpc/code"
	"google.golang.org/grpc/codes"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/service/answer"
)

// Headers are a call's headers, by lower-case name.
type Headers interface{ Header(name string) string }

// Call is one call being measured.
type Call struct {
	telemetry *Telemetry
	route     Route
	start     time.Time
	span      trace.Span // nil unless spans are exported
}

// CodeName is a status code as the gRPC specification spells it.
func CodeName(c codes.Code) string { return code.Code(int32(c)).String() }

// Begin continues the caller's W3C trace, if there is one.
func (t *Telemetry) Begin(ctx context.Context, route Route, headers Headers) (context.Context, Call) {
	call := Call{telemetry: t, route: route, start: time.Now()}
	t.inFlight.Add(1)
	if parent := headers.Header("traceparent"); parent != "" {
		ctx = propagation.TraceContext{}.Extract(ctx, propagation.MapCarrier{"traceparent": parent, "tracestate": headers.Header("tracestate")})
	}
	if t.tracer != nil {
		ctx, call.span = t.tracer.Start(ctx, pb.DecisionService_ServiceDesc.ServiceName+"/"+route.Method,
			trace.WithSpanKind(trace.SpanKindServer))
	}
	return ctx, call
}

// End records the outcome and returns how long the call took. passedLimit is the flag of the limit that refused it, if any.
func (c Call) End(ctx context.Context, reply any, status codes.Code, passedLimit string) time.Duration {
	t, took := c.telemetry, time.Since(c.start)
	t.inFlight.Add(-1)
	t.calls.add(callKey{c.route, status})
	t.duration.Record(ctx, took.Seconds(), t.routeLabels[c.route]...)
	if status == codes.OK {
		t.countReply(reply)
	} else {
		t.refusals.add(passedLimit)
	}
	if c.span == nil {
		return took
	}
	if c.span.IsRecording() {
		c.span.SetAttributes(
			attribute.String("rpc.method", pb.DecisionService_ServiceDesc.ServiceName+"/"+c.route.Method),
			attribute.String("rpc.response.status_code", CodeName(status)),
			attribute.String("plumbline.transport", c.route.Transport))
		if a, ok := reply.(answer.Answer); ok && status == codes.OK {
			c.span.SetAttributes(attribute.String("plumbline.verdict", a.GetVerdict().String()),
				attribute.Int("plumbline.findings", len(a.GetFindings())))
		}
		if status == codes.Internal || status == codes.DeadlineExceeded {
			c.span.SetStatus(otelcodes.Error, "")
		}
	}
	c.span.End()
	return took
}
