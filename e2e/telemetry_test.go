package e2e

import (
	"context"
	"encoding/hex"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	metricspb "go.opentelemetry.io/proto/otlp/collector/metrics/v1"
	tracepb "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/proto"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/testkit"
)

// collector is an OTLP receiver.
type collector struct {
	mu      sync.Mutex
	parents map[string]string // span IDs by trace ID
	all     testkit.Log
}

type (
	traceService struct {
		tracepb.UnimplementedTraceServiceServer
		*collector
	}
	metricsService struct {
		metricspb.UnimplementedMetricsServiceServer
		*collector
	}
)

func (c traceService) Export(_ context.Context, req *tracepb.ExportTraceServiceRequest) (*tracepb.ExportTraceServiceResponse, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, span := range req.GetResourceSpans()[0].GetScopeSpans()[0].GetSpans() {
		c.parents[hex.EncodeToString(span.GetTraceId())] = hex.EncodeToString(span.GetParentSpanId())
	}
	_, err := io.WriteString(&c.all, req.String())
	return &tracepb.ExportTraceServiceResponse{}, err
}

func (c metricsService) Export(
	_ context.Context, req *metricspb.ExportMetricsServiceRequest,
) (*metricspb.ExportMetricsServiceResponse, error) {
	_, err := io.WriteString(&c.all, req.String())
	return &metricspb.ExportMetricsServiceResponse{}, err
}

func (c *collector) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	switch r.URL.Path {
	case "/v1/traces":
		traces := &tracepb.ExportTraceServiceRequest{}
		if err := proto.Unmarshal(body, traces); err == nil {
			_, _ = traceService{collector: c}.Export(r.Context(), traces)
		}
	case "/v1/metrics":
		metrics := &metricspb.ExportMetricsServiceRequest{}
		if err := proto.Unmarshal(body, metrics); err == nil {
			_, _ = metricsService{collector: c}.Export(r.Context(), metrics)
		}
	}
}

