package telemetry

import (
	"context"
	"slices"
	"strings"
	"time"

	"go.opentelemetry.io/otel/attribute"
	otelcodes "go.opentelemetry.io/otel/codes"
	semconv "go.opentelemetry.io/otel/semconv/v1.45.0"
	"go.opentelemetry.io/otel/trace"
	"google.golang.org/genproto/googleapis/rpc/code"
	"google.golang.org/grpc/codes"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/service/answer"
)

// Headers are a call's headers, by lower-case name.
type Headers interface{ Header(name string) string }

// carrier lets a propagator read the headers.
type carrier struct{ Headers }

func (c carrier) Get(name string) string { return c.Header(strings.ToLower(name)) }
func (carrier) Set(string, string)       {}
func (carrier) Keys() []string           { return nil }

// serverErrors are the codes that the semantic conventions count against a server.
var serverErrors = []codes.Code{
	codes.Unknown, codes.DeadlineExceeded, codes.Unimplemented, codes.Internal, codes.Unavailable, codes.DataLoss,
}

// Call is one call being measured.
type Call struct {
	telemetry *Telemetry
	route     Route
	start     time.Time
	span      trace.Span // nil unless spans are exported
}

// CodeName is a status code as the gRPC specification spells it.
func CodeName(c codes.Code) string { return code.Code(int32(c)).String() }

// Begin continues the caller's trace, if there is one.
func (t *Telemetry) Begin(ctx context.Context, route Route, headers Headers) (context.Context, Call) {
	call := Call{telemetry: t, route: route, start: time.Now()}
	t.inFlight.Add(1)
	ctx = t.propagator.Extract(ctx, carrier{headers})
	if t.tracer != nil {
		// JSON calls go through the gateway to the same methods, and end with the same codes.
		method := pb.DecisionService_ServiceDesc.ServiceName + "/" + route.Method
		ctx, call.span = t.tracer.Start(ctx, method, trace.WithSpanKind(trace.SpanKindServer),
			trace.WithAttributes(
				semconv.RPCSystemNameGRPC,
				semconv.RPCMethod(method),
				attribute.String("plumbline.transport", route.Transport),
			))
	}
	return ctx, call
}

// End records the outcome and returns how long the call took. passedLimit is the flag of the limit that refused it, if
// any.
func (c Call) End(ctx context.Context, reply any, status codes.Code, passedLimit string) time.Duration {
	t := c.telemetry
	took := time.Since(c.start)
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
		// The second is the conventions' earlier name for the first, on which users' queries may rest.
		name := CodeName(status)
		c.span.SetAttributes(semconv.RPCStatusCode(name), attribute.String("rpc.response.status_code", name))
		if a, ok := reply.(answer.Answer); ok && status == codes.OK {
			c.span.SetAttributes(attribute.String("plumbline.verdict", a.GetVerdict().String()),
				attribute.Int("plumbline.findings", len(a.GetFindings())))
		}
		if slices.Contains(serverErrors, status) {
			c.span.SetAttributes(semconv.ErrorTypeKey.String(CodeName(status)))
			c.span.SetStatus(otelcodes.Error, "")
		}
	}
	c.span.End()
	return took
}
