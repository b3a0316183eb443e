package telemetry

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/metric"
	"google.golang.org/grpc/codes"

	pb "github.com/plumbline-k8s/plumbline/gen/plumbline/v1"
	"github.com/plumbline-k8s/plumbline/internal/platform/limit"
	"github.com/plumbline-k8s/plumbline/internal/service/answer"
)

// A decision takes microseconds and a large Check seconds.
var durationBuckets = []float64{
	10e-6, 25e-6, 50e-6, 100e-6, 250e-6, 500e-6, 1e-3, 2.5e-3, 5e-3, 10e-3, 25e-3, 100e-3, 250e-3, 1, 2.5, 10, 30,
}

// tally is a counter whose every set of labels is known beforehand. Counting is then one atomic
// add, which matters for a batch with ten thousand verdicts, and no input can add a label.
type tally[K comparable] map[K]*cell

type cell struct {
	count  atomic.Int64
	labels metric.MeasurementOption
}

func (t tally[K]) declare(key K, labels ...attribute.KeyValue) {
	t[key] = &cell{labels: metric.WithAttributeSet(attribute.NewSet(labels...))}
}

func (t tally[K]) add(key K) {
	if c := t[key]; c != nil {
		c.count.Add(1)
	}
}

func (t tally[K]) register(meter metric.Meter, name, unit, description string) error {
	_, err := meter.Int64ObservableCounter(name, metric.WithUnit(unit), metric.WithDescription(description),
		metric.WithInt64Callback(func(_ context.Context, observer metric.Int64Observer) error {
			for _, c := range t {
				if count := c.count.Load(); count > 0 {
					observer.Observe(count, c.labels)
				}
			}
			return nil
		}))
	return err
}

// Route is a method on a transport.
type Route struct{ Method, Transport string }

// The transports.
const (
	GRPC = "grpc"
	HTTP = "http"
)

type (
	callKey struct {
		Route
		code codes.Code
	}
	verdictKey struct {
		decision string
		verdict  pb.Verdict
	}
)

type metrics struct {
	calls              tally[callKey]
	decisions          tally[verdictKey]
	findings, refusals tally[string]
	inFlight           atomic.Int64
	duration           metric.Float64Histogram
	routeLabels        map[Route][]metric.RecordOption
}

func newMetrics(meter metric.Meter, ruleIDs []string) (*metrics, error) {
	m := &metrics{
		calls: tally[callKey]{}, decisions: tally[verdictKey]{}, findings: tally[string]{}, refusals: tally[string]{},
		routeLabels: map[Route][]metric.RecordOption{},
	}
	for _, method := range pb.DecisionService_ServiceDesc.Methods {
		for _, transport := range []string{GRPC, HTTP} {
			route := Route{method.MethodName, transport}
			methodLabel := attribute.String("method", method.MethodName)
			transportLabel := attribute.String("transport", transport)
			labels := attribute.NewSet(methodLabel, transportLabel)
			m.routeLabels[route] = []metric.RecordOption{metric.WithAttributeSet(labels)}
			for code := range codes.Unauthenticated + 1 {
				codeLabel := attribute.String("code", CodeName(code))
				m.calls.declare(callKey{route, code}, methodLabel, transportLabel, codeLabel)
			}
		}
	}
	for _, decision := range answer.Domains {
		for verdict := pb.Verdict_VERDICT_PASS; verdict <= pb.Verdict_VERDICT_INCOMPLETE; verdict++ {
			m.decisions.declare(verdictKey{decision, verdict}, attribute.String("decision", decision),
				attribute.String("verdict", strings.TrimPrefix(verdict.String(), "VERDICT_")))
		}
	}
	for _, id := range ruleIDs {
		m.findings.declare(id, attribute.String("rule", id))
	}
	for _, flag := range limit.Flags {
		m.refusals.declare(flag, attribute.String("limit", flag))
	}

	_, gaugeErr := meter.Int64ObservableUpDownCounter("plumbline.calls.in_flight", metric.WithUnit("{call}"),
		metric.WithDescription("Calls being served now."),
		metric.WithInt64Callback(func(_ context.Context, observer metric.Int64Observer) error {
			observer.Observe(m.inFlight.Load())
			return nil
		}))
	var histogramErr error
	m.duration, histogramErr = meter.Float64Histogram("plumbline.call.duration", metric.WithUnit("s"),
		metric.WithDescription("Time from a call's headers to its encoded reply."),
		metric.WithExplicitBucketBoundaries(durationBuckets...))
	return m, errors.Join(gaugeErr, histogramErr,
		m.calls.register(meter, "plumbline.calls", "{call}", "Calls that have ended."),
		m.decisions.register(meter, "plumbline.decisions", "{decision}",
			"Decisions made, in batches and in Check too."),
		m.findings.register(meter, "plumbline.findings", "{finding}", "Findings returned."),
		m.refusals.register(meter, "plumbline.refusals", "{call}", "Calls refused for passing a limit."))
}

func (m *metrics) countReply(reply any) {
	for a := range answer.In(reply) {
		m.decisions.add(verdictKey{answer.Domain(a), a.GetVerdict()})
		m.countFindings(a.GetFindings())
	}
	switch reply := reply.(type) {
	case *pb.CheckResponse:
		m.countFindings(reply.GetFindings())
	case *pb.PlanUpgradeResponse:
		m.countFindings(reply.GetFindings())
		for _, upgrade := range reply.GetUpgrades() {
			for _, f := range upgrade.GetFindings() {
				m.findings.add(f.GetFinding().GetRule())
			}
		}
	}
}

func (m *metrics) countFindings(findings []*pb.Finding) {
	for _, f := range findings {
		m.findings.add(f.GetRule())
	}
}