func listen(t *testing.T) net.Listener {
	listener, err := (&net.ListenConfig{}).Listen(t.Context(), "tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func (c *collector) start(t *testing.T, protocol string) (endpoint string) {
	if protocol != "grpc" {
		server := httptest.NewServer(c)
		t.Cleanup(server.Close)
		return server.URL
	}
	server := grpc.NewServer()
	listener := listen(t)
	tracepb.RegisterTraceServiceServer(server, traceService{collector: c})
	metricspb.RegisterMetricsServiceServer(server, metricsService{collector: c})
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return "http://" + listener.Addr().String()
}

func TestTelemetryArrivesUnderTheCallersTrace(t *testing.T) {
	const (
		grpcTrace = "11111111111111111111111111111111"
		httpTrace = "22222222222222222222222222222222"
		parent    = "00f067aa0ba902b7"
		secret    = "hunter2"
	)
	for _, protocol := range []string{"grpc", "http/protobuf"} {
		t.Run(protocol, func(t *testing.T) {
			c := &collector{parents: map[string]string{}}
			s := serve(t, []string{
				"OTEL_EXPORTER_OTLP_ENDPOINT=" + c.start(t, protocol), "OTEL_EXPORTER_OTLP_PROTOCOL=" + protocol,
				"OTEL_SERVICE_NAME=decisions", "OTEL_BSP_SCHEDULE_DELAY=20", "OTEL_METRIC_EXPORT_INTERVAL=50",
			}, "--log-level", "debug")

			ctx := metadata.AppendToOutgoingContext(t.Context(), "traceparent", "00-"+grpcTrace+"-"+parent+"-01")
			request := &pb.ValidateNTHRequest{CloudProvider: secret, NodeTerminationHandler: &pb.NTHSpec{}}
			_, err := connect(t, s.GRPCAddr).ValidateNTH(ctx, request)
			testkit.Must(t, err)
			_, _, err = fetch(t.Context(), nil, "http://"+s.HTTPAddr+"/v1/nth:validate", `{"`+secret+`": 1}`,
				"traceparent", "00-"+httpTrace+"-"+parent+"-01")
			testkit.Must(t, err)

			testkit.Eventually(t, "both spans have arrived under their parent", func() bool {
				c.mu.Lock()
				defer c.mu.Unlock()
				return c.parents[grpcTrace] == parent && c.parents[httpTrace] == parent
			})
			for _, text := range []string{
				`"decisions"`, "plumbline.v1.DecisionService/ValidateNTH", `"plumbline.calls"`,
				"plumbline.call.duration", "nth/aws-only", "rpc.system.name",
			} {
				c.all.Await(t, text)
			}
			s.Log.Await(t, `"trace_id":"`+grpcTrace)
			s.Log.Await(t, `"trace_id":"`+httpTrace)

			_, metrics, _ := fetch(t.Context(), nil, "http://"+s.HTTPAddr+"/metrics", "")
			for _, line := range []string{
				`plumbline_calls_total{code="OK",method="ValidateNTH",transport="grpc"} 1`,
				`plumbline_calls_total{code="INVALID_ARGUMENT",method="ValidateNTH",transport="http"} 1`,
				`plumbline_call_duration_seconds_bucket{method="ValidateNTH",transport="grpc",le="2.5e-05"}`,
				`plumbline_decisions_total{decision="nth",verdict="FAIL"} 1`,
				`plumbline_findings_total{rule="nth/aws-only"} 1`,
				`plumbline_calls_in_flight 0`,
			} {
				if !strings.Contains(metrics, line) {
					t.Errorf("/metrics lacks %s", line)
				}
			}
			if strings.Contains(metrics+c.all.String()+s.Log.String(), secret) {
				t.Error("telemetry holds users' text")
			}
		})
	}
}

// The collector accepts connections and never answers. If anything waited for it, the test would outlast its own limit.
func TestAHungCollectorHoldsNothingUp(t *testing.T) {
	const hour = "3600000"
	s := serve(t, []string{
		"OTEL_EXPORTER_OTLP_ENDPOINT=http://" + listen(t).Addr().String(), "OTEL_EXPORTER_OTLP_TIMEOUT=" + hour, "OTEL_BSP_EXPORT_TIMEOUT=" + hour,
		"OTEL_METRIC_EXPORT_TIMEOUT=" + hour, "OTEL_METRIC_EXPORT_INTERVAL=10", "OTEL_BSP_MAX_QUEUE_SIZE=8", "OTEL_BSP_MAX_EXPORT_BATCH_SIZE=4",
	})
	ask := askAndVerify(connect(t, s.GRPCAddr))
	for n := range int64(200) {
		testkit.Must(t, ask(t.Context(), n))
	}
	if code := s.Terminate(); code != 0 {
		t.Errorf("exit code %d:\n%s", code, s.Log)
	}
}

func TestUnknownTelemetrySettingsAreWarnedOfAndPassedOver(t *testing.T) {
	const trace = "33333333333333333333333333333333"
	const parent = "00f067aa0ba902b7"
	c := &collector{parents: map[string]string{}}
	s := serve(t, []string{
		"OTEL_EXPORTER_OTLP_ENDPOINT=" + c.start(t, "http/protobuf"), "OTEL_BSP_SCHEDULE_DELAY=20", "OTEL_PROPAGATORS=telepathy, B3",
		"OTEL_EXPORTER_OTLP_METRICS_PROTOCOL=http/json", "OTEL_TRACES_EXPORTER=zipkin, otlp", "OTEL_METRICS_EXPORTER=console",
		"OTEL_RESOURCE_ATTRIBUTES=team=platform,", "OTEL_EXPORTER_OTLP_HEADERS=authorization=hunter2%zz", "OTEL_TRACES_SAMPLER=dice",
	})
	ctx := metadata.AppendToOutgoingContext(t.Context(), "b3", trace+"-"+parent+"-1")
	_, err := connect(t, s.GRPCAddr).ValidateNTH(ctx, &pb.ValidateNTHRequest{})
	testkit.Must(t, err)
	testkit.Eventually(t, "the span has arrived under its B3 parent", func() bool {
		c.mu.Lock()
		defer c.mu.Unlock()
		return c.parents[trace] == parent
	})
	c.all.Await(t, "platform")
	for _, ignored := range []string{"telepathy", "http/json", "zipkin", "console", "OTEL_RESOURCE_ATTRIBUTES", "sampler"} {
		s.Log.Await(t, ignored)
	}
	if strings.Contains(s.Log.String(), "hunter2") {
		t.Errorf("the log holds a header's value: %s", s.Log)
	}
}
