// Package telemetry records traces and metrics of calls with OpenTelemetry. No attribute holds users' text.
//
// It instruments calls itself, not through otelgrpc and otelhttp: those would name the two
// transports' metrics differently, and cost more than a decision does.
package telemetry

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/go-logr/logr/funcr"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	otelprometheus "go.opentelemetry.io/otel/exporters/prometheus"
	"go.opentelemetry.io/otel/propagation"
	sdkmetric "go.opentelemetry.io/otel/sdk/metric"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"

	"github.com/plumbline-k8s/plumbline/internal/platform/buildinfo"
)

const (
	scope = "github.com/plumbline-k8s/plumbline"
	// flushTimeout is ample for a collector that is up, and no real delay if it is down.
	flushTimeout = 500 * time.Millisecond
)

// Telemetry is the traces and metrics of one server.
type Telemetry struct {
	// Prometheus serves the metrics.
	Prometheus http.Handler

	propagator propagation.TextMapPropagator
	tracer     trace.Tracer // nil unless spans are exported
	*metrics
	stops []func(context.Context) error
}

// Start exports to wherever the standard OTEL_* variables say, and to nowhere if they are unset.
// ruleIDs are the only values that the label "rule" can take.
func Start(ctx context.Context, ruleIDs []string, logger *slog.Logger) (_ *Telemetry, err error) {
	res, err := resource.New(ctx,
		resource.WithAttributes(
			attribute.String("service.name", "plumbline"),
			attribute.String("service.version", buildinfo.Version()),
		),
		resource.WithTelemetrySDK(), resource.WithHost(), resource.WithFromEnv())
	if err != nil {
		logger.Warn("ignoring what cannot be read of OTEL_RESOURCE_ATTRIBUTES, or of the host")
	}
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector())
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	scraped, err := otelprometheus.New(otelprometheus.WithRegisterer(registry), otelprometheus.WithoutScopeInfo())
	if err != nil {
		return nil, err
	}
	options := []sdkmetric.Option{sdkmetric.WithResource(res), sdkmetric.WithReader(scraped)}
	pushed, err := metricExporter(ctx, logger)
	if err != nil {
		logger.Warn("metrics will not be exported", "error", err.Error())
	} else if pushed != nil {
		options = append(options, sdkmetric.WithReader(sdkmetric.NewPeriodicReader(pushed)))
	}
	meters := sdkmetric.NewMeterProvider(options...)

	t := &Telemetry{
		Prometheus: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
		propagator: newPropagator(logger),
		stops:      []func(context.Context) error{meters.Shutdown},
	}
	defer func() {
		if err != nil {
			t.Stop(ctx)
		}
	}()
	t.metrics, err = newMetrics(meters.Meter(scope), ruleIDs)
	if err != nil {
		return nil, err
	}
	spans, err := spanExporter(ctx, logger)
	if err != nil {
		logger.Warn("spans will not be exported", "error", err.Error())
	} else if spans != nil {
		// The batcher drops spans when its queue is full; it never blocks a call.
		tracers := sdktrace.NewTracerProvider(sdktrace.WithResource(res), sdktrace.WithBatcher(spans))
		t.tracer = tracers.Tracer(scope)
		t.stops = append(t.stops, tracers.Shutdown)
	}
	return t, nil
}

// Stop sends what is still queued, if the collector takes it at once.
func (t *Telemetry) Stop(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
	defer cancel()
	var stopping sync.WaitGroup
	for _, stop := range t.stops {
		stopping.Go(func() {
			if err := stop(ctx); err != nil {
				otel.Handle(err)
			}
		})
	}
	stopped := make(chan struct{})
	go func() {
		stopping.Wait()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-ctx.Done(): // an export that is under way has a timeout of its own
	}
}

// LogErrors sends OpenTelemetry's own errors, such as a failed export, to the logger. It is global, so it is for main.
func LogErrors(logger *slog.Logger) {
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) {
		logger.Warn("telemetry was not exported, or a setting of it was ignored", "error", err.Error())
	}))
	// Only the message: beside it the SDK repeats the value that it could not read, which may be a header with a
	// secret.
	otel.SetLogger(funcr.NewJSON(func(entry string) {
		var parsed struct{ Msg string }
		if err := json.Unmarshal([]byte(entry), &parsed); err == nil {
			logger.Warn("ignoring a telemetry setting", "problem", parsed.Msg)
		}
	}, funcr.Options{}))
}
